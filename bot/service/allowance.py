"""How much of the solver's time each player may take."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from math import ceil

from cachetools import LRUCache

from bot.errors import Refusal
from bot.language import _, ngettext

# Each job puts its player in debt, and debts run off with the clock. So 90 fresh hints or 9 reviews can
# come at once, and after that a hint every 2 seconds or a review every 20.
HINT, LONG_JOB = timedelta(seconds=2), timedelta(seconds=20)
CREDIT = timedelta(minutes=3)


class Allowance:
    def __init__(self) -> None:
        self._paid_off_at: LRUCache[int, datetime] = LRUCache(10_000)
        self._served: set[int] = set()

    @contextmanager
    def spend(self, player_id: int, cost: timedelta, now: datetime) -> Iterator[None]:
        if player_id in self._served:
            raise Refusal(_("I'm still working on your last request."))
        paid_off_at = max(self._paid_off_at.get(player_id, now), now) + cost
        if (over := paid_off_at - now - CREDIT) > timedelta():
            raise Refusal(
                ngettext(
                    "That is the limit on hints, reviews, replays and imports. Try again in {n} second.",
                    "That is the limit on hints, reviews, replays and imports. Try again in {n} seconds.",
                    ceil(over.total_seconds()),
                )
            )
        self._paid_off_at[player_id] = paid_off_at
        self._served.add(player_id)
        try:
            yield
        finally:
            self._served.remove(player_id)
