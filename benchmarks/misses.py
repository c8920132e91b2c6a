"""What the next miss costs after a short and a long history, and what judging a move in an escape adds."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Awaitable
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import insert, select

from bot.model.player import Asker
from bot.model.puzzles import PuzzleKind
from bot.service.app import App
from bot.store.db.connection import Database
from bot.store.db.migrate import migrate
from bot.store.db.tables import games, misses

HISTORIES, ROUNDS = (100, 100_000), 101


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


async def fail_puzzles(app: App, db: Database, asker: Asker, count: int) -> None:
    """One is given up in earnest, and the others are copies of its rows."""
    await app.playing.resign(asker, (await app.puzzles.of_kind(asker)).saved)
    (game,), (miss,) = [
        await db.all(select(table).filter_by(player_id=asker.id)) for table in (games, misses)
    ]
    async with db.transaction() as connection:
        copy = {name: value for name, value in game._asdict().items() if name != "id"}
        await connection.execute(insert(games), [copy] * count)
        older = [miss._asdict() | {"turn": -turn, "puzzle": f"win 12 {turn % 1000}"} for turn in range(count)]
        await connection.execute(insert(misses), older)


async def next_misses(app: App, db: Database) -> None:
    askers = [Asker(count, "player", None, datetime.now(UTC)) for count in HISTORIES]
    spent: dict[int, list[float]] = {count: [] for count in HISTORIES}
    for asker in askers:
        await fail_puzzles(app, db, asker, asker.id)
    for asker in askers * ROUNDS:
        spent[asker.id].append(await timed(app.puzzles.of_kind(asker, PuzzleKind.MISSED)))
        await app.playing.resign(asker, await app.playing.current(asker))
    for count, times in spent.items():
        print(f"the next miss after {count:,} failed puzzles: {statistics.median(times):.1f} ms")


async def moves(app: App) -> None:
    spent: dict[PuzzleKind, list[float]] = {PuzzleKind.WIN: [], PuzzleKind.ESCAPE: []}
    for player_id, kind in enumerate([*spent] * ROUNDS, max(HISTORIES) + 1):
        asker = Asker(player_id, "player", None, datetime.now(UTC))
        saved = (await app.puzzles.of_kind(asker, kind)).saved
        spent[kind].append(
            await timed(app.playing.play(asker, saved, saved.game.play(saved.mode.solution[0])))
        )
    for kind, times in spent.items():
        print(f"judging and storing a first move, kind {kind}: {statistics.median(times):.1f} ms")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        await migrate(db := Database(f"sqlite:///{Path(folder, 'games.db')}"))
        app = App(db)
        await next_misses(app, db)
        await moves(app)
        await app.close()


if __name__ == "__main__":
    asyncio.run(main())
