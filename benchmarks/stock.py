"""How the levels of the stock for fewer cells differ. With --write, it chooses the stock afresh."""

import argparse
import random
import statistics
import textwrap
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from engine import stock
from engine.board import ALL_CELLS, Board
from engine.deals import MILLION, deal
from engine.difficulty import Difficulty
from engine.solver.answers import Effort
from engine.solver.ladder import LADDER, find_win
from engine.solver.search import Blur, beam
from engine.solver.solve import solve
from engine.stock import winnable_deal

WIDTHS = [2**power for power in range(9)]
BLURS = [Blur(60, seed) for seed in (1, 7920, 15839)]
SEARCHES = LADDER[:-3]  # a deal that needs the longest is left out, so that its hints come quickly


def hardness(board: Board) -> float:
    """How often a fallible beam must double its width before it wins, on average.

    Ease is mostly 0 with few cells, so the stock needs this measure of its own.
    """
    return statistics.mean(
        next((at for at, width in enumerate(WIDTHS) if beam(board, width, blur=blur).line), len(WIDTHS))
        for blur in BLURS
    )


def winnable(cells: int) -> Iterator[int]:
    return (
        number
        for number in range(1, MILLION + 1)
        if find_win(deal(number, cells), Effort.QUICK, autoplay=True, ladder=SEARCHES).line
    )


def lines(cells: int, size: int) -> Iterator[str]:
    ranked = sorted(islice(winnable(cells), size), key=lambda number: hardness(deal(number, cells)))
    for third, level in enumerate(Difficulty):
        numbers = sorted(ranked[third * len(ranked) // 3 : (third + 1) * len(ranked) // 3])
        yield from (f"{cells} {level} {row}\n" for row in textwrap.wrap(" ".join(map(str, numbers)), 100))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--size", type=int, default=2100, help="the most deals for each number of cells")
    if (options := parser.parse_args()).write:
        text = "".join(line for cells in range(ALL_CELLS) for line in lines(cells, options.size))
        Path(stock.__file__).with_suffix(".txt").write_text(text)
    for cells in range(ALL_CELLS):
        for level in Difficulty:
            chance = random.Random(1)
            boards = [winnable_deal(cells, chance, level).start for _ in range(20)]
            width = 2 ** statistics.mean(map(hardness, boards))
            moves = statistics.mean(len(solve(board, Effort.HINT).line) for board in boards)
            print(f"{cells} cells, {level}: a beam of {width:.0f}; {moves:.1f} moves")


if __name__ == "__main__":
    main()
