"""A lock for each player or channel, which is kept only while someone holds it or waits for it."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def of(self, owner_id: int) -> asyncio.Lock:
        return self._in_use.setdefault(owner_id, asyncio.Lock())
