"""What all processes of one installation must agree on, because Discord rations it."""

import asyncio
from datetime import timedelta

from bot.service.capacity.resources import Service
from bot.store import installation

LOGIN_GAP = timedelta(seconds=5.5)


class Installation(Service):
    async def registered_commands(self) -> str | None:
        """Their fingerprint."""
        return await installation.recall(self._db, "commands")

    async def note_registered_commands(self, fingerprint: str) -> None:
        await installation.remember(self._db, "commands", fingerprint)

    async def wait_to_log_in(self, lane: int, shards: int) -> None:
        """Discord lets one shard of each lane log in at a time."""
        now = self._clock()
        turn = await installation.reserve(self._db, f"last login {lane}", now, LOGIN_GAP, shards * LOGIN_GAP)
        await asyncio.sleep((turn - now).total_seconds())
