"""Connections and transactions.

On PostgreSQL a transaction takes its locks in this order, so that no two wait for each other: `races.LOCK`,
a server's row, a player's row, whatever belongs to those, and last the outbox's rows, sorted.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeAlias, TypeVar

from sqlalchemy import ColumnElement, CursorResult, Executable, Insert, Table, delete, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Deadlock, HostError, Refusal, Unavailable
from bot.store.db import backends
from bot.store.db.prepared import AnyRow, Prepared, Values
from bot.store.db.writer import Write, Writer

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Run: TypeAlias = Callable[[Prepared, Values], Awaitable[AnyRow | None]]

# After a commit its writers all draw their boards in one go. In a rush, even ten made other answers late.
MOST_WRITES_TOGETHER = 4
PATIENCE = 8  # seconds to wait for a database that another program holds
UPKEEP_PATIENCE = 300  # for migrations and copies, where no player is waiting
_READER_PATIENCE = 0.1  # for a read on the event loop, where all players wait with it
_TRIES = 4  # of a transaction that meets a deadlock


_is_background = ContextVar("is_background", default=False)


@contextmanager
def in_the_background() -> Iterator[None]:
    """The writes made within, also by tasks begun within, give way to players'."""
    before = _is_background.set(True)
    try:
        yield
    finally:
        _is_background.reset(before)


