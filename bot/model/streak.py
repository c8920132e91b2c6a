"""A run of dailies with all cards home, and the freezes that bridge a missed date."""

from collections.abc import Iterator, Sequence, Set
from datetime import date, datetime, timedelta
from itertools import count, islice, takewhile
from typing import NamedTuple

from bot.model import days
from bot.model.days import DAY

DAYS_PER_FREEZE, MOST_FREEZES = 7, 2


class SettledStreak(NamedTuple):
    """A server's streak, as it stood on a date that is not looked at again."""

    day: date = date.min
    length: int = 0


class Streak(NamedTuple):
    current: int = 0
    longest: int = 0
    freezes: int = 0
    safe_through: date | None = None  # it ends if the date after this closes unfinished
    pending: date | None = None  # a date before the latest try that is missing, but can still be finished
    frozen: tuple[date, ...] = ()  # the missed dates that freezes have covered, the latest last
    just_earned: bool = False  # whether the last finish earned a freeze
    frozen_earlier: tuple[date, ...] = ()  # in streaks that have ended


class DailyTry(NamedTuple):
    """One that is over."""

    day: date
    points: int | None  # None if it was resigned, too quick or too late
    milliseconds: int | None  # of a win


class History(NamedTuple):
    """All that a player's streak follows from."""

    finished: Sequence[date]  # in rising order
    failed: Set[date] = frozenset()  # whose one try ended without points
    outages: Set[date] = frozenset()

    @classmethod
    def of(cls, tries: Sequence[DailyTry], outages: Set[date]) -> "History":
        return cls(
            [one.day for one in tries if one.points], {one.day for one in tries if not one.points}, outages
        )

    def through(self, last: date) -> "History":
        finished, failed = ([day for day in dates if day <= last] for dates in (self.finished, self.failed))
        return History(finished, set(failed), self.outages)

    def streak(self, now: datetime) -> Streak:
        """A date is missed once it can no longer be finished, and never if the bot was off."""
        first_open, streak = days.first_open(now), Streak()
        end = max([first_open, *(day + DAY for day in self.failed)])
        for day, following in zip(self.finished, [*self.finished[1:], end], strict=False):
            streak = self._after_a_gap(self._after_a_finish(streak, day), day, following, first_open)
        return streak

    def freezes_spent_before(self, day: date, now: datetime) -> int:
        """On the dates just before that one, in the streak that goes on."""
        return len(list(takewhile(self.streak(now).frozen.__contains__, self._playable(day, -DAY))))

    def _after_a_finish(self, streak: Streak, day: date) -> Streak:
        current = streak.current + 1
        earned = current % DAYS_PER_FREEZE == 0 and streak.freezes < MOST_FREEZES
        uncovered = next(islice(self._playable(day, DAY), streak.freezes + earned, None))
        return streak._replace(
            current=current,
            longest=max(streak.longest, current),
            freezes=streak.freezes + earned,
            safe_through=uncovered - DAY,
            just_earned=earned,
        )

    def _after_a_gap(self, streak: Streak, last: date, until: date, first_open: date) -> Streak:
        """The gap is the dates between `last` and `until`."""
        missed: tuple[date, ...] = ()
        pending, next_earns_a_freeze = streak.pending, (streak.current + 1) % DAYS_PER_FREEZE == 0
        for day in takewhile(until.__gt__, self._playable(last, DAY)):
            if day >= first_open and day not in self.failed:
                pending = pending or day
            elif len(missed := (*missed, day)) > streak.freezes + bool(pending and next_earns_a_freeze):
                # A date that has closed ends it no sooner than `safe_through` says, which an outage needs.
                safe_through = streak.safe_through if day < first_open else None
                frozen = streak.frozen_earlier + streak.frozen
                return Streak(0, streak.longest, safe_through=safe_through, frozen_earlier=frozen)
        covered = missed[: streak.freezes]  # one more waits for the freeze that the pending date would earn
        return streak._replace(
            freezes=streak.freezes - len(covered), frozen=streak.frozen + covered, pending=pending
        )

    def _playable(self, start: date, step: timedelta) -> Iterator[date]:
        """The dates beyond `start` on which the bot was on."""
        return (day for steps in count(1) if (day := start + steps * step) not in self.outages)
