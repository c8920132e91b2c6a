"""A player's puzzle rating, by Elo's formula. A puzzle's own rating follows from its length or its grade."""

from typing import NamedTuple

from bot.model.puzzles import Escape, Puzzle, PuzzleKind, StockPuzzle, WinIn
from engine import escapes
from engine.puzzles import LENGTHS

NEWCOMER = 1000
_MOST_CHANGE, _PER_MOVE, _PER_GRADE = 40, 130, 200
# A puzzle counts as no further above its player, or giving up the hardest would round to nothing.
_MOST_ABOVE = 400


class PuzzleRecord(NamedTuple):
    rating: int = NEWCOMER
    solved: int = 0  # at the first try

    def after(self, puzzle: Puzzle, solved: bool) -> "PuzzleRecord":
        expected = 1 / (1 + 10 ** (min(_of(puzzle) - self.rating, _MOST_ABOVE) / 400))
        return PuzzleRecord(self.rating + round(_MOST_CHANGE * (solved - expected)), self.solved + solved)


def suitable(kind: PuzzleKind, rating: int) -> list[list[StockPuzzle]]:
    """The two shelves whose puzzles come nearest to being solved two times in three."""
    shelves = map(Escape.shelf, escapes.GRADES) if kind is PuzzleKind.ESCAPE else map(WinIn.shelf, LENGTHS)
    return sorted(shelves, key=lambda shelf: abs(_of(shelf[0]) + 120 - rating))[:2]


def for_a_climb(solved: int) -> list[StockPuzzle]:
    """The kinds take turns, and each is harder than its last until the stock has none harder."""
    rung, is_an_escape = divmod(solved, 2)
    if is_an_escape:
        return Escape.shelf(min(escapes.GRADES[0] + rung, escapes.GRADES[-1]))
    return WinIn.shelf(min(LENGTHS[0] + rung, LENGTHS[-1]))


def _of(puzzle: Puzzle) -> int:
    if isinstance(puzzle, Escape):
        return 900 + _PER_GRADE * (escapes.grade(puzzle.index) - escapes.GRADES[0])
    return 800 + _PER_MOVE * (puzzle.goal - LENGTHS[0])
