"""CPU per move in 200 channels of five players, with the guard, beside the same moves played alone."""

import asyncio
import random
import statistics
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bot.model.shared import CROSSING, SharedGame
from bot.store.db.connection import Database
from bot.store.shared_games import SharedGames
from engine import suggestions
from engine.game import Game
from engine.solver.answers import Verdict
from engine.solver.ladder import verdict
from tests.support.loopback import NO_SOLVER_CHORES, Loopback, loopback

CHANNELS, PLAYERS, ROUNDS, MOVES = range(1000, 1200), 5, 7, 2  # moves in a round, typed and again tapped
WAYS = ("typed", "tapped")


def crowd_line(game: Game, chance: random.Random) -> list[str]:
    """Each is one of the three likeliest moves that neither win nor lose."""
    for _ in range(ROUNDS * len(WAYS) * MOVES):
        options = map(game.play, suggestions.likeliest_first(game, suggestions.for_board(game.board)))
        safe = (one for one in options if not one.board.won and verdict(one.board) is Verdict.WINNABLE)
        game = chance.choice(list(islice(safe, 3)))
    return [str(step.move) for step in game.line]


class Table:
    """One game, and those who take turns at it."""

    def __init__(self, discord: Loopback, channel: int, players: range, line: list[str]) -> None:
        self._discord, self._channel, self._turns = discord, channel, zip(cycle(players), line)

    async def play(self, way: str) -> None:
        player, move = next(self._turns)
        if way == "typed":
            self._shown = await self._discord.ask(player, "move", channel=self._channel, moves=move)
        else:
            self._shown = await self._discord.choose(player, self._shown, move)
        assert self._shown.file, self._shown.text


def cpu_seconds(process: psutil.Popen) -> float:
    return float(sum(sum(one.cpu_times()[:2]) for one in (process, *process.children())))


async def milliseconds_a_move(process: psutil.Popen, tables: list[Table], way: str) -> float:
    before = cpu_seconds(process)
    for _ in range(MOVES):
        await asyncio.gather(*(table.play(way) for table in tables))
        await asyncio.sleep(CROSSING.total_seconds())  # or the next typed move may be held back
    await asyncio.sleep(1)  # for old boards to go, and for rulings that came late
    return 1000 * (cpu_seconds(process) - before) / (len(tables) * MOVES)


async def stored(store: SharedGames, channel: int) -> SharedGame:
    shared = await store.of_channel(channel)
    assert shared
    return shared


async def main() -> None:
    chance, together, alone = random.Random(1), [], []
    with TemporaryDirectory() as folder:
        async with loopback() as discord:
            discord.preamble = NO_SOLVER_CHORES
            store = SharedGames(db := Database(discord.environment(Path(folder))["DATABASE_URL"]))
            async with discord.bot(Path(folder)) as process:
                for channel in CHANNELS:
                    loner, *_ = players = range(10 * channel, 10 * channel + PLAYERS + 1)
                    for player in players[1:]:
                        await discord.ask(player, "together", channel=channel)
                    shared = await stored(store, channel)
                    await discord.ask(loner, "new", channel=channel, deal=shared.deal.number)
                    line = crowd_line(shared.game, chance)
                    together.append(Table(discord, channel, players[1:], line))
                    alone.append(Table(discord, channel, players[:1], line))
                await discord.ask(1, "new")
                await discord.ask(1, "hint")  # which starts the worker
                costs: dict[str, list[list[float]]] = {way: [] for way in WAYS}
                for _, way in product(range(ROUNDS), WAYS):
                    costs[way].append(
                        [await milliseconds_a_move(process, one, way) for one in (together, alone)]
                    )
                in_doubt = sum([(await stored(store, channel)).is_in_doubt for channel in CHANNELS])
            await db.close()
    for way, rounds in costs.items():
        ours, plain = map(statistics.median, zip(*rounds, strict=True))
        ratios = sorted(shared / own for shared, own in rounds)
        print(
            f"{way}: {ours:.2f} ms together, {plain:.2f} ms alone; "
            f"ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )
    print(f"last moves that were shown before their ruling: {in_doubt} of {len(CHANNELS)}")


if __name__ == "__main__":
    asyncio.run(main())
