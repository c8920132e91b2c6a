"""The notices that wait in the outbox, and how often each is tried."""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.model.notice import PROMISED, Notice
from bot.model.server import Shards
from bot.service.capacity.resources import Service
from bot.store import outbox

WAITS = [timedelta(seconds=seconds) for seconds in (5, 20, 60, 300, 900, 1800, 3600, 3600)]  # between tries
LONGEST_PROMISED_WAIT = timedelta(minutes=15)


class Notices(Service):
    async def due(self, shards: Shards, under_way: Collection[Notice], most: int) -> list[Notice]:
        """The most urgent first."""
        return await outbox.due(self._db, shards, under_way, self._clock(), most)

    async def note_doubt(self, notice: Notice, since: datetime | None) -> None:
        """It is noted before a try, because a kill would leave no time to say that it was made."""
        await outbox.note_doubt(self._db, notice, since)

    async def hurry(self, guild_id: int) -> None:
        await outbox.hurry(self._db, guild_id, self._clock())

    async def note_try(self, notice: Notice, least_wait: timedelta | None) -> None:
        """Without a `least_wait`, the notice is done with. What was promised is tried until it expires."""
        wait = WAITS[notice.tries] if notice.tries < len(WAITS) else None
        if notice.topic in PROMISED:
            wait = min(wait or LONGEST_PROMISED_WAIT, LONGEST_PROMISED_WAIT)
        if least_wait is None or wait is None:
            await outbox.finish(self._db, notice)
        else:
            await outbox.postpone(self._db, notice, self._clock() + max(wait, least_wait))
