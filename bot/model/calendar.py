"""A month of one player's dailies, by how each went."""

from datetime import date, datetime
from typing import Literal, NamedTuple, TypeAlias

from bot.model import days

# A daily is "open" if the player has not begun it, and still can.
Mark: TypeAlias = Literal["clean", "won", "hinted", "playing", "open", "frozen", "unfinished", "missed"]


class Daily(NamedTuple):
    mark: Mark
    over_par: int | None = None  # of a win


class Month(NamedTuple):
    first: date
    last: date
    today: date
    dailies: dict[date, Daily]  # in rising order, without the dates that had none
    has_earlier: bool

    @property
    def has_later(self) -> bool:
        return self.last < self.today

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
