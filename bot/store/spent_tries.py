"""Deleting one's data gives no second try: a keyed hash of player and try stays to the close."""

import hmac
import secrets
from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import modes
from bot.store.db.connection import Database, Run
from bot.store.db.prepared import Prepared
from bot.store.db.tables import challenges, facts, games, spent_tries

_KEY = "key for spent tries"
_THE_KEY = Prepared(select(facts.c.value).filter_by(name=_KEY))
_MARKED = Prepared(select(spent_tries.c.mark).filter_by(mark=bindparam("mark")))


async def keep(db: Database, connection: AsyncConnection, player_id: int, now: datetime) -> None:
    still_open = await connection.execute(
        select(*modes.COLUMNS)
        .join_from(games, challenges, challenges.c.id == games.c.challenge_id)
        .where(games.c.player_id == player_id, challenges.c.closes_at > now)
        .where(modes.IS_SOUND)
    )
    for mode in map(modes.read, still_open.all()):
        if not (mode.challenge and (name := mode.try_name)):
            continue
        fresh = db.insert(facts).values(name=_KEY, value=secrets.token_hex())
        first = fresh.on_conflict_do_update(index_elements=["name"], set_={"value": facts.c.value})
        key = (await connection.execute(first.returning(facts.c.value))).scalar_one()
        spent = db.insert(spent_tries).values(
            mark=_mark(key, player_id, name), closes_at=mode.challenge.closes_at
        )
        await connection.execute(spent.on_conflict_do_nothing())


async def is_spent(run: Run, player_id: int, name: str | None) -> bool:
    if not name or not (key := await run(_THE_KEY, {})):
        return False
    return bool(await run(_MARKED, {"mark": _mark(key.value, player_id, name)}))


async def forget_closed(db: Database, now: datetime) -> None:
    await db.delete_any(spent_tries, spent_tries.c.closes_at <= now)


def _mark(key: str, player_id: int, name: str) -> str:
    return hmac.new(key.encode(), f"{player_id} {name}".encode(), "sha256").hexdigest()
