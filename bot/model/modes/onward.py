"""Where a mode leads once its game is over."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class SameDeal:
    """Anyone may play this deal from its start."""

    deal: int
    cells: int
    to_beat: int | None = None  # the moves that it was won in


@dataclass(frozen=True)
class Share:
    """The winner may post the result, without spoilers."""


@dataclass(frozen=True)
class NextEventDeal:
    event_id: int


@dataclass(frozen=True)
class NextPuzzle:
    """One that suits the player's rating."""


@dataclass(frozen=True)
class NextLesson:
    lesson: int  # counted from 0; one past the last lesson means a real game


Onward: TypeAlias = SameDeal | Share | NextEventDeal | NextPuzzle | NextLesson
