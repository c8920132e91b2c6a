"""A player's settings and language, and the data that is kept about them."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.errors import Unavailable
from bot.language import Language, language_for
from bot.model.player import Asker, Preferences
from bot.service.capacity.resources import Resources, Service
from bot.store import players, privacy
from bot.store.db.scrub import Scrubber

LOCALE_SECONDS = 120  # after which the stored locale counts again, since another process may have renewed it


class Viewer(NamedTuple):
    preferences: Preferences
    language: Language | None  # None if nothing is known of it
    seat: int | None  # the channel in which their commands mean its shared game


class Accounts(Service):
    def __init__(self, resources: Resources, scrubber: Scrubber) -> None:
        super().__init__(resources)
        self._scrubber = scrubber
        self.prefer = partial(players.prefer, self._db)
        self.claim_one_tap_tip = partial(players.claim_one_tap_tip, self._db)
        self._erasing = asyncio.Lock()  # an upgrade's copy takes one writer at a time
        # A DM does not tell its sender's locale, and only playing stores it.
        self._locales: TTLCache[int, str] = TTLCache(20_000, LOCALE_SECONDS, lambda: time.monotonic())

    async def viewer(self, player_id: int, locale: str | None = None) -> Viewer:
        """Read afresh each time, so that `Private boards` holds at once in every process."""
        preferences, stored_locale, seat = await players.profile(self._db, player_id)
        if locale:
            self._locales[player_id] = locale
        code = preferences.language or locale or self._locales.get(player_id) or stored_locale
        return Viewer(preferences, language_for(code) if code else None, seat)

    async def erase(self, asker: Asker) -> None:
        async with self._erasing:
            await privacy.erase(self._db, asker.id, asker.now)
        self._locales.pop(asker.id, None)
        with suppress(Unavailable):  # the deletion stands, and the scheduler does the scrub
            await self._scrubber.scrub()