def retried(work: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """For every function that opens a transaction: after a deadlock it runs again from its start."""

    @wraps(work)
    async def again_if_need_be(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(_TRIES - 1):
            with suppress(Deadlock):
                return await work(*args, **kwargs)
        return await work(*args, **kwargs)

    return again_if_need_be


class Database:
    def __init__(self, url: str, patience: float = PATIENCE, *, name: str = "DATABASE_URL") -> None:
        self.url = backends.read_url(url, name)
        self.file = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        self._patience = patience
        self.engine = backends.make_engine(self.url, patience)
        # SQLite has one writer. Queueing here is fair and cheap; its own waiting is neither.
        # On PostgreSQL, writers leave half of the connections to readers.
        self._writers = asyncio.Semaphore(1 if self.file else backends.POSTGRES_CONNECTIONS // 2)
        # Background writers queue here first, so that however many they are, few stand before a player.
        self._background = asyncio.Semaphore(1 if self.file else 2)
        self._waiting_for_a_turn = 0
        self._failed_writes = 0
        # For prepared statements on SQLite, each opened when first needed.
        self._direct_writer: Writer | None = None
        self._direct_reader: sqlite3.Connection | None = None
        self._batches: list[list[Write]] = []  # of single writes; each batch waits for one turn
        self._commits: set[asyncio.Task[None]] = set()

    @property
    def waiting_writers(self) -> int:
        return self._waiting_for_a_turn + sum(len(batch) - 1 for batch in self._batches)

    def __str__(self) -> str:
        return str(self.file or self.url.set(query={}).render_as_string(hide_password=True))

    @asynccontextmanager
    async def for_upkeep(self, doing: str) -> AsyncIterator[AsyncConnection]:
        """A patient connection of its own, whose every failure is one line for the host."""
        engine = backends.make_engine(self.url, UPKEEP_PATIENCE)
        try:
            async with engine.connect() as connection:
                yield connection
        except HostError:
            raise
        except Exception as error:  # the drivers have no common base, and a bad URL raises ValueError
            raise HostError(f"Can't {doing} the database {self}: {backends.reason(error)}") from error
        finally:
            await engine.dispose()

    async def all(self, query: Executable, values: Values | None = None) -> Sequence[AnyRow]:
        async with self.connect() as connection:
            return (await connection.execute(query, values)).all()

    async def first(self, query: Executable, values: Values | None = None) -> AnyRow | None:
        return next(iter(await self.all(query, values)), None)

    async def value(self, query: Executable) -> Any:
        """For a query that always gives one row with one column, such as a count."""
        return (await self.all(query))[0][0]

    @retried
    async def write(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[Any]:
        """One statement, which is its own transaction."""
        async with self.turn_to_write(), self.connect() as connection:
            return await connection.execute(statement, values)

    async def run(self, prepared: Prepared, values: Values) -> AnyRow | None:
        """The first row that a prepared statement selects or returns."""
        if not self.file:
            return await self._run_on_postgres(prepared, values)
        if not prepared.statement.is_dml:
            with _reachable():
                return prepared.run(self._reader(self.file), values)
        async with self._giving_way():
            return await self._join_a_batch(self._writer(self.file), prepared, values)

    @asynccontextmanager
    async def prepared_transaction(self) -> AsyncIterator[Run]:
        """A transaction for prepared statements alone. It yields the function that runs them."""
        if not self.file:
            async with self.transaction() as connection:
                yield partial(run_on, connection)
            return
        async with self.turn_to_write():
            with _reachable():
                writer = self._writer(self.file)
                async with writer.transaction():
                    yield writer.run

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self.turn_to_write(), self.connect() as connection, begun(connection):
            yield connection

    async def lock(self, connection: AsyncConnection, name: bytes) -> None:
        """Until the transaction ends, others that ask for this name wait. SQLite has one writer anyway."""
        if not self.file:
            await connection.execute(select(func.pg_advisory_xact_lock(int.from_bytes(name))))

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that offers ON CONFLICT."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    def upsert(self, table: Table, **row: object) -> Insert:
        """An INSERT that overwrites these columns of the row with the same key."""
        adding = self.insert(table).values(row)
        return adding.on_conflict_do_update(index_elements=table.primary_key, set_=row)

    async def delete_any(self, table: Table, which: ColumnElement[bool]) -> None:
        """It looks first, so that an idle bot need not write."""
        if await self.first(select(*table.primary_key).where(which).limit(1)):
            await self.write(delete(table).where(which))

    async def close(self) -> None:
        await asyncio.gather(*self._commits)
        writer, reader = self._direct_writer, self._direct_reader
        self._direct_writer = self._direct_reader = None
        if reader:
            reader.close()
        if writer:
            await writer.close()
        await self.engine.dispose()

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        with _reachable():
            async with self.engine.connect() as connection:
                yield connection

    @retried
    async def _run_on_postgres(self, prepared: Prepared, values: Values) -> AnyRow | None:
        turn = self.turn_to_write() if prepared.statement.is_dml else nullcontext()
        async with turn, self.connect() as connection:
            return await run_on(connection, prepared, values)

    def _join_a_batch(self, writer: Writer, prepared: Prepared, values: Values) -> Awaitable[AnyRow | None]:
        if not self._batches or len(self._batches[-1]) == MOST_WRITES_TOGETHER:
            batch: list[Write] = []
            self._batches.append(batch)
            commit = asyncio.create_task(self._commit_batch(writer, batch))
            self._commits.add(commit)
            commit.add_done_callback(self._commits.discard)
        self._batches[-1].append(write := Write(prepared, values, asyncio.get_running_loop().create_future()))
        return write.result

    async def _commit_batch(self, writer: Writer, writes: list[Write]) -> None:
        """More writes can join until it gets its turn."""
        try:
            async with self._in_the_queue():
                self._batches.remove(writes)
                with _reachable():
                    await writer.commit_together([one for one in writes if not one.result.cancelled()])
        except Exception as error:
            if writes in self._batches:  # turned away while waiting
                self._batches.remove(writes)
            for write in writes:
                write.settle(error)

    def _writer(self, file: Path) -> Writer:
        if not self._direct_writer:
            self._direct_writer = Writer(file, self._patience)
        return self._direct_writer

    def _reader(self, file: Path) -> sqlite3.Connection:
        """It reads on the event loop: in WAL mode no writer holds up a read, and a thread would cost more."""
        if not self._direct_reader:
            self._direct_reader = sqlite3.connect(file, isolation_level=None, timeout=_READER_PATIENCE)
        return self._direct_reader

    @asynccontextmanager
    async def turn_to_write(self) -> AsyncIterator[None]:
        async with self._giving_way(), self._in_the_queue():
            yield

    def _giving_way(self) -> AbstractAsyncContextManager[None]:
        return self._background if _is_background.get() else nullcontext()

    @asynccontextmanager
    async def _in_the_queue(self) -> AsyncIterator[None]:
        """A long queue is no fault. But when a write ahead fails, the rest give up rather than each wait."""
        failed_before = self._failed_writes
        self._waiting_for_a_turn += 1
        try:
            await self._writers.acquire()
        finally:
            self._waiting_for_a_turn -= 1
        try:
            if self._failed_writes != failed_before:
                raise Unavailable
            yield
        except Unavailable as error:
            self._failed_writes += bool(error.__cause__) and not isinstance(error, Deadlock)
            raise
        finally:
            self._writers.release()


async def run_on(connection: AsyncConnection, prepared: Prepared, values: Values) -> AnyRow | None:
    result = await connection.execute(prepared.statement, values)
    return result.first() if result.returns_rows else None


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, Refusal) or not backends.is_outage(error):
            raise
        if backends.is_deadlock(error):
            log.warning("The database has undone a transaction to end a deadlock")
            raise Deadlock from error
        log.warning("The database is unavailable: %s", backends.reason(error))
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
