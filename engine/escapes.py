"""The stock of "Survive 5" positions, which `benchmarks.escapes` chooses and proves.

Within an escape's five moves, a position is lost exactly if `dead_end.trap` says so. So judging a move needs
no solver. A line of `escapes.txt` holds a grade, and then a puzzle as `puzzles.encode` writes it.
"""

from functools import cache
from importlib.resources import files

from engine.puzzles import BoardWithLine, decode

GRADES = range(1, 5)  # the higher, the more seldom plain play survives


def count() -> int:
    return len(_stock())


def escape(index: int) -> BoardWithLine:
    """An index from 0 to `count() - 1` means the same escape in every release."""
    return decode(_stock()[index][1])


def grade(index: int) -> int:
    return _stock()[index][0]


def of_grade(wanted: int) -> list[int]:
    return [index for index in range(count()) if grade(index) == wanted]


@cache
def _stock() -> list[tuple[int, str]]:
    lines = (files("engine") / "escapes.txt").read_text().splitlines()
    graded = (line.split(maxsplit=1) for line in lines if not line.startswith("#"))
    return [(int(grade), text) for grade, text in graded]
