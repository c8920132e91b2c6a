"""A deal that several players are ranked on: a daily, or that of a race, an event or a challenge."""

from datetime import datetime, timedelta
from typing import NamedTuple

from engine.deals import Deal


class Contest(NamedTuple):
    id: int
    deal: Deal  # secret until the close; its number and par are 0 until it is dealt
    par: int
    closes_at: datetime
    par_proved: bool | None  # whether par is the shortest win there is; None until that is tried

    def is_open(self, now: datetime) -> bool:
        return now < self.closes_at

    def is_too_late(self, finished_at: datetime | None) -> bool:
        return finished_at is not None and finished_at > self.closes_at

    def just_too_late(self, now: datetime) -> datetime:
        """The time to give a win that was sent before the close, but arrived after the places were final."""
        return max(now, self.closes_at + timedelta(milliseconds=1))
