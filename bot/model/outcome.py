"""What an action comes to. A mode decides it, and the store writes it in the action's transaction."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple, TypeAlias

from bot.model.puzzles import Puzzle
from bot.model.state import Status
from engine.game import Game
from engine.squares import furthest, squares


@dataclass(frozen=True)
class HasWon:
    """The player has won something, so boards no longer offer them the lessons."""


@dataclass(frozen=True)
class Score:
    """For the player's entry in that contest."""

    contest_id: int
    moves: int | None  # this and the time are None for a daily that was finished with hints
    milliseconds: int | None
    points: int | None = None  # None in a race, which gives places instead
    squares: str | None = None  # of a daily


@dataclass(frozen=True)
class EndOfTry:
    """The player's try at that challenge is over. The second such end decides it."""

    contest_id: int
    progress: int  # in percent, at the furthest
    squares: str
    moves: int | None = None  # this and the time are set by a ranked win
    milliseconds: int | None = None

    @classmethod
    def of(cls, contest_id: int, game: Game) -> "EndOfTry":
        return cls(contest_id, furthest(game), squares(game))


@dataclass(frozen=True)
class JudgeFeat:
    """That daily's win may be the player's first, or their best."""

    contest_id: int
    over_par: int


@dataclass(frozen=True)
class RecountWins:
    """The player's line on the leaderboard of wins has changed."""


@dataclass(frozen=True)
class RecountDailies:
    """The player's streak has changed, and so have their points for that date's week and month."""

    day: date


@dataclass(frozen=True)
class RecountStreak:
    """The player can no longer finish a daily."""


@dataclass(frozen=True)
class RecountEvent:
    """The player's points in that event have changed."""

    event_id: int


@dataclass(frozen=True)
class FirstTry:
    """A puzzle's first try is over."""

    puzzle: Puzzle
    solved: bool
    rated: bool


@dataclass(frozen=True)
class Climbed:
    """So many puzzles of a climb are solved, which may be the player's best."""

    solved: int


@dataclass(frozen=True)
class Resignation:
    """If the game was lost, that moment comes back as a miss."""


@dataclass(frozen=True)
class MendedMiss:
    puzzle: Puzzle


@dataclass(frozen=True)
class SolvedDailyPuzzle:
    """That date's posts have one more solver to count."""

    day: date


Result: TypeAlias = (
    HasWon
    | Score
    | EndOfTry
    | JudgeFeat
    | RecountWins
    | RecountDailies
    | RecountStreak
    | RecountEvent
    | FirstTry
    | Climbed
    | Resignation
    | MendedMiss
    | SolvedDailyPuzzle
)


class Outcome(NamedTuple):
    status: Status
    finished_at: datetime | None = None
    unranked: bool = False
    results: tuple[Result, ...] = ()  # to be recorded in this order
    progress: int | None = None  # in percent, if the action counts in a race

    @classmethod
    def of_opening(cls, game: Game, now: datetime) -> "Outcome":
        """For a game that is begun or taken up again. One that arrives already won earns nothing."""
        return cls(Status.WON, now) if game.board.won else cls(Status.OPEN)
