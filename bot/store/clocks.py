"""Keeping the times of games and races true when the host's clock is set back."""

from datetime import timedelta
from typing import Any

from sqlalchemy import BigInteger, Column, select, type_coerce, update

from bot.model.race import UNDER_WAY
from bot.model.state import Status
from bot.store.db.connection import Database, retried
from bot.store.db.tables import MILLISECOND, contests, games, races
from bot.store.races import LOCK


@retried
async def set_back(db: Database, step: timedelta) -> None:
    """What is under way began that much earlier by the clock as it is now."""

    def earlier(moment: Column[Any]) -> dict[str, Any]:
        return {moment.name: type_coerce(moment, BigInteger) - step // MILLISECOND}

    racing = races.c.stage.in_(UNDER_WAY)
    async with db.transaction() as connection:
        await db.lock(connection, LOCK)
        await connection.execute(
            update(games).filter_by(status=Status.OPEN).values(earlier(games.c.started_at))
        )
        await connection.execute(update(races).where(racing).values(earlier(races.c.starts_at)))
        theirs = contests.c.id.in_(select(races.c.id).where(racing))
        await connection.execute(update(contests).where(theirs).values(earlier(contests.c.closes_at)))
