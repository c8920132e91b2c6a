"""Looking a database over, without changing it."""

from sqlalchemy import func, select

from bot.errors import HostError
from bot.store.db import migrate
from bot.store.db.connection import Database
from bot.store.db.tables import games, players


async def describe(db: Database) -> str:
    """Raises HostError if the bot could not run on it."""
    async with db.for_upkeep("open") as connection:
        found = await migrate.format_of(connection)
        verdict = (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar() if db.file else "ok"
        if verdict != "ok":
            raise HostError(f"{db} is damaged, so restore a backup: {' '.join(str(verdict).split())}")
        if found is None:
            return "empty until the first start"
        if found != migrate.latest_format():
            return f"format {found}, which the next start migrates"
        people, played = [
            await connection.scalar(select(func.count(table.c.id))) for table in (players, games)
        ]
    return f"format {found}; players: {people:,}; games: {played:,}"
