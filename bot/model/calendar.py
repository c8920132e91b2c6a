"""A month of one player's dailies, by how each went."""

from bisect import bisect_right
from calendar import monthrange
from datetime import date, datetime
from typing import Literal, NamedTuple, TypeAlias

from bot.model import days
from bot.model.days import DAY
from bot.model.streak import History

# A daily is "open" if the player has not begun it, and still can.
Mark: TypeAlias = Literal["clean", "won", "hinted", "playing", "open", "frozen", "unfinished", "missed"]


class Daily(NamedTuple):
    mark: Mark
    over_par: int | None = None  # of a win


class Month(NamedTuple):
    first: date
    today: date
    dailies: dict[date, Daily]  # in rising order, without the dates that had none
    has_earlier: bool

    @property
    def has_later(self) -> bool:
        return end_of(self.first) < self.today

    @property
    def is_untried(self) -> bool:
        return all(daily.mark in ("open", "missed") for daily in self.dailies.values())

    def to_catch_up(self, now: datetime) -> list[date]:
        """The earlier dailies that were not finished and can be played: ranked, or closed and for fun."""
        return [
            day
            for day, (mark, _) in self.dailies.items()
            if day < self.today
            and mark not in ("clean", "won", "hinted")
            and (mark in ("open", "playing") or days.closing(day) <= now)
        ]


def end_of(month: date) -> date:
    return month.replace(day=monthrange(month.year, month.month)[1])


def frozen_in(month: date, history: History, now: datetime) -> set[date]:
    """The dates that freezes covered in the streaks that touch the month that begins on that date.

    A streak forgets them when it ends, so each is looked at as it stood at a finish.
    """
    frozen, finished = set(history.streak(now).frozen), history.finished
    index = min(bisect_right(finished, end_of(month)), len(finished) - 1)
    while index >= 0 and (day := finished[index]) > month:
        streak = history.through(day).streak(min(now, days.closing(day - DAY)))
        frozen.update(streak.frozen)
        index -= streak.current
    return frozen
