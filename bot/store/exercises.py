"""Puzzles and lessons. They are open beside a player's other games."""

from collections.abc import Set
from datetime import date, datetime

from sqlalchemy import Select, func, select, update

from bot.errors import Outdated
from bot.model.game import SavedGame
from bot.model.modes.exercises import ExerciseMode
from bot.model.modes.mode import Kind
from bot.model.outcome import Outcome
from bot.model.puzzles import PuzzleKind
from bot.model.state import Status
from bot.store import players, saving
from bot.store.db import tables
from bot.store.db.connection import Database, retried
from bot.store.db.tables import IS_OPEN_PUZZLE, games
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
    return theirs.where(IS_OPEN_PUZZLE if mode.kind is Kind.PUZZLE else games.c.status == Status.OPEN)


async def newest_id(db: Database, player_id: int, mode: type[ExerciseMode]) -> int | None:
    theirs = select(games.c.id).filter_by(player_id=player_id, kind=mode.kind, origin=mode.origin)
    return row.id if (row := await db.first(theirs.order_by(games.c.id.desc()).limit(1))) else None


async def daily_puzzle_id(db: Database, player_id: int, day: date) -> int | None:
    """The player's newest game of that date's puzzle."""
    game_id: int | None = await db.value(
        select(func.max(games.c.id)).filter_by(player_id=player_id, puzzle_day=day)
    )
    return game_id


async def ids_of_the_same(db: Database, saved: SavedGame) -> list[int]:
    """The player's games of that puzzle which were begun by its end, the newest last."""
    its_puzzle = select(games.c.puzzle).filter_by(id=saved.id).correlate(None).scalar_subquery()
    theirs = select(games.c.id).filter_by(player_id=saved.player_id, kind=Kind.PUZZLE, puzzle=its_puzzle)
    by_then = (games.c.id <= saved.id) | (games.c.started_at <= saved.finished_at)
    return [row.id for row in await db.all(theirs.where(by_then).order_by(games.c.id))]


async def close_damaged(db: Database, game_id: int, now: datetime) -> None:
    """Its log can't be read, so nothing is recorded for it."""
    await db.write(saving.change_status(game_id, Outcome(Status.RESIGNED, now)))


async def puzzles_seen(db: Database, player_id: int) -> dict[str, int]:
    """By their names, with the id of the player's newest game of each."""
    seen = select(games.c.puzzle, func.max(games.c.id)).filter_by(player_id=player_id, kind=Kind.PUZZLE)
    return {row[0]: row[1] for row in await db.all(seen.group_by(games.c.puzzle))}


async def puzzle_kind(db: Database, player_id: int) -> PuzzleKind:
    row = await db.first(select(tables.players.c.puzzle_kind).filter_by(id=player_id))
    return PuzzleKind(row.puzzle_kind) if row else PuzzleKind.WIN


async def note_puzzle_kind(db: Database, player_id: int, kind: PuzzleKind) -> None:
    if kind is not await puzzle_kind(db, player_id):
        await db.write(update(tables.players).filter_by(id=player_id).values(puzzle_kind=kind))
