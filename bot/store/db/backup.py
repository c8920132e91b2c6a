"""Backups, and moving everything into another database."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from sqlalchemy import URL, Connection, Select, Table, insert, inspect, literal_column, select, text, tuple_
from sqlalchemy import table as any_table
from sqlalchemy.exc import StatementError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import HostError
from bot.store.db import backends, migrate
from bot.store.db.connection import Database, begun
from bot.store.db.files import make_private
from bot.store.db.prepared import AnyRow
from bot.store.db.tables import contests, events, games, metadata, shared_games
from bot.store.db.whole_files import copy_sqlite, written_whole

_BATCH = 2000
_NUMBERED = (games, contests, events, shared_games)


async def back_up(db: Database, file: Path) -> None:
    """Always a SQLite file, which the bot can run on and `transfer` can restore."""
    await asyncio.to_thread(_require_vacant, file)
    if db.file:
        require_file(db)
        await asyncio.to_thread(copy_sqlite, db.file, file)
    else:
        with written_whole(file) as unfinished:
            await _copy(db, Database(URL.create("sqlite", database=str(unfinished)).render_as_string()))


async def transfer(source: Database, target: Database) -> int:
    """All or nothing, and read back before it is committed. Returns the number of rows."""
    require_file(source)
    async with source.for_upkeep("read") as connection:
        outdated = await migrate.format_of(connection) not in (None, migrate.latest_format())
    if outdated:
        await migrate.migrate(source)
    if target.file:
        make_private(target.file)
    return await _copy(source, target)


async def _copy(source: Database, target: Database) -> int:
    async with source.for_upkeep("read") as old:
        await old.exec_driver_sql("BEGIN" if source.file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        if (found := await migrate.format_of(old)) is None:
            raise HostError(f"The database {source} is empty, so there is nothing to copy.")
        if found != migrate.latest_format():
            raise HostError(
                f"{source} has an older format. Copy it with pg_dump, or the version that wrote it."
            )
        async with target.for_upkeep("fill") as new, begun(new):
            if table := await new.run_sync(_table_with_data):
                raise HostError(f"{target} already holds data, in its table {table}. Nothing was copied.")
            await migrate.upgrade(target, new)
            rows = sum([await _copy_table(table, old, new) for table in metadata.sorted_tables])
            for numbered in _NUMBERED:
                await _set_last_id(new, numbered, await _last_id(old, numbered))
    return rows


async def _copy_table(table: Table, old: AsyncConnection, new: AsyncConnection) -> int:
    written = read_back = count = 0
    try:
        async for rows in _batches(old, table):
            await new.execute(insert(table), [row._asdict() for row in rows])
            written, count = written + _checksum(rows), count + len(rows)
    except (StatementError, TypeError, ValueError) as error:
        raise HostError(f"Nothing was copied. In the table {table}: {backends.reason(error)}") from error
    async for rows in _batches(new, table):
        read_back += _checksum(rows)
    if read_back != written:
        raise HostError(f"Nothing was copied: the table {table} did not read back as it was written.")
    return count


async def _batches(connection: AsyncConnection, table: Table) -> AsyncIterator[Sequence[AnyRow]]:
    key = list(table.primary_key)
    page = first = select(table).order_by(*key).limit(_BATCH)
    while rows := (await connection.execute(page)).all():
        yield rows
        last = tuple_(*(rows[-1]._mapping[column] for column in key), types=[column.type for column in key])
        page = first.where(tuple_(*key) > last)


def _checksum(rows: Sequence[AnyRow]) -> int:
    """A sum, because the two databases need not sort text alike."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)


async def _last_id(connection: AsyncConnection, table: Table) -> int:
    """The highest ever given out. Its row may be gone while a button still names it."""
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, 'id')::regclass)"
    return await connection.scalar(text(query), {"table": table.name}) or 0


async def _set_last_id(connection: AsyncConnection, table: Table, last: int) -> None:
    values = {"table": table.name, "last": last}
    if connection.dialect.name == "sqlite":
        await connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        await connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
    elif last:
        await connection.execute(text("SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"), values)


def _table_with_data(connection: Connection) -> str | None:
    for name in inspect(connection).get_table_names():
        one_row: Select[int] = select(literal_column("1")).select_from(any_table(name)).limit(1)
        if name != "alembic_version" and connection.scalar(one_row):
            return name
    return None


def require_file(db: Database) -> None:
    if db.file and not db.file.is_file():
        raise HostError(f"There is no database at {db.file}. Is DATABASE_URL the one that the bot runs with?")


def _require_vacant(file: Path) -> None:
    try:
        if file.exists() and (not file.is_file() or file.stat().st_size):
            raise HostError(f"{file} already exists, and a backup overwrites nothing. Choose another name.")
    except OSError as error:
        raise HostError(f"Can't write {file}: {error.strerror}") from None
