"""Writes engine/lost_deals.txt: for each of the first deals, how many cells are proved too few."""

import textwrap
from pathlib import Path

from tqdm import tqdm

from engine import lost_deals
from engine.board import CELL_COUNTS
from engine.deals import deal
from engine.solver.answers import Effort, Verdict
from engine.solver.solve import solve


def cells_not_ruled_out(number: int) -> int:
    """From four cells down, since a win is found quickly and one proof covers every smaller number."""
    for cells in reversed(CELL_COUNTS):
        if solve(deal(number, cells), Effort.QUICK).verdict is Verdict.LOST:
            return cells + 1
    return 0


if __name__ == "__main__":
    digits = "".join(str(cells_not_ruled_out(number)) for number in tqdm(lost_deals.LISTED))
    Path(lost_deals.__file__).with_suffix(".txt").write_text(textwrap.fill(digits, 100) + "\n")
