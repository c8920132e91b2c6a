"""Each player's requests are served one after another."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import datetime

from bot.language import refused
from bot.model.player import Asker

MOST_WAITING = 10  # of one player's requests


class Queues:
    def __init__(self) -> None:
        self._locks: dict[int, asyncio.Lock] = {}
        self._arrivals: dict[int, list[datetime]] = {}

    @asynccontextmanager
    async def of(self, asker: Asker) -> AsyncIterator[None]:
        arrivals = self._arrivals.setdefault(asker.id, [])
        if len(arrivals) >= MOST_WAITING:
            raise refused("I'm still busy with your earlier commands, so I skipped this one.")
        arrivals.append(asker.now)
        try:
            async with self._locks.setdefault(asker.id, asyncio.Lock()):
                yield
        finally:
            arrivals.remove(asker.now)
            if not arrivals:
                del self._arrivals[asker.id], self._locks[asker.id]

    def holds_any_from_before(self, moment: datetime, player_ids: Iterable[int] | None = None) -> bool:
        """Whether a request from before then is still unanswered, of these players or of any."""
        players = self._arrivals if player_ids is None else player_ids
        return any(arrival <= moment for one in players for arrival in self._arrivals.get(one, ()))
