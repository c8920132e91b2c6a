"""Each player's requests are served one after another."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import Refusal

MOST_WAITING = 10


class Turns:
    def __init__(self) -> None:
        self._locks: dict[int, asyncio.Lock] = {}
        self._waiting: Counter[int] = Counter()

    @asynccontextmanager
    async def of(self, player_id: int) -> AsyncIterator[None]:
        if self._waiting[player_id] >= MOST_WAITING:
            raise Refusal("I'm still busy with your earlier commands, so I skipped this one.")
        self._waiting[player_id] += 1
        try:
            async with self._locks.setdefault(player_id, asyncio.Lock()):
                yield
        finally:
            self._waiting[player_id] -= 1
            if not self._waiting[player_id]:
                del self._waiting[player_id], self._locks[player_id]
