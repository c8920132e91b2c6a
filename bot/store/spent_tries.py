"""Deleting one's data gives no second try: a mark of player and try stays to the close."""

from datetime import datetime
from functools import partial

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import marks, modes
from bot.store.db.connection import Database, Run, run_on
from bot.store.db.prepared import Prepared
from bot.store.db.tables import contests, games, spent_tries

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
            mark = await marks.make(partial(run_on, connection), player_id, mode.try_name)
            spent = db.insert(spent_tries).values(mark=mark, closes_at=mode.contest.closes_at)
            await connection.execute(spent.on_conflict_do_nothing())


async def is_spent(run: Run, player_id: int, name: str | None) -> bool:
    mark = name and await marks.to_look_for(run, player_id, name)
    return bool(mark and await run(_MARKED, {"mark": mark}))


async def forget_closed(db: Database, now: datetime) -> None:
    await db.delete_any(spent_tries, spent_tries.c.closes_at <= now)
