"""How hard a deal is for people.

A deal's ease is how many of TRIES games a short-sighted, fallible player wins (`solver.rating`).
`ease.txt` holds it for the first 32,000 deals, one base-36 digit each, so that dealing needs no solver.
"""

from enum import StrEnum
from functools import cache
from importlib.resources import files

TRIES = 24


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @classmethod
    def of(cls, ease: int) -> "Difficulty":
        return cls.HARD if ease <= 8 else cls.MEDIUM if ease <= 18 else cls.EASY


@cache
def known_ease() -> bytes:
    """Deal n is at index n - 1."""
    digits = "".join((files("engine") / "ease.txt").read_text().split())
    return bytes(int(digit, 36) for digit in digits)
