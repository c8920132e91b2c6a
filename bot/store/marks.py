"""Keyed hashes, which let the bot recognise a player whose data is deleted, and name nobody."""

import hmac
import secrets

from sqlalchemy import select

from bot.store.db.connection import Run
from bot.store.db.prepared import Prepared, upsert
from bot.store.db.tables import facts

_KEY = "key for spent tries"
_THE_KEY = Prepared(select(facts.c.value).filter_by(name=_KEY))
_FIRST_KEY = upsert(facts, "name", "value")


async def make(run: Run, player_id: int, about: str) -> str:
    """For a mark that is to be stored."""
    await run(_FIRST_KEY, {"name": _KEY, "value": secrets.token_hex()})
    (mark,) = await to_look_for(run, player_id, about)
    return mark


async def to_look_for(run: Run, player_id: int, *abouts: str) -> list[str]:
    """One for each, or none if no mark has ever been made. It writes nothing."""
    if not (key := await run(_THE_KEY, {})):
        return []
    return [
        hmac.new(key.value.encode(), f"{player_id} {one}".encode(), "sha256").hexdigest() for one in abouts
    ]
