"""Connections and transactions."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeAlias

import aiosqlite
from cachetools import LRUCache
from sqlalchemy import URL, CursorResult, Executable, Row, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, InterfaceError, OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.errors import HostError, Refusal
from bot.store.prepared import Prepared
from engine.game import Game

log = logging.getLogger(__name__)

AnyRow: TypeAlias = Row[*tuple[Any, ...]]
Values: TypeAlias = Mapping[str, Any]

PATIENCE = 8  # seconds to wait for a database that another program holds
_REMEMBERED_MOVES = 60_000
# With a write-ahead log, NORMAL survives any crash of ours; a power cut can cost the last moves.
_PRAGMAS = ("PRAGMA synchronous = NORMAL", "PRAGMA foreign_keys = ON")


class Unavailable(Refusal):
    """The database is held, full or out of reach. `__cause__` says which."""

    def __init__(self) -> None:
        super().__init__("I can't reach my records just now. Your game is safe: try again in a moment.")


class Database:
    def __init__(self, url: str, patience: float = PATIENCE) -> None:
        self.url = _with_driver(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self._patience = patience
        # Autocommit spares the common case, one statement, its BEGIN, COMMIT and ROLLBACK.
        self.engine = create_async_engine(
            self.url,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            hide_parameters=True,
            pool_size=4,
            max_overflow=0,
            connect_args={"timeout": patience},
        )
        event.listen(self.engine.sync_engine, "connect", _prepare_sqlite)
        # SQLite has one writer. Queueing here is fair and cheap; its own waiting is neither.
        self._writers = asyncio.Semaphore(1)
        self._direct: dict[bool, aiosqlite.Connection] = {}  # by whether it writes
        self._opening = asyncio.Lock()
        # Games by id, with their version, so that a move need not replay the log.
        self.replayed: LRUCache[int, tuple[int, Game]] = LRUCache(
            _REMEMBERED_MOVES, getsizeof=lambda entry: 20 + len(entry[1].steps)
        )

    def __str__(self) -> str:
        return str(self.file or self.url.render_as_string(hide_password=True))

    async def all(self, query: Executable, values: Values | None = None) -> Sequence[AnyRow]:
        async with self.connect() as connection:
            return (await connection.execute(query, values)).all()

    async def first(self, query: Executable, values: Values | None = None) -> AnyRow | None:
        return next(iter(await self.all(query, values)), None)

    async def write(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[Any]:
        """One statement, which is its own transaction."""
        async with self._turn_to_write(), self.connect() as connection:
            return await connection.execute(statement, values)

    async def run(self, prepared: Prepared, values: Values) -> AnyRow | None:
        """The first row that a prepared statement selects or returns."""
        writes = prepared.statement.is_dml
        async with self._turn_to_write() if writes else nullcontext():
            if not self.file:
                return await self.first(prepared.statement, values)
            with _reachable():
                connection = self._direct.get(writes) or await self._open_direct(self.file, writes)
                row: AnyRow | None = await prepared.run(connection, values)
                return row

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._turn_to_write(), self.connect() as connection, begun(connection):
            yield connection

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that offers ON CONFLICT."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    async def close(self) -> None:
        while self._direct:
            await self._direct.popitem()[1].close()
        await self.engine.dispose()

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        with _reachable():
            async with self.engine.connect() as connection:
                yield connection

    async def _open_direct(self, file: Path, writes: bool) -> aiosqlite.Connection:
        async with self._opening:
            if writes not in self._direct:
                connection = await aiosqlite.connect(file, isolation_level=None, timeout=self._patience)
                self._direct[writes] = connection
                for pragma in _PRAGMAS:
                    await connection.execute_fetchall(pragma)
            return self._direct[writes]

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._patience):
                await self._writers.acquire()
        except TimeoutError as error:
            raise Unavailable from error
        try:
            yield
        finally:
            self._writers.release()


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError, PoolTimeout, sqlite3.OperationalError, OSError) as error:
        log.warning("The database is unavailable: %s", getattr(error, "orig", error))
        raise Unavailable from error


@asynccontextmanager
async def begun(connection: AsyncConnection) -> AsyncIterator[None]:
    # After a plain BEGIN, SQLite fails a read that turns into a write, however long the timeout.
    await connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.dialect.name == "sqlite" else "BEGIN")
    try:
        yield
        await connection.exec_driver_sql("COMMIT")
    except BaseException:
        with suppress(SQLAlchemyError):  # a full disk or a lost connection has rolled back already
            await connection.exec_driver_sql("ROLLBACK")
        raise


def _with_driver(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise HostError("DATABASE_URL is not a URL. It looks like sqlite:///games.db") from None
    if url.get_backend_name() != "sqlite":
        raise HostError("DATABASE_URL must begin with sqlite:///")
    if url.database in (None, "", ":memory:"):
        raise HostError("DATABASE_URL names no file. It looks like sqlite:///games.db")
    return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database or "").expanduser()))


def _prepare_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(pragma)
    cursor.close()
