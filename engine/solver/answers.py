"""What the solver says. Free of Numba, so that any process can hold an answer."""

from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from engine.board import Move


class Effort(StrEnum):
    QUICK = "quick"  # any win
    HINT = "hint"  # a short one
    PAR = "par"  # a very short one
    EXACT = "exact"  # the shortest, if time allows the proof


class Verdict(StrEnum):
    WINNABLE = "winnable"  # a search has found a line, which `solve` also replays
    LOST = "lost"  # every position within reach was tried
    UNKNOWN = "unknown"  # the budget ran out


class Solution(NamedTuple):
    verdict: Verdict
    line: tuple[Move, ...] = ()


class Ruling(NamedTuple):
    """On some moves that began in a winnable position. Each figure counts moves from there."""

    winnable: int  # the last position that is known to be winnable
    lost: int | None = None  # the first that is proved lost


class Downfall(NamedTuple):
    """Where a lost game was last seen to be winnable."""

    moves: int  # played by then
    better: Move
    certain: bool  # whether the position after the next move is proved lost


class Advice(NamedTuple):
    solution: Solution
    downfall: Downfall | None = None


class Slip(NamedTuple):
    moves: int  # played before it
    better: Move | None  # None if the game only came back to the same position
    cost: int  # in moves


class Review(NamedTuple):
    verdict: Verdict  # of the last position
    to_win: tuple[int | None, ...]  # the shortest win found from each position, if it was searched in time
    slips: tuple[Slip, ...]  # the costliest first
    downfall: Downfall | None

    @property
    def is_cut_short(self) -> bool:
        """The last winnable position is always searched, so a gap before it means that time ran out."""
        return any(before is None and after is not None for before, after in pairwise(self.to_win))


class Assessment(NamedTuple):
    """A review, and which of its figures are proved. The others are those of the best lines found."""

    review: Review
    shortest: frozenset[int]  # the places in `to_win` where no shorter win exists
    exact_slips: frozenset[Slip]
