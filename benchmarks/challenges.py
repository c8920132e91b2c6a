"""Opening a challenge beside a move, and `/stats player` with more and more challenges behind it."""

import asyncio
import sqlite3
import statistics
import time
from collections.abc import Awaitable, Iterable
from contextlib import AsyncExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bot.store.db.connection import Database
from bot.store.db.migrate import migrate
from engine.deals import MILLION
from engine.squares import CLEAN
from tests.support.loopback import CHANNEL, NO_SOLVER_CHORES, SERVER, Answer, Friend, Loopback, loopback

ROUNDS, CROWD, PAIR = 5, 50, (7, 8)
HISTORIES = (1000, 10_000)


async def cost(bot: psutil.Popen, requests: Iterable[Awaitable[Answer]]) -> tuple[float, list[Answer]]:
    """Milliseconds of the main process's CPU for each, with what follows its answer."""
    before = sum(bot.cpu_times()[:2])
    answers = await asyncio.gather(*requests)
    await asyncio.sleep(0.5)
    return 1000 * (sum(bot.cpu_times()[:2]) - before) / len(answers), answers


async def a_round(discord: Loopback, bot: psutil.Popen, players: range, cells: int) -> list[float]:
    """A crowd calls challenges, opens their boards, and makes a move in a casual game."""
    calling, calls = await cost(
        bot, (discord.ask(one, "challenge", friend=Friend(one + 10**6), cells=cells) for one in players)
    )
    opening, boards = await cost(
        bot, (discord.tap(one, call, "Play") for one, call in zip(players, calls, strict=True))
    )
    assert all(board.file for board in boards)
    await asyncio.gather(*(discord.ask(one, "new", deal=617) for one in players))
    moving, _ = await cost(bot, (discord.ask(one, "move", moves="1a") for one in players))
    return [calling / moving, opening / moving]


async def hint_seconds(discord: Loopback, player: int) -> float:
    await discord.ask(player, "new", deal=player)
    return (await discord.ask(player, "hint")).answered_after


async def hints_in_a_burst(discord: Loopback) -> None:
    """The same ten hints with an idle solver, and while a crowd's challenges without cells are dealt."""
    idle = [await hint_seconds(discord, player) for player in range(101, 111)]
    players = range(200, 200 + CROWD)
    calls = [await discord.ask(one, "challenge", friend=Friend(one + 10**6), cells=0) for one in players]
    burst = asyncio.gather(
        *(discord.tap(one, call, "Play") for one, call in zip(players, calls, strict=True))
    )
    busy = [await hint_seconds(discord, player) for player in range(101, 111)]
    assert not burst.done()
    slowest = max(board.answered_after for board in await burst)
    print(
        f"a hint: {statistics.median(idle):.2f} s idle, {statistics.median(busy):.2f} s in the burst "
        f"(at most {max(busy):.2f} s), whose last board takes {slowest:.0f} s"
    )


async def opening(folder: Path) -> None:
    async with loopback() as discord, discord.bot(folder) as bot:
        await a_round(discord, bot, range(1, CROWD), 4)  # the solver warms up
        await hints_in_a_burst(discord)
        for cells in (4, 0):
            firsts = range(1000 + 10_000 * cells, 1000 + 10_000 * cells + ROUNDS * CROWD, CROWD)
            rounds = [await a_round(discord, bot, range(first, first + CROWD), cells) for first in firsts]
            calling, playing = map(statistics.median, zip(*rounds, strict=True))
            print(f"{cells} cells: /challenge costs {calling:.1f}x a move, and the first Play {playing:.1f}x")


def fill(file: Path, count: int) -> None:
    """The pair has played that many, and the challenger has won them all."""
    ids = range(1, count + 1)
    tries = [(2 * n + side, n, player, 40 + side) for n in ids for side, player in enumerate(PAIR)]
    with closing(sqlite3.connect(file)) as connection, connection:
        add = connection.executemany
        add("INSERT INTO players (id) VALUES (?)", zip(PAIR))
        add(
            "INSERT INTO contests (id, kind, deal, par, closes_at, settled) "
            "VALUES (?, 'challenge', ?, 38, 0, 1)",
            ((n, MILLION + n) for n in ids),
        )
        add(
            "INSERT INTO challenges VALUES (?, 'announced', ?, ?, 0, ?, ?, 1, 'en', ?, ?, 0, ?)",
            ((n, *PAIR, SERVER, CHANNEL, n, n - 1, n - 1) for n in ids),
        )
        add(
            "INSERT INTO entries (game_id, contest_id, player_id, moves, milliseconds, progress, squares) "
            f"VALUES (?, ?, ?, ?, 60000, 100, '{CLEAN}')",
            tries,
        )
        add(
            "INSERT INTO games (id, contest_id, player_id, moves, kind, origin, status, version, autoplay, "
            "cards_home, assisted, started_at, finished_at, start, log_format, log, played) "
            "VALUES (?, ?, ?, ?, 'challenge', 'bot', 'won', 1, 1, 52, 0, 0, 60000, '', 2, '', 1)",
            tries,
        )
        add(
            "INSERT INTO challenge_totals VALUES (?, 4, ?, ?, 40, 60000)",
            ((one, count, count) for one in PAIR),
        )


async def stats_time(discord: Loopback, count: int) -> float:
    began = time.perf_counter()
    answer = await discord.ask(PAIR[0], "stats", friend=Friend(PAIR[1]))
    assert f"**{count}–0**" in answer.text and f"**{count:,} games**" in answer.text
    return 1000 * (time.perf_counter() - began)


async def growth(folder: Path) -> None:
    async with AsyncExitStack() as stack:
        bots = {}
        for count in HISTORIES:
            (own := folder / str(count)).mkdir()
            await migrate(db := Database(f"sqlite:///{own / 'games.db'}"))
            await db.close()
            fill(own / "games.db", count)
            bots[count] = discord = await stack.enter_async_context(loopback())
            discord.preamble = NO_SOLVER_CHORES
            await stack.enter_async_context(discord.bot(own))
        rounds = [[await stats_time(bots[count], count) for count in HISTORIES] for _ in range(101)]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"/stats player: {few:.1f} ms after 1,000 challenges, {many:.1f} ms after 10,000: {many / few:.2f}x"
    )


async def main() -> None:
    with TemporaryDirectory() as folder:
        await growth(Path(folder))
        await opening(Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
