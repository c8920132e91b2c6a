"""Bringing a database up to this version's format."""

import asyncio
import logging
from functools import cache
from importlib.resources import files
from pkgutil import iter_modules

from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection

import migrations.versions
from bot.errors import HostError
from bot.store.db.connection import Database, begun
from bot.store.db.files import COPY_LIFE, keep_copy, make_private
from bot.store.db.whole_files import sweep

log = logging.getLogger(__name__)


async def migrate(db: Database) -> None:
    """Apply what is missing, all or nothing. Raises HostError if the database cannot be used."""
    if db.file:
        make_private(db.file)
        sweep(db.file.parent)
    async with db.for_upkeep("open") as connection:
        outdated = await format_of(connection) != latest_format()
        if db.file:
            await _switch_to_wal(connection)
            # Rebuilding a table drops it, which would cascade to everything that refers to it.
            await connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        if outdated:
            async with begun(connection):
                await upgrade(db, connection)


async def upgrade(db: Database, connection: AsyncConnection) -> None:
    """Inside a transaction. Of processes that start together, one migrates and the rest find it done."""
    await db.lock(connection, b"freecell")
    if (found := await format_of(connection)) == latest_format():
        return
    if db.file and found:
        copy = await asyncio.to_thread(keep_copy, db.file, found)
        log.info("Kept the database as it was in %s, for %d days", copy, COPY_LIFE.days)
    await connection.run_sync(_run_revisions)
    log.info("Brought the database to format %s", latest_format())


async def format_of(connection: AsyncConnection) -> str | None:
    """None for a new database. Raises HostError for one that this version must not touch."""
    if not await connection.run_sync(lambda sync: inspect(sync).has_table("alembic_version")):
        return None
    found: str | None = await connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in _known_formats():
        raise HostError(f"The database is from a newer freecell-bot (format {found}). Upgrade to use it.")
    return found


def latest_format() -> str:
    return _known_formats()[-1]


async def _switch_to_wal(connection: AsyncConnection) -> None:
    """When two processes ask at once, SQLite fails one without waiting."""
    for tries_left in reversed(range(20)):
        try:
            await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError:
            if not tries_left:
                raise
            await asyncio.sleep(0.05)


@cache
def _known_formats() -> list[str]:
    """A revision's file is named after its number, such as r0001_games.py."""
    names = (module.name for module in iter_modules(migrations.versions.__path__))
    return sorted(name.partition("_")[0].removeprefix("r") for name in names)


def _run_revisions(connection: Connection) -> None:
    # Imported only when there is work for it, since it would hold 8 MiB for good.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(settings, "head")
