"""What the installation knows about itself."""

from datetime import datetime, timedelta

from sqlalchemy import select

from bot.store.db.connection import Database, retried
from bot.store.db.tables import facts


async def recall(db: Database, name: str) -> str | None:
    row = await db.first(select(facts.c.value).where(facts.c.name == name))
    return row.value if row else None


async def remember(db: Database, name: str, value: str) -> None:
    await db.write(db.upsert(facts, name=name, value=value))


@retried
async def reserve(db: Database, name: str, now: datetime, gap: timedelta, longest: timedelta) -> datetime:
    """The next free moment of a series that all processes share, `gap` apart and at most `longest` ahead."""
    async with db.transaction() as connection:
        await db.lock(connection, b"reserve")
        last = await connection.scalar(select(facts.c.value).filter_by(name=name))
        moment = min(max(now, datetime.fromisoformat(last) + gap), now + longest) if last else now
        await connection.execute(db.upsert(facts, name=name, value=moment.isoformat()))
    return moment
