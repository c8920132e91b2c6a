"""The evidence for the difficulty measure. With --write, it rates the first 32,000 deals afresh."""

import argparse
import random
import statistics
import textwrap
from pathlib import Path

import numpy as np

from engine import difficulty
from engine.board import ALL_CELLS
from engine.deals import deal
from engine.difficulty import Difficulty, known_ease
from engine.solver.answers import Effort
from engine.solver.rating import ease
from engine.solver.search import beam
from engine.solver.solve import solve
from engine.stock import winnable_deal

# The measure was chosen with these deals in view, so they are no independent test of it.
KNOWN = {
    "famously hard": (617, 1941, 10692, 31465, 57148),
    "need no cells": (164, 892, 1012, 11987),
    "very easy": (28527, 224533),
}


def cells_needed(number: int) -> int:
    """The fewest cells with which a beam of 256 wins."""
    return next((cells for cells in range(4) if beam(deal(number, cells), 256).line), 4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    if parser.parse_args().write:
        digits = "".join(np.base_repr(ease(deal(number)), 36) for number in range(1, 32_001))
        Path(difficulty.__file__).with_name("ease.txt").write_text(textwrap.fill(digits, 100) + "\n")
    for name, numbers in KNOWN.items():
        print(f"{name}:", {number: ease(deal(number)) for number in numbers})
    for level in Difficulty:
        chance = random.Random(1)
        sample = [winnable_deal(ALL_CELLS, chance, level).number for _ in range(100)]
        share = statistics.mean(Difficulty.of(rating) is level for rating in known_ease())
        cells = statistics.mean(map(cells_needed, sample))
        moves = statistics.mean(len(solve(deal(number), Effort.HINT).line) for number in sample)
        print(f"{level}: {share:.0%} of deals; {cells:.1f} cells needed; {moves:.1f} moves")


if __name__ == "__main__":
    main()
