"""Picking a deal that can be won, with no solver. With fewer than four cells it comes from a stock.

`benchmarks.stock` writes `stock.txt`. Each line holds a number of cells, a level and some deal numbers.
"""

import random
from functools import cache
from importlib.resources import files

from engine.board import ALL_CELLS, CELL_COUNTS
from engine.deals import MILLION, UNWINNABLE, Deal
from engine.difficulty import TRIES, Difficulty, known_ease
from engine.errors import unreadable


def winnable_deal(cells: int, chance: random.Random, difficulty: Difficulty | None) -> Deal:
    """A random one among the first million."""
    if cells not in CELL_COUNTS:
        raise unreadable("A game has from 0 to 4 cells.")
    if cells < ALL_CELLS:
        return Deal(chance.choice(_stock()[cells, difficulty or chance.choice(list(Difficulty))]), cells)
    while True:
        number = chance.randint(1, len(known_ease()) if difficulty else MILLION)
        fits = not difficulty or Difficulty.of(known_ease()[number - 1]) is difficulty
        if fits and number not in UNWINNABLE:
            return Deal(number, cells)


def easiest_deal(chance: random.Random) -> Deal:
    """A random one that the fallible player wins every time."""
    easiest = [number for number, ease in enumerate(known_ease(), 1) if ease == TRIES]
    return Deal(chance.choice(easiest), ALL_CELLS)


@cache
def _stock() -> dict[tuple[int, Difficulty], list[int]]:
    stock: dict[tuple[int, Difficulty], list[int]] = {}
    for line in (files("engine") / "stock.txt").read_text().splitlines():
        cells, level, *numbers = line.split()
        stock.setdefault((int(cells), Difficulty(level)), []).extend(map(int, numbers))
    return stock
