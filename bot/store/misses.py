"""What each player got wrong, in the order in which it comes back.

A resigned game is a candidate, without a puzzle, until the solver has looked for the moment that lost it.
"""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.puzzles import Puzzle, named
from bot.store import players
from bot.store.db.connection import Database, retried
from bot.store.db.tables import IS_CANDIDATE, contests, games, misses


class Candidate(NamedTuple):
    player_id: int
    game_id: int


async def newest(db: Database, player_id: int, now: datetime) -> Puzzle | Candidate | None:
    theirs = select(misses).filter_by(player_id=player_id).where(_is_due(now))
    if not (row := await db.first(theirs.order_by(misses.c.turn.desc()).limit(1))):
        return None
    return named(row.puzzle) if row.puzzle else Candidate(player_id, row.game_id)


async def any_candidate(db: Database, now: datetime) -> Candidate | None:
    due = select(*misses.c["player_id", "game_id"]).where(IS_CANDIDATE, _is_due(now))
    return Candidate(*row) if (row := await db.first(due.limit(1))) else None


async def add_puzzle(connection: AsyncConnection, player_id: int, puzzle: Puzzle) -> None:
    """This and the next two need a transaction that holds the player."""
    await remove(connection, player_id, puzzle)
    await _add(connection, player_id, puzzle=puzzle.name)


async def add_candidate(connection: AsyncConnection, player_id: int, game_id: int) -> None:
    await _add(connection, player_id, game_id=game_id)


async def remove(connection: AsyncConnection, player_id: int, puzzle: Puzzle) -> None:
    await connection.execute(delete(misses).filter_by(player_id=player_id, puzzle=puzzle.name))


@retried
async def settle(db: Database, candidate: Candidate, puzzle: Puzzle | None) -> None:
    """None if the game was not lost. Of two games that were lost at the same spot, the later counts."""
    async with db.transaction() as connection:
        await players.hold(db, connection, candidate.player_id)
        taken = await connection.execute(delete(misses).where(_is(candidate)).returning(misses.c.turn))
        if (turn := taken.scalar()) is not None and puzzle:
            same = {"player_id": candidate.player_id, "puzzle": puzzle.name}
            others = await connection.scalars(delete(misses).filter_by(**same).returning(misses.c.turn))
            await connection.execute(insert(misses).values(**same, turn=max([turn, *others])))


async def hold_back(db: Database, candidate: Candidate, until: datetime) -> None:
    await db.write(update(misses).where(_is(candidate)).values(held_until=until))


@retried
async def put_last(db: Database, player_id: int, puzzle: Puzzle) -> None:
    last = select(func.min(misses.c.turn) - 1).filter_by(player_id=player_id)
    async with db.transaction() as connection:
        await players.hold(db, connection, player_id)
        theirs = update(misses).filter_by(player_id=player_id, puzzle=puzzle.name)
        await connection.execute(theirs.values(turn=await connection.scalar(last)))


async def _add(connection: AsyncConnection, player_id: int, **values: object) -> None:
    turn = await connection.scalar(select(func.max(misses.c.turn)).filter_by(player_id=player_id))
    await connection.execute(insert(misses).values(player_id=player_id, turn=(turn or 0) + 1, **values))


def _is(candidate: Candidate) -> ColumnElement[bool]:
    return (misses.c.game_id == candidate.game_id) & IS_CANDIDATE


def _is_due(now: datetime) -> ColumnElement[bool]:
    """A contest can close early, so its time is looked up."""
    its_contest = (games.c.id == misses.c.game_id) & (contests.c.id == games.c.contest_id)
    is_at_stake = exists().where(its_contest, contests.c.closes_at > now)
    return ~is_at_stake & (misses.c.held_until.is_(None) | (misses.c.held_until <= now))
