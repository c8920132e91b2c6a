"""The deals that are known to be lost with fewer cells, so that a board can say so without a solver.

`benchmarks.lost_deals` writes `lost_deals.txt`. It has a digit for each deal: any fewer cells than that are
proved too few.
"""

from functools import cache
from importlib.resources import files

from engine.deals import UNWINNABLE, Deal

LISTED = range(1, 32_001)


def is_known_lost(deal: Deal) -> bool:
    number, cells = deal
    return number in UNWINNABLE or (number in LISTED and cells < int(_digits()[LISTED.index(number)]))


@cache
def _digits() -> str:
    return "".join((files("engine") / "lost_deals.txt").read_text().split())
