"""Puzzles and lessons. They are open beside a player's other games."""

from collections.abc import Set
from datetime import date, datetime

from sqlalchemy import Select, func, select

from bot.errors import Outdated
from bot.model.modes.exercises import ExerciseMode
from bot.model.modes.mode import Kind
from bot.model.outcome import Outcome
from bot.model.state import Status
from bot.store import players, saving
from bot.store.db.connection import Database, retried
from bot.store.db.tables import games
from engine.game import Game


@retried
async def start(
    db: Database,
    player_id: int,
    mode: ExerciseMode,
    game: Game,
    now: datetime,
    private: bool | None,
    is_first_try: bool,
    beside: Set[int],
) -> int:
    """Raises Outdated if another process has opened one of that mode, other than those it may be `beside`."""
    row = saving.new_row(player_id, mode, game, Outcome.of_opening(game, now), now, private)
    async with db.transaction() as connection:
        await players.hold(db, connection, player_id)
        if not beside >= set(await connection.scalars(_open(player_id, type(mode)))):
            raise Outdated
        game_id = await saving.create(connection, {**row, "first_try": is_first_try})
        await connection.execute(saving.make_current(player_id, game_id))
    return game_id


async def open_ids(db: Database, player_id: int, mode: type[ExerciseMode]) -> list[int]:
    """The newest last."""
    return [row.id for row in await db.all(_open(player_id, mode).order_by(games.c.id))]


def _open(player_id: int, mode: type[ExerciseMode]) -> Select[int]:
    theirs = select(games.c.id).filter_by(player_id=player_id, kind=mode.kind, origin=mode.origin)
    return theirs.filter_by(status=Status.OPEN)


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
