"""Puzzles and lessons. They are open beside a player's other games."""

from datetime import date, datetime

from sqlalchemy import func, select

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


async def open_ids(db: Database, player_id: int, mode: type[ExerciseMode]) -> list[int]:
    """The newest last."""
    theirs = select(games.c.id).filter_by(player_id=player_id, kind=mode.kind, origin=mode.origin)
    return [row.id for row in await db.all(theirs.filter_by(status=Status.OPEN).order_by(games.c.id))]


async def daily_puzzle_id(db: Database, player_id: int, day: date) -> int | None:
    """The player's newest game of that date's puzzle."""
    game_id: int | None = await db.value(
        select(func.max(games.c.id)).filter_by(player_id=player_id, puzzle_day=day)
    )
    return game_id


async def close_damaged(db: Database, game_id: int, now: datetime) -> None:
    """Its log can't be read, so nothing is recorded for it."""
    await db.write(saving.change_status(game_id, Outcome(Status.RESIGNED, now)))


async def puzzles_seen(db: Database, player_id: int, moves: int) -> list[int]:
    """Their indexes among the puzzles of that length, the latest last."""
    seen = select(games.c.series_index).filter_by(player_id=player_id, kind=Kind.PUZZLE, goal=moves)
    return [row.series_index for row in await db.all(seen.order_by(games.c.id))]
