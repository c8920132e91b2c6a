"""What the solver says. Free of Numba, so that any process can hold an answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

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


@dataclass(frozen=True, slots=True)
class Solution:
    """What every search answers. It reads as the pair `verdict, line`."""

    verdict: Verdict
    line: tuple[Move, ...] = ()  # the shortest win that was found
    at_least: int = 0  # no win is shorter; only the exact search works that out

    @property
    def is_shortest(self) -> bool:
        return self.verdict is Verdict.WINNABLE and self.at_least == len(self.line)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.verdict, self.line))

    def __getitem__(self, index: int) -> Any:
        return tuple(self)[index]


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
    better: Move
    cost: int  # in moves
    is_exact: bool  # or else the cost is that of the best lines found


class Review(NamedTuple):
    verdict: Verdict  # of the last position
    to_win: tuple[int | None, ...]  # the shortest win found from each position, if it was searched in time
    slips: tuple[Slip, ...]  # the costliest first
    downfall: Downfall | None
    shortest: frozenset[int]  # the places in `to_win` where no shorter win exists
    returns: tuple[int, ...] = ()  # the moves played before each move back to an earlier position

    @property
    def is_cut_short(self) -> bool:
        """The last winnable position is always searched, so a gap before it means that time ran out."""
        return any(before is None and after is not None for before, after in pairwise(self.to_win))
