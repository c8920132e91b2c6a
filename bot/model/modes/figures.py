"""What a mode wants to stand under a board. The chat looks each figure up, and words it."""

from dataclasses import dataclass
from datetime import date
from typing import TypeAlias

from bot.model.contest import Contest
from engine.deals import Deal


@dataclass(frozen=True)
class AgainstPar:
    par: int


@dataclass(frozen=True)
class DealRecords:
    """A casual win beside its deal's par, the player's best and the server's record."""

    deal: Deal
    to_beat: int | None


@dataclass(frozen=True)
class PuzzleRating:
    change: int


@dataclass(frozen=True)
class RaceStanding:
    contest: Contest


@dataclass(frozen=True)
class ChallengeStanding:
    challenge_id: int


@dataclass(frozen=True)
class DailyStanding:
    day: date
    points: int


@dataclass(frozen=True)
class Squares:
    """As `engine.squares` paints them."""

    squares: str
    is_win: bool


@dataclass(frozen=True)
class Cheer:
    """For a daily's win, if it was a `Feat`."""

    daily: Contest
    moves: int


@dataclass(frozen=True)
class StreakNews:
    """A freeze that the try of this date has spent or earned, and a date that is missing."""

    day: date


@dataclass(frozen=True)
class EventStanding:
    event_id: int
    points: int


# A `str` is a line that needs nothing looked up.
Figure: TypeAlias = (
    str
    | AgainstPar
    | DealRecords
    | PuzzleRating
    | RaceStanding
    | ChallengeStanding
    | DailyStanding
    | Squares
    | Cheer
    | StreakNews
    | EventStanding
)
