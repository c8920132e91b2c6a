"""Puzzles and lessons. A player has at most one of each open, beside their other games."""

from datetime import datetime

from sqlalchemy import select

from bot.model.modes.exercises import ExerciseMode
from bot.model.modes.mode import Kind
from bot.model.outcome import Outcome
from bot.model.state import Status
from bot.store import players, saving
from bot.store.db.connection import Database
from bot.store.db.tables import games
from engine.game import Game


async def start(
    db: Database, player_id: int, mode: ExerciseMode, game: Game, now: datetime, private: bool | None
) -> int:
    row = saving.new_row(player_id, mode, game, mode.opening(game, now), now, private)
    async with db.transaction() as connection:
        await players.hold(db, connection, player_id)
        game_id = await saving.create(connection, row)
        await connection.execute(saving.make_current(player_id, game_id))
    return game_id


async def open_ids(db: Database, player_id: int, kind: Kind) -> list[int]:
    still_open = select(games.c.id).filter_by(player_id=player_id, kind=kind, status=Status.OPEN)
    return [row.id for row in await db.all(still_open)]


async def close_damaged(db: Database, game_id: int, now: datetime) -> None:
    """Its log can't be read, so nothing is recorded for it."""
    await db.write(saving.change_status(game_id, Outcome(Status.RESIGNED, now)))


async def puzzles_seen(db: Database, player_id: int, moves: int) -> list[int]:
    """Their indexes among the puzzles of that length, the latest last."""
    seen = select(games.c.series_index).filter_by(player_id=player_id, kind=Kind.PUZZLE, goal=moves)
    return [row.series_index for row in await db.all(seen.order_by(games.c.id))]
