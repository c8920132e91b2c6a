"""CPU per move of the real process, typed and tapped, beside a bot that only answers."""

import asyncio
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from engine.deals import deal
from engine.game import Game
from engine.typed import play_text
from tests.support.lines import WINS
from tests.support.loopback import Loopback, loopback

PLAYERS, ROUNDS, DEAL = range(100, 120), 7, 617
BARE_BOT = [sys.executable, "-m", "benchmarks.bare_bot"]
MOVES = [str(step.move) for step in play_text(Game.begin(deal(DEAL)), " ".join(WINS[DEAL][:-1])).line]


async def round_of_play(discord: Loopback, process: psutil.Popen, by_taps: bool = False) -> float:
    """Milliseconds of CPU per move, while every player plays the deal up to its last move."""

    async def play(player: int) -> None:
        shown = dealt[player]
        for move in MOVES:
            shown = await (
                discord.play(player, shown, move) if by_taps else discord.ask(player, "move", moves=move)
            )
            assert shown.file

    dealt = {player: await discord.ask(player, "new", deal=DEAL) for player in PLAYERS}
    before = sum(process.cpu_times()[:2])
    await asyncio.gather(*map(play, PLAYERS))
    return 1000 * (sum(process.cpu_times()[:2]) - before) / (len(PLAYERS) * len(MOVES))


def report(name: str, rounds: list[tuple[float, float]]) -> None:
    ours, least = map(statistics.median, zip(*rounds, strict=True))
    ratios = sorted(move / floor for move, floor in rounds)
    print(
        f"{name}: {ours:.2f} ms of CPU, and {least:.2f} ms only to answer; "
        f"ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with (
            loopback() as ours,
            loopback() as theirs,
            ours.bot(Path(folder)) as bot,
            theirs.bot(Path(folder), BARE_BOT, PYTHONPATH=str(Path.cwd())) as bare,
        ):
            for name, by_taps in (("typed", False), ("tapped", True)):
                rounds = [
                    (await round_of_play(ours, bot, by_taps), await round_of_play(theirs, bare, by_taps))
                    for _ in range(ROUNDS)
                ]
                report(name, rounds)


if __name__ == "__main__":
    asyncio.run(main())
