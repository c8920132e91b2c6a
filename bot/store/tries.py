"""Deleting one's data gives no second try at a daily: a keyed hash of player and date stays to the close."""

import hmac
import secrets
from datetime import date, datetime

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.db import Database
from bot.store.tables import challenges, entries, facts, spent_tries

_KEY = "key for spent tries"


async def keep(db: Database, connection: AsyncConnection, player_id: int, now: datetime) -> None:
    still_open = await connection.execute(
        select(challenges.c.day, challenges.c.closes_at)
        .join_from(entries, challenges)
        .where(entries.c.player_id == player_id, challenges.c.day.is_not(None), challenges.c.closes_at > now)
    )
    for day, closes_at in still_open.all():
        fresh = db.insert(facts).values(name=_KEY, value=secrets.token_hex())
        first = fresh.on_conflict_do_update(index_elements=["name"], set_={"value": facts.c.value})
        key = (await connection.execute(first.returning(facts.c.value))).scalar_one()
        spent = db.insert(spent_tries).values(mark=_mark(key, player_id, day), closes_at=closes_at)
        await connection.execute(spent.on_conflict_do_nothing())


async def is_spent(connection: AsyncConnection, player_id: int, day: date) -> bool:
    if not (key := await connection.scalar(select(facts.c.value).filter_by(name=_KEY))):
        return False
    return bool(
        await connection.scalar(select(spent_tries.c.mark).filter_by(mark=_mark(key, player_id, day)))
    )


async def forget_closed(db: Database, now: datetime) -> None:
    closed = spent_tries.c.closes_at <= now
    if await db.first(select(spent_tries).where(closed).limit(1)):  # an idle bot need not write
        await db.write(delete(spent_tries).where(closed))


def _mark(key: str, player_id: int, day: date) -> str:
    return hmac.new(key.encode(), f"{player_id} {day}".encode(), "sha256").hexdigest()
