"""Deals that can be won with fewer than four cells, so that dealing one needs no solver.

`benchmarks.stock` writes `stock.txt`. Each line holds a number of cells, a level and some deal numbers.
"""

import random
from functools import cache
from importlib.resources import files

from engine.board import ALL_CELLS, CELL_COUNTS
from engine.deals import random_deal
from engine.difficulty import Difficulty, deal_of
from engine.errors import Unreadable
from engine.phrase import say


def winnable_deal(cells: int, chance: random.Random, difficulty: Difficulty | None = None) -> int:
    """The number of a random deal among the first million that can be won with so many cells."""
    if cells not in CELL_COUNTS:
        raise Unreadable(say("A game has from 0 to 4 cells."))
    if cells == ALL_CELLS:
        return deal_of(difficulty, chance) if difficulty else random_deal(chance)
    return chance.choice(_stock()[cells, difficulty or chance.choice(list(Difficulty))])


@cache
def _stock() -> dict[tuple[int, Difficulty], list[int]]:
    stock: dict[tuple[int, Difficulty], list[int]] = {}
    for line in (files("engine") / "stock.txt").read_text().splitlines():
        cells, level, *numbers = line.split()
        stock.setdefault((int(cells), Difficulty(level)), []).extend(map(int, numbers))
    return stock
