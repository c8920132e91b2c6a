"""What one player or server can pile up, and what that costs everyone: at one size and at ten times it."""

import asyncio
import random
import sqlite3
import statistics
import time
import tracemalloc
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import Refusal
from bot.language import ENGLISH
from bot.model.days import DAY
from bot.model.help import Help
from bot.model.modes.casual import ImportMode
from bot.model.player import Asker
from bot.service.account.download import MOST_BYTES
from bot.service.app import App
from bot.service.capacity import jobs
from bot.service.capacity.worker import Urgency
from bot.store import events, servers
from bot.store.db.connection import Database
from bot.store.db.migrate import migrate
from engine.deals import LAST_DEAL, MILLION, Deal, deal
from engine.game import Game
from engine.typed import play_text
from render.look import Look
from render.replay import replay_gif
from render.theme import theme_named
from tests.support.lines import WINS

NOW, SERVER = datetime(2031, 3, 4, 12, tzinfo=UTC), 1
PLAYER = Asker(1, "player", SERVER, NOW)
Figures = dict[str, float]


@asynccontextmanager
async def installation() -> AsyncIterator[tuple[App, Database, sqlite3.Connection]]:
    """With a plain connection, for filling it quickly."""
    with TemporaryDirectory() as folder:
        await migrate(db := Database(f"sqlite:///{(file := Path(folder, 'games.db'))}"))
        app = App(db, lambda: NOW)
        await servers.configure(db, SERVER, NOW)
        await app.servers.enrol(PLAYER)
        with closing(sqlite3.connect(file)) as plain:
            yield app, db, plain
        await app.close()


async def timed(name: str, work: Callable[[], Awaitable[object]]) -> Figures:
    """Medians of nine. The loop's part is what every other player waits for."""
    whole, on_the_loop = [], []
    for _ in range(9):
        began, cpu = time.perf_counter(), time.thread_time()
        await work()
        whole.append(1000 * (time.perf_counter() - began))
        on_the_loop.append(1000 * (time.thread_time() - cpu))
    return {
        f"{name}, ms": statistics.median(whole),
        f"{name}, ms on the loop": statistics.median(on_the_loop),
    }


def set_aside(plain: sqlite3.Connection, count: int, log: str) -> None:
    with plain:
        plain.executemany(
            "INSERT INTO games (player_id, kind, origin, status, version, deal, autoplay, moves, cards_home, "
            "assisted, started_at, start, log_format, log) "
            "VALUES (1, 'casual', 'player', 'set aside', 1, ?, 1, 1, 0, 0, 0, ?, 1, ?)",
            ((number, str(deal(number)), log) for number in range(1000, 1000 + count)),
        )


async def burst_of_events(count: int) -> Figures:
    async with installation() as (app, _db, _plain):
        replay = partial(
            replay_gif,
            play_text(Game.begin(deal(1)), " ".join(WINS[1])),
            Look(theme_named(), ENGLISH, True),
            "",
        )
        await app.worker.run(Urgency.SLOW, 2, jobs.best_line, deal(1), None)
        burst = asyncio.gather(
            *(app.events.open(PLAYER, SERVER, 1, 16, 1) for _ in range(count)), return_exceptions=True
        )
        await asyncio.sleep(1)
        began = time.perf_counter()
        await app.worker.run(Urgency.SLOW, 2, replay)
        took = time.perf_counter() - began
        await burst
        return {"another's replay, ms": 1000 * took}


async def download(count: int) -> Figures:
    async with installation() as (app, _db, plain):
        set_aside(plain, count, "1000 3ax1\n2000 undo 1\n" * 1000)
        tracemalloc.start()
        with suppress(Refusal):  # it is too large to send
            await app.downloads.file_for(PLAYER, MOST_BYTES)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return {"peak, MiB": peak / 2**20}


async def hint(count: int) -> Figures:
    async with installation() as (app, _db, plain):
        set_aside(plain, count, "")
        copies = (deal(number) for number in range(1, 1000))
        return await timed(
            "a board's originals",
            lambda: app.helping.note(PLAYER, Help.HINT, ImportMode(None, 4), next(copies), True),
        )


async def open_deals(count: int) -> Figures:
    async with installation() as (app, db, _plain):
        numbers = random.Random(1).sample(range(MILLION + 1, LAST_DEAL), count)
        await events.add(db, SERVER, 1, [(number, 38) for number in numbers], NOW + DAY)
        await app.chores.index_secret_deals()
        importing = partial(app.playing.start, PLAYER, ImportMode(None, 4), Game.begin(deal(8)))
        return await timed("/new deal:8", partial(app.playing.deal, PLAYER, Deal(8, 4))) | await timed(
            "a board", importing
        )


async def streak(days: int) -> Figures:
    """Of 10,000 members only the last wins, and so is found last."""
    async with installation() as (app, _db, plain):
        with plain:
            members = [(number,) for number in range(2, 10_001)]
            plain.executemany("INSERT INTO players (id) VALUES (?)", members)
            plain.executemany("INSERT INTO members (guild_id, player_id) VALUES (1, ?)", members)
            dates = [(back, str(NOW.date() - back * DAY)) for back in range(days)]
            plain.executemany(
                "INSERT INTO contests (id, day, kind, closes_at) VALUES (?, ?, 'daily', 0)", dates
            )
            plain.execute(
                "INSERT INTO entries (contest_id, player_id, moves) SELECT id, 10000, 40 FROM contests"
            )
        counting = partial(app.posts.server_streak, SERVER, NOW.date(), NOW)
        assert await counting() == days
        return await timed("after the first count", counting)


async def deletion(count: int) -> Figures:
    """All writers wait for the rewriting of the file."""
    async with installation() as (app, db, plain):
        set_aside(plain, count, "1000 3ax1\n" * 100)
        await app.servers.enrol(another := PLAYER._replace(id=2))
        began = time.perf_counter()
        await app.accounts.erase(another)
        assert db.file
        return {
            "a deletion, ms": 1000 * (time.perf_counter() - began),
            "file, MiB": db.file.stat().st_size / 2**20,
        }


async def main() -> None:
    for measure, size, unit in (
        (burst_of_events, 40, "events of 16 deals asked for at once"),
        (download, 8000, "games of 2,000 actions to download"),
        (hint, 5000, "games set aside, and a hint"),
        (open_deals, 10_400, "open ranked deals"),
        (streak, 1000, "days of a server's streak"),
        (deletion, 10_000, "games of 100 moves, and another player's deletion"),
    ):
        small, large = await measure(size), await measure(10 * size)
        print(f"{size:,} and {10 * size:,} {unit}")
        for name, figure in small.items():
            print(
                f"  {name:45}{figure:8.1f}{large[name]:8.1f}   ratio {large[name] / figure:.1f}", flush=True
            )


if __name__ == "__main__":
    asyncio.run(main())
