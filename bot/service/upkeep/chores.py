"""What the scheduler writes to the store on nobody's request."""

import asyncio
from datetime import date, datetime, timedelta

from bot.model.server import Shards
from bot.service.capacity.resources import Resources, Service
from bot.store import clocks, news, outages, reminders, secret_deals, servers, spent_tries, standings, titles
from bot.store.db import files

_LEAST_STEP = timedelta(seconds=10)  # of the clock; a smaller one is not worth a write to every open game


class Chores(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._zero = self._stopwatch_zero()
        self._noted_on: date | None = None

    async def queue_posts(self, shards: Shards) -> bool:
        """Queue daily posts that are due. False if there were none."""
        return await servers.queue_due_posts(self._db, shards, self._clock())

    async def spread_news(self) -> bool:
        """Queue an edit of the posts and event notices that have news. False if none had any."""
        return await news.spread(self._db, self._clock())

    async def index_secret_deals(self) -> None:
        while await secret_deals.renew_index(self._db, self._clock()):
            pass

    async def note_on(self) -> None:
        """The bot is on, so the open dailies can be played."""
        if (now := self._clock()).date() != self._noted_on:
            await outages.note_on(self._db, now)
            self._noted_on = now.date()

    async def follow_the_clock(self) -> None:
        """Only a step back can be told, since the stopwatch stands still while the host sleeps."""
        zero = self._stopwatch_zero()
        if (step := self._zero - zero) >= _LEAST_STEP:
            await clocks.set_back(self._db, step)
        self._zero = zero

    async def remove_old_copies(self) -> None:
        if self._db.file:
            await asyncio.to_thread(files.remove_old_copies, self._db.file, self._clock())

    async def after_a_close(self) -> None:
        for chore in (
            spent_tries.forget_closed,
            reminders.forget_closed,
            titles.award_closed,
            standings.recount_streaks,
            news.follow_a_close,
        ):
            await chore(self._db, self._clock())

    def _stopwatch_zero(self) -> datetime:
        """By the clock. It moves only when the clock is set."""
        return self._clock() - timedelta(seconds=self._stopwatch())
