"""Deleting one's data gives no second try, and no more challenges or shared lives: marks stay for them."""

from datetime import datetime
from functools import partial

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.challenge import MOST_A_DAY
from bot.model.company import COMPANY, MOST_LIVES_SPENT
from bot.model.days import DAY
from bot.model.shared import ENDINGS
from bot.store import marks, modes
from bot.store.db.connection import Database, Run, run_on
from bot.store.db.prepared import Prepared
from bot.store.db.tables import challenges, contests, credits, games, shared_games, spent_tries
from bot.store.reports.shared_games import IS_FOR_A_LIFE

_CALLS = [f"call {number}" for number in range(MOST_A_DAY)]
_MARKED = Prepared(select(spent_tries.c.mark).filter_by(mark=bindparam("mark")))


async def keep(db: Database, connection: AsyncConnection, player_id: int, now: datetime) -> None:
    still_open = await connection.execute(
        select(*modes.COLUMNS)
        .join_from(games, contests, contests.c.id == games.c.contest_id)
        .where(games.c.player_id == player_id, contests.c.closes_at > now)
        .where(modes.IS_SOUND)
    )
    for mode in map(modes.read, still_open.all()):
        if mode.contest and mode.try_name:
            await _spend(db, connection, player_id, mode.try_name, mode.contest.closes_at)
    marked = await _marked_calls(connection, player_id, now)
    free = (name for name in _CALLS if name not in marked)
    for name, until in zip(free, await _stored_calls(connection, player_id, now), strict=False):
        await _spend(db, connection, player_id, name, until)
    await _keep_lives(db, connection, player_id, now)


async def _keep_lives(db: Database, connection: AsyncConnection, player_id: int, now: datetime) -> None:
    is_in_doubt = credits.c.move > shared_games.c.winnable_after  # its ruling may yet cost a life
    spent = (
        select(credits.c.game_id)
        .join(shared_games)
        .where(credits.c.player_id == player_id, IS_FOR_A_LIFE | is_in_doubt)
    )
    outlasting = shared_games.c.latest.not_in(ENDINGS) & shared_games.c.dm_of.is_(None)
    for game_id in (await connection.scalars(spent.where(outlasting))).all():
        name = f"life {await lives(partial(run_on, connection), player_id, game_id)} of {game_id}"
        await _spend(db, connection, player_id, name, now + COMPANY)


async def lives(run: Run, player_id: int, game_id: int) -> int:
    """How many lives the player may have cost that shared game before they deleted their data."""
    return sum(
        [await is_spent(run, player_id, f"life {life} of {game_id}") for life in range(MOST_LIVES_SPENT)]
    )


async def is_spent(run: Run, player_id: int, name: str | None) -> bool:
    found = await marks.to_look_for(run, player_id, name) if name else []
    return bool(found and await run(_MARKED, {"mark": found[0]}))


async def calls(connection: AsyncConnection, player_id: int, now: datetime) -> list[datetime]:
    """When each challenge that the player has issued, also before a deletion, stops counting."""
    marked = await _marked_calls(connection, player_id, now)
    return [*await _stored_calls(connection, player_id, now), *marked.values()]


async def _stored_calls(connection: AsyncConnection, player_id: int, now: datetime) -> list[datetime]:
    theirs = select(challenges.c.called_at).filter_by(challenger_id=player_id)
    return [
        called_at + DAY
        for called_at in await connection.scalars(theirs.where(challenges.c.called_at > now - DAY))
    ]


async def _marked_calls(connection: AsyncConnection, player_id: int, now: datetime) -> dict[str, datetime]:
    names = dict(
        zip(await marks.to_look_for(partial(run_on, connection), player_id, *_CALLS), _CALLS, strict=False)
    )
    marked = select(spent_tries).where(spent_tries.c.mark.in_(names), spent_tries.c.closes_at > now)
    return {names[row.mark]: row.closes_at for row in await connection.execute(marked)} if names else {}


async def _spend(
    db: Database, connection: AsyncConnection, player_id: int, name: str, until: datetime
) -> None:
    mark = await marks.make(partial(run_on, connection), player_id, name)
    await connection.execute(db.upsert(spent_tries, mark=mark, closes_at=until))


async def forget_closed(db: Database, now: datetime) -> None:
    await db.delete_any(spent_tries, spent_tries.c.closes_at <= now)
