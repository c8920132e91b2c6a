import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import delete, select, text

from bot.store.db.connection import Database
from bot.store.db.tables import metadata

# Dumps of real databases. Never edit one: every later version must open them as they are.
FROZEN = Path(__file__).parents[1] / "store" / "frozen"


def thaw(name, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((FROZEN / name).read_text())
    return Database(f"sqlite:///{file}")


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


async def contents(db):
    return {table.name: set(map(tuple, await db.all(select(table)))) for table in metadata.sorted_tables}


async def emptied(db):
    if db.file:
        for table in reversed(metadata.sorted_tables):
            await db.write(delete(table))
        await db.write(text("DELETE FROM sqlite_sequence"))
    else:
        await db.write(text(f"TRUNCATE {', '.join(metadata.tables)} RESTART IDENTITY"))
