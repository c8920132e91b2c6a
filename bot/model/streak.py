"""A run of dailies won, and the freezes that bridge a missed date."""

from collections.abc import Iterable
from datetime import date, datetime
from itertools import count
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
    frozen: tuple[date, ...] = ()  # the missed dates that freezes have covered, the latest last
    just_earned: bool = False  # whether the last win earned a freeze

    @classmethod
    def of(cls, days_won: Iterable[date], now: datetime) -> "Streak":
        """The dates must rise. A date is missed only once it has closed."""
        first_open, streak, last = days.first_open(now), cls(), None
        for day in days_won:
            if last:
                streak = streak._missing(last, min(day, first_open))
                if streak.current and (gap := max(last + days.DAY, first_open)) < day:
                    streak = streak._replace(pending=streak.pending or gap)
            streak, last = streak._winning(day), day
        return streak._missing(last, first_open) if last else streak

    def freezes_spent_before(self, day: date) -> int:
        """On the dates just before that one."""
        return next(back for back in count() if day - (back + 1) * days.DAY not in self.frozen)

    def _missing(self, last_won: date, until: date) -> "Streak":
        """After the dates between those two."""
        missed = (until - last_won).days - 1
        if missed > self.freezes:
            return self._replace(current=0, freezes=0, frozen=(), just_earned=False)
        covered = tuple(days.between(last_won + days.DAY, until - days.DAY))
        return self._replace(freezes=self.freezes - len(covered), frozen=self.frozen + covered)

    def _winning(self, day: date) -> "Streak":
        current = self.current + 1
        earned = current % WINS_PER_FREEZE == 0 and self.freezes < MOST_FREEZES
        return self._replace(
            current=current,
            longest=max(self.longest, current),
            freezes=self.freezes + earned,
            safe_through=day + (self.freezes + earned) * days.DAY,
            just_earned=earned,
        )
