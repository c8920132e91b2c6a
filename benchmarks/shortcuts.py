"""What the bot gains where it goes around a library: the real process, with and without each short cut."""

import asyncio
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.cost import DEAL, MOVES, ROUNDS, round_of_play
from bot.chat.dispatch.context import MOST_RECENT_BOARDS
from tests.support.loopback import NO_SOLVER_CHORES, THE_BOT, Loopback, loopback

CROWD = range(100, 600)
UNPREPARED = """
from bot.store.db.connection import Database
async def run(db, prepared, values):
    if prepared.statement.is_dml:
        result = await db.write(prepared.statement, values)
        return result.first() if result.returns_rows else None
    return await db.first(prepared.statement, values)
Database.run = run
"""
OWN_COMMITS = """
from bot.store.db import connection
connection.MOST_WRITES_TOGETHER = 1
"""
SLOW_FLUSH = """
import time
from bot.store.db import backends
def connect(*given, real=backends.connect_sqlite):
    connection = real(*given)
    connection.set_trace_callback(lambda statement: statement == "COMMIT" and time.sleep(0.008))
    return connection
backends.connect_sqlite = connect
"""
WHOLE_INTERACTIONS = """
from bot.chat.dispatch import interactions
interactions._keep_only_the_token = lambda interaction: None
"""


async def cpu_without(short_cut: str, change: str) -> None:
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        async with (
            loopback() as ours,
            loopback() as theirs,
            ours.bot(Path(one)) as bot,
            theirs.bot(Path(other), theirs.changed(change)) as plain,
        ):
            ratios = [
                await round_of_play(theirs, plain) / await round_of_play(ours, bot) for _ in range(ROUNDS)
            ]
    print(f"without {short_cut} a move costs {statistics.median(ratios):.2f}x the CPU")


async def burst(discord: Loopback, move: str) -> float:
    """Seconds until a crowd that moves in the same instant has its boards."""
    began = time.perf_counter()
    answers = await asyncio.gather(*(discord.ask(player, "move", moves=move) for player in CROWD))
    assert all(answer.file for answer in answers)
    return time.perf_counter() - began


async def burst_without_shared_commits(where: str, disk: str) -> None:
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        async with (
            loopback() as ours,
            loopback() as theirs,
            ours.bot(Path(one), ours.changed(NO_SOLVER_CHORES + disk)),
            theirs.bot(Path(other), theirs.changed(NO_SOLVER_CHORES + disk + OWN_COMMITS)),
        ):
            for discord in (ours, theirs):
                await asyncio.gather(*(discord.ask(player, "new", deal=DEAL) for player in CROWD))
            ratios = [await burst(theirs, move) / await burst(ours, move) for move in MOVES[:ROUNDS]]
    print(
        f"without shared commits {len(CROWD)} moves at once take {statistics.median(ratios):.2f}x "
        f"as long {where} ({min(ratios):.2f} to {max(ratios):.2f})"
    )


async def memory_when_full(program: list[str]) -> float:
    """MiB, once as many boards are remembered as can be, each from a tap."""
    with TemporaryDirectory() as folder:
        async with loopback() as discord, discord.bot(Path(folder), program) as process:

            async def play(player: int) -> None:
                await discord.ask(player, "new", deal=617)
                await discord.tap(player, await discord.ask(player, "move", moves="2a"), "Undo")

            for first in range(2, MOST_RECENT_BOARDS, 50):
                await asyncio.gather(*map(play, range(first, first + 50)))
            return float(process.memory_info().rss / 2**20)


async def main() -> None:
    await cpu_without("prepared statements", UNPREPARED)
    await burst_without_shared_commits("on this disk", "")
    await burst_without_shared_commits("if a flush takes 8 ms longer", SLOW_FLUSH)
    ours, whole = (
        await memory_when_full(THE_BOT),
        await memory_when_full(Loopback().changed(WHOLE_INTERACTIONS)),
    )
    print(f"with whole interactions the process takes {whole:.0f} MiB, not {ours:.0f}: {whole / ours:.2f}x")


if __name__ == "__main__":
    asyncio.run(main())
