"""The database as reports see it: they can ask, and have no way to write."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

from sqlalchemy import Row, Select

Query: TypeAlias = Select[*tuple[Any, ...]]


class Reader(Protocol):
    async def all(self, query: Query) -> Sequence[Row[*tuple[Any, ...]]]: ...

    async def first(self, query: Query) -> Row[*tuple[Any, ...]] | None: ...

    async def value(self, query: Query) -> Any: ...
