"""A deal that several players are ranked on: a daily, a race's deal, or one of an event's."""

from datetime import datetime
from typing import NamedTuple

from engine.board import ALL_CELLS


class Challenge(NamedTuple):
    id: int
    deal: int  # secret until the close; the deal and par are 0 in a race's lobby
    par: int
    closes_at: datetime
    par_proved: bool | None = None  # whether par is the shortest win there is; None until that is tried
    cells: int = ALL_CELLS  # only a race can have fewer

    def is_open(self, now: datetime) -> bool:
        return now < self.closes_at
