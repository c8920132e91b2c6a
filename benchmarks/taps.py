"""Interactions per move, and CPU per whole game, with one tap a move and with two."""

import asyncio
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from engine.board import HOME, Board, Move
from engine.deals import deal
from engine.game import Game
from engine.rules import judge, moves_from
from tests.support.lines import WINS
from tests.support.loopback import Loopback, loopback

ROUNDS, AT_ONCE = 5, 10


def twin(board: Board, wanted: Board, source: str, offered: set[str]) -> Move | None:
    """An offered move that leads where the line does, but for the order of columns and cells."""

    def shape(position: Board) -> object:
        return position.home, sorted(position.columns), sorted(position.cells)

    moves = (move for move in moves_from(board, source) if str(move) in offered)
    return next((move for move in moves if shape(Game.begin(board).play(move).board) == shape(wanted)), None)


async def play(discord: Loopback, player: int, number: int, one_tap: bool) -> tuple[int, int]:
    """How many interactions the game took, and how many of them were the menu."""
    line = game = Game.begin(deal(number))
    shown, interactions, by_menu = await discord.ask(player, "new", deal=number), 0, 0
    for written in WINS[number]:
        planned = judge(line.board, written[0], written[1])
        source, line = game.board.find(line.board.moving(planned)[0]), line.play(planned)
        on_buttons = {item["custom_id"].split(":")[-1] for item in shown.controls}
        in_menu = {option["value"] for item in shown.controls for option in item.get("options", ())}
        move = twin(
            game.board,
            line.board,
            source,
            on_buttons | in_menu if one_tap else set(map(str, moves_from(game.board, source))),
        )
        assert move, f"nothing offers {written}"
        if not one_tap:
            picked = await discord.tap(player, shown, source)
            shown = await discord.tap(player, picked, "Home" if move.target == HOME else move.target)
        else:
            shown, by_menu = (
                await discord.play(player, shown, str(move)),
                by_menu + (str(move) not in on_buttons),
            )
        game, interactions = game.play(move), interactions + (1 if one_tap else 2)
    return interactions, by_menu


async def games(discord: Loopback, process: psutil.Popen, one_tap: bool) -> tuple[float, int, int]:
    """Milliseconds of CPU per game, and `play`'s counts over one player's games."""
    players = range(100 + 100 * one_tap, 100 + 100 * one_tap + AT_ONCE)
    before, counts = sum(process.cpu_times()[:2]), []
    for number in WINS:
        counts.append(
            (await asyncio.gather(*(play(discord, player, number, one_tap) for player in players)))[0]
        )
    milliseconds = 1000 * (sum(process.cpu_times()[:2]) - before) / (AT_ONCE * len(WINS))
    return milliseconds, sum(taps for taps, _ in counts), sum(by_menu for _, by_menu in counts)


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with loopback() as discord, discord.bot(Path(folder)) as process:
            for player in range(100, 100 + AT_ONCE):
                await discord.tap(player, await discord.ask(player, "settings"), "Taps")
            rounds = [
                [await games(discord, process, one_tap) for one_tap in (True, False)] for _ in range(ROUNDS)
            ]
    moves = sum(map(len, WINS.values()))
    for name, results in zip(("one tap", "two taps"), zip(*rounds, strict=True), strict=True):
        _, interactions, by_menu = results[0]
        cpu = statistics.median(milliseconds for milliseconds, _, _ in results)
        print(f"{name}: {interactions / moves:.2f} a move, {by_menu} of {moves} by menu; {cpu:.0f} ms a game")
    print(f"ratio: {statistics.median(one[0] / two[0] for one, two in rounds):.2f}")


if __name__ == "__main__":
    asyncio.run(main())
