"""What differs between SQLite and PostgreSQL when connecting."""

import sqlite3
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import HostError

SQLITE_PRAGMAS = (
    "PRAGMA synchronous = FULL",  # a commit is on the disk before it is answered, and survives a power cut
    "PRAGMA fullfsync = ON",  # on macOS, a plain flush stops at the drive's cache
    "PRAGMA foreign_keys = ON",
    "PRAGMA secure_delete = ON",
    "PRAGMA journal_size_limit = 16777216",  # or the write-ahead log stays as large as it ever was
)
POSTGRES_CONNECTIONS = 10
_OLDEST_SQLITE = (3, 35)  # which brought RETURNING
_CONNECT_SECONDS = 8
# Autocommit spares the common case, one statement, its BEGIN, COMMIT and ROLLBACK.
_EITHER: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "skip_autocommit_rollback": True,
    "hide_parameters": True,
    "max_overflow": 0,
}
# SQLSTATE classes: connection, read-only, login, no such database, deadlock, full, locked, stopping, I/O.
_OUTAGES = ("08", "25006", "28", "3D", "40", "53", "55", "57", "58")


def read_url(text: str, name: str) -> URL:
    """`name` is what the host calls it. Its text is never repeated, since it can hold a password."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise HostError(f"{name} is not a URL. It looks like sqlite:///games.db") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        if not find_spec("asyncpg"):
            raise HostError("PostgreSQL needs the `postgres` extra: install freecell-bot[postgres].")
        return url.set(drivername="postgresql")
    if url.get_backend_name() != "sqlite":
        raise HostError(f"{name} must begin with sqlite:/// or postgresql://")
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise HostError(f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or newer.")
    if url.host or url.database in (None, "", ":memory:"):
        raise HostError(f"{name} names no file. It looks like sqlite:///games.db")
    try:
        return URL.create("sqlite", database=str(Path(url.database or "").expanduser()))
    except RuntimeError:
        raise HostError(f"{name} begins with the home folder of a user that does not exist.") from None


def connect_sqlite(file: Path, patience: float) -> sqlite3.Connection:
    """For writing without SQLAlchemy, with the same settings as through it."""
    connection = sqlite3.connect(file, isolation_level=None, timeout=patience)
    _prepare_sqlite(connection, None)
    return connection


def make_engine(url: URL, patience: float) -> AsyncEngine:
    return (_sqlite_engine if url.drivername == "sqlite" else _postgres_engine)(url, patience)


def _sqlite_engine(url: URL, patience: float) -> AsyncEngine:
    engine = create_async_engine(
        url.set(drivername="sqlite+aiosqlite"), pool_size=4, connect_args={"timeout": patience}, **_EITHER
    )
    event.listen(engine.sync_engine, "connect", _prepare_sqlite)
    return engine


def _postgres_engine(url: URL, patience: float) -> AsyncEngine:
    # asyncpg reads the URL itself, so that libpq's options, such as sslmode, mean what they usually do.
    arguments = {
        "dsn": url.render_as_string(hide_password=False),
        "timeout": _CONNECT_SECONDS,
        "command_timeout": 2 * patience,  # for a server that has gone silent
        "server_settings": {"application_name": "freecell-bot", "lock_timeout": f"{patience * 1000:.0f}"},
    }
    return create_async_engine(
        "postgresql+asyncpg://", pool_size=POSTGRES_CONNECTIONS, connect_args=arguments, **_EITHER
    )


def is_outage(error: BaseException) -> bool:
    """Whether the database is held, full or out of reach, as opposed to being asked something wrong."""
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return True
    if isinstance(error, sqlite3.OperationalError | PoolTimeout | OSError):
        return True
    state = getattr(error, "sqlstate", None) or ""
    return state.startswith(_OUTAGES) or bool(error.__cause__ and is_outage(error.__cause__))


def is_deadlock(error: BaseException) -> bool:
    is_cause = error.__cause__ and is_deadlock(error.__cause__)
    return getattr(error, "sqlstate", None) == "40P01" or bool(is_cause)


def reason(error: BaseException) -> str:
    """The driver's own words, without SQLAlchemy's wrapping."""
    while isinstance(error.__cause__, Exception):
        error = error.__cause__
    return str(error).partition("\n")[0] or type(error).__name__


def _prepare_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in SQLITE_PRAGMAS:
        cursor.execute(pragma)
    cursor.close()
