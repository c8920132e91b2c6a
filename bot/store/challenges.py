"""The challenges of every kind that are still open."""

from datetime import datetime

from sqlalchemy import select

from bot.store.db.connection import Database
from bot.store.db.tables import challenges


async def secret_deals(db: Database, now: datetime) -> list[int]:
    still_open = select(challenges.c.deal).where(challenges.c.closes_at > now, challenges.c.deal.is_not(None))
    return [row.deal for row in await db.all(still_open)]
