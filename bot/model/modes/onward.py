"""Where a mode leads once its game is over, and what it offers an onlooker."""

from dataclasses import dataclass
from datetime import date
from typing import TypeAlias

from bot.model.puzzles import Puzzle, PuzzleKind
from engine.deals import Deal


@dataclass(frozen=True)
class SameDeal:
    """Anyone may play this deal from its start."""

    deal: Deal
    to_beat: int | None  # the moves that it was won in


@dataclass(frozen=True)
class SamePuzzle:
    puzzle: Puzzle


@dataclass(frozen=True)
class Share:
    """The player may post how that date's daily went, without spoilers."""

    day: date


@dataclass(frozen=True)
class NextEventDeal:
    event_id: int


@dataclass(frozen=True)
class EventLeaderboard:
    event_id: int


@dataclass(frozen=True)
class ChallengeResult:
    challenge_id: int


@dataclass(frozen=True)
class ClimbToShare:
    solved: int
    is_best: bool


@dataclass(frozen=True)
class DailyPuzzleToShare:
    day: date


@dataclass(frozen=True)
class NextPuzzle:
    kind: PuzzleKind | None  # None for the player's last of the two rated kinds
    to_share: ClimbToShare | DailyPuzzleToShare | None = None


@dataclass(frozen=True)
class NextLesson:
    lesson: int  # counted from 0; one past the last lesson means a real game


Onward: TypeAlias = (
    SameDeal | Share | NextEventDeal | EventLeaderboard | ChallengeResult | NextPuzzle | NextLesson
)
