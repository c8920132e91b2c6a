"""A run of dailies won, and the freezes that bridge a missed date."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from bot.model import days

WINS_PER_FREEZE, MOST_FREEZES = 7, 2


class SettledStreak(NamedTuple):
    """A server's streak, as it stood on a date that is not looked at again."""

    day: date = date.min
    length: int = 0


class Streak(NamedTuple):
    current: int = 0
    longest: int = 0
    freezes: int = 0
    safe_through: date | None = None  # it ends if the date after this closes without a win
    pending: date | None = None  # a date before the last win that is missing, but can still be won

    @classmethod
    def of(cls, days_won: Iterable[date], now: datetime) -> "Streak":
        """The dates must rise. A date is missed only once it has closed."""
        first_open = days.first_open(now)
        current = longest = freezes = 0
        last = pending = None
        for day in days_won:
            if last:
                missed = max((min(day, first_open) - last).days - 1, 0)
                current, freezes = (current, freezes - missed) if missed <= freezes else (0, 0)
                if current and (gap := max(last + days.DAY, first_open)) < day:
                    pending = pending or gap
            current += 1
            freezes = min(freezes + (current % WINS_PER_FREEZE == 0), MOST_FREEZES)
            longest, last = max(longest, current), day
        if last is None:
            return cls()
        left = freezes - max((first_open - last).days - 1, 0)
        return cls(current if left >= 0 else 0, longest, max(left, 0), last + freezes * days.DAY, pending)
