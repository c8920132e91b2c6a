"""Bringing a database up to this version's format."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.errors import HostError
from bot.store.db import Database, Unavailable, begun


async def migrate(db: Database) -> None:
    """Apply what is missing, all or nothing. Raises HostError if the database cannot be used."""
    try:
        if db.file:
            db.file.parent.mkdir(parents=True, exist_ok=True)
        async with db.connect() as connection:
            outdated = await connection.run_sync(_is_outdated)
            await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            if not outdated:
                return
            # Rebuilding a table drops it, which would cascade to everything that refers to it.
            await connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            async with begun(connection):
                await connection.run_sync(_upgrade)
            await connection.exec_driver_sql("PRAGMA foreign_keys = ON")
    except (Unavailable, DBAPIError, OSError) as error:
        raise HostError(f"Can't open the database {db}: {reason(error)}") from error


def reason(error: BaseException) -> str:
    """The driver's own words, without SQLAlchemy's wrapping."""
    while error.__cause__:
        error = error.__cause__
    return str(error).partition("\n")[0] or type(error).__name__


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def _is_outdated(connection: Connection) -> bool:
    known = [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in known:
        raise HostError(f"The database is from a newer freecell-bot (format {found}). Upgrade to use it.")
    return found != known[0]


def _upgrade(connection: Connection) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
