"""How long each leaderboard takes, for a server of 10,000 players with 10 and with 100 days of results."""

import asyncio
import random
import sqlite3
import statistics
import time
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from bot.model.days import DAY
from bot.model.standings import month_key, week_key
from bot.store.db.connection import Database
from bot.store.db.migrate import migrate
from bot.store.reports.leaderboards import DATED, PAGE, Leaderboard, LeaderboardName

PLAYERS, SERVER, TODAY = range(1, 10_001), 1, date(2031, 3, 20)


def fill(file: Path, days: int) -> None:
    """Every player wins every daily, with random figures."""
    chance = random.Random(1)
    dates = [TODAY - back * DAY for back in reversed(range(days))]
    boards = {
        "streaks",
        "wins",
        "races",
        "puzzles",
        "event 1",
        *map(week_key, dates),
        *map(month_key, dates),
    }
    with closing(sqlite3.connect(file)) as connection, connection:
        add = connection.executemany
        add("INSERT INTO players (id, name) VALUES (?, ?)", ((n, f"player {n}") for n in PLAYERS))
        add("INSERT INTO members (guild_id, player_id) VALUES (?, ?)", ((SERVER, n) for n in PLAYERS))
        add(
            "INSERT INTO contests (id, day, kind, deal, par, closes_at) VALUES (?, ?, 'daily', 1, 33, 0)",
            ((n, str(day)) for n, day in enumerate(dates)),
        )
        add(
            "INSERT INTO entries (contest_id, player_id, moves, milliseconds) VALUES (?, ?, ?, ?)",
            (
                (day, n, chance.randint(33, 120), chance.randint(10**5, 10**6))
                for day in range(days)
                for n in PLAYERS
            ),
        )
        add(
            "INSERT INTO standings VALUES (?, ?, ?, ?, ?)",
            ((n, board, chance.randint(1, 700), -n, str(TODAY)) for board in sorted(boards) for n in PLAYERS),
        )


def board_named(db: Database, name: LeaderboardName, guild_id: int | None) -> Leaderboard:
    if name in DATED:
        return Leaderboard.of_day(db, name, TODAY, guild_id)
    if name == "event":
        return Leaderboard.of_event(db, 1, SERVER)
    return Leaderboard.running(db, name, datetime.combine(TODAY, datetime.min.time(), UTC), guild_id)


async def milliseconds(board: Leaderboard) -> float:
    """The median for a first page and the own row of the player in last place, who costs the most."""
    (last,) = await board.top(1, skip=len(PLAYERS) - 1)
    times = []
    for _ in range(15):
        started = time.perf_counter()
        await board.top(PAGE + 1)
        await board.line_of(last.player_id)
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


async def main() -> None:
    with TemporaryDirectory() as folder:
        databases = []
        for days in (10, 100):
            file = Path(folder, f"{days}.db")
            databases.append(Database(f"sqlite:///{file}"))
            await migrate(databases[-1])
            fill(file, days)
        for name in get_args(LeaderboardName):
            for scope, guild_id in (("server", SERVER), ("global", None))[: 1 if name == "event" else 2]:
                small, large = [await milliseconds(board_named(db, name, guild_id)) for db in databases]
                print(
                    f"{name:8}{scope:7} 100,000: {small:4.1f} ms   1,000,000: "
                    f"{large:4.1f} ms   ratio {large / small:.2f}"
                )
        for db in databases:
            await db.close()


if __name__ == "__main__":
    asyncio.run(main())
