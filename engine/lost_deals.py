"""The deals that are known to be lost with fewer cells, so that a board can say so without a solver.

`benchmarks.lost_deals` writes `lost_deals.txt`. It has a digit for each deal: any fewer cells than that are
proved too few.
"""

from functools import cache
from importlib.resources import files
from itertools import filterfalse

from engine.board import ALL_CELLS
from engine.deals import MILLION, UNWINNABLE, Deal

LISTED = range(1, 32_001)


def is_known_lost(deal: Deal) -> bool:
    number, cells = deal
    return number in UNWINNABLE or (number in LISTED and cells < int(_digits()[LISTED.index(number)]))


def next_winnable(deal: Deal) -> Deal | None:
    """The first later number that is not lost with those cells. None if only a solver could find it."""
    last = MILLION if deal.cells == ALL_CELLS else LISTED[-1]
    later = (Deal(number, deal.cells) for number in range(deal.number + 1, last + 1))
    return next(filterfalse(is_known_lost, later), None)


@cache
def _digits() -> str:
    return "".join((files("engine") / "lost_deals.txt").read_text().split())
