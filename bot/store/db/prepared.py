"""A short cut to SQLite for the statements of a move and of opening the daily, which come in crowds.

Through SQLAlchemy's adapter a statement visits aiosqlite's thread up to four times. Here SQLAlchemy
still writes the SQL and converts the values, and the writes that wait together share one visit.
A read takes none, so a prepared read must be a look-up by key. docs/performance.md has the gain.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, cast

from sqlalchemy import Insert, Row, Select, Table, Update, bindparam
from sqlalchemy.dialects import postgresql, sqlite

AnyRow: TypeAlias = Row[*tuple[Any, ...]]
Values: TypeAlias = Mapping[str, Any]
Statement: TypeAlias = Select[*tuple[Any, ...]] | Insert | Update

_DIALECT = sqlite.dialect(paramstyle="named")


class Prepared:
    def __init__(self, statement: Statement, for_postgres: Statement | None = None) -> None:
        self.statement = statement if for_postgres is None else for_postgres
        compiled = statement.compile(dialect=_DIALECT)
        self._sql = str(compiled)
        self._constants = dict(compiled.params)
        self._writers = {
            name: writer
            for bind, name in compiled.bind_names.items()
            if (writer := bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT))
        }
        columns = statement.exported_columns
        self._readers = [
            column.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None) for column in columns
        ]
        self._row: Any = namedtuple("_row", [str(column.key) for column in columns])  # type: ignore[misc]

    def run(self, connection: sqlite3.Connection, values: Values) -> AnyRow | None:
        """The first row, or None."""
        return self._first(connection.execute(self._sql, self._bound(values)).fetchall())

    def _bound(self, values: Values) -> dict[str, Any]:
        written = {name: write(values[name]) for name, write in self._writers.items() if name in values}
        return {**self._constants, **values, **written}

    def _first(self, rows: Iterable[Any]) -> AnyRow | None:
        for row in rows:
            read_row = [
                read(value) if read else value for read, value in zip(self._readers, row, strict=True)
            ]
            return cast(AnyRow, self._row._make(read_row))  # it has a Row's attributes and order
        return None


def upsert(
    table: Table, *columns: str, rows: Select[*tuple[Any, ...]] | None = None, update: Sequence[str] = ()
) -> Prepared:
    """Insert these columns, or whole `rows`. If one is there, change only those in `update`."""
    statements = []
    for insert in (sqlite.insert(table), postgresql.insert(table)):
        if rows is None:
            insert = insert.values({name: bindparam(name) for name in columns})
        else:
            insert = insert.from_select(list(table.c), rows)
        changes = {name: insert.excluded[name] for name in update}
        key = table.primary_key
        statements.append(
            insert.on_conflict_do_update(index_elements=key, set_=changes)
            if changes
            else insert.on_conflict_do_nothing()
        )
    return Prepared(*statements)
