"""Puzzles and lessons: short positions from a stock, each of which leads to the next."""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import date, datetime
from typing import ClassVar

from bot.language import _, ngettext, refused, translated
from bot.model import days
from bot.model.lessons import LESSONS
from bot.model.modes.figures import Figure, PuzzleRating
from bot.model.modes.mode import Kind, Mode, Origin
from bot.model.modes.onward import NextLesson, NextPuzzle, Onward, SamePuzzle
from bot.model.outcome import FirstTry, Outcome, SolvedDailyPuzzle
from bot.model.state import GameState, Status
from engine import puzzles
from engine.board import Board, Move
from engine.game import Game

DAILY_GOALS = (3, 3, 4, 4, 5, 5, 6)  # from Monday to Sunday
_DAILY_STRIDE = 617  # a prime, so that the dates go through a whole stock before any puzzle returns


class ExerciseMode(Mode):
    origin = Origin.STOCK
    is_exercise = True

    @property
    @abstractmethod
    def start(self) -> Board: ...

    def takes_the_place_of(self, other: Mode) -> bool:
        """Whether beginning this exercise gives up the player's open one of the same mode."""
        return True

    def victory(self, time: str) -> str:
        return _("🎉 **Solved!**")


@dataclass(frozen=True)
class PuzzleMode(ExerciseMode):
    kind = Kind.PUZZLE
    is_rated: ClassVar[bool] = True

    goal: int  # the moves that it takes, and that a try allows
    index: int  # among the puzzles of that length

    @property
    def start(self) -> Board:
        return puzzles.puzzle(self.goal, self.index).board

    @property
    def solution(self) -> tuple[Move, ...]:
        return puzzles.puzzle(self.goal, self.index).line

    @property
    def move_limit(self) -> int:
        return self.goal

    @property
    def title(self) -> str:
        return _("Win in {goal}", goal=self.goal)

    @property
    def aim(self) -> str:
        return ngettext("Get all cards home in {n} move.", "Get all cards home in {n} moves.", self.goal)

    @property
    def early_resignation(self) -> str:
        return _("**Given up** before the first move.")

    def cost_of_resigning(self, state: GameState, now: datetime) -> str | None:
        return _("Giving it up costs puzzle rating.") if self.is_rated and state.is_first_try else None

    def stake(self, state: GameState, now: datetime) -> str:
        if state.is_first_try:
            # Translators: follows "3 moves left" on one line of a phone, so keep it short.
            return _("Undo or Hint costs rating")
        if state.rating_change is None:  # it began with help
            return _("leaves your rating alone")
        return _("rating {change:+}", change=state.rating_change)

    def outcome(self, before: GameState, game: Game, now: datetime, resigned: bool = False) -> Outcome:
        """The first try ends with a win, with the last move allowed, with help, or with an undo.

        It counts even without a move, or a player could skip until a puzzle looked easy.
        """
        if game.moves > self.goal:
            raise refused("A try at this puzzle has {goal} moves. `/restart` begins another.", goal=self.goal)
        outcome = super().outcome(before, game, now, resigned)
        is_unaided = game.has_only_moves and not before.help
        goes_on = outcome.status is Status.OPEN and is_unaided and game.moves < self.goal
        if goes_on or not before.is_first_try:
            return outcome
        first_try = FirstTry(
            self.goal, solved=is_unaided and outcome.status is Status.WON, rated=self.is_rated
        )
        return outcome._replace(results=(*outcome.results, first_try))

    def onward(self, state: GameState) -> Onward:
        return NextPuzzle()

    def for_onlookers(self, state: GameState) -> SamePuzzle:
        return SamePuzzle(self.goal, self.index)

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        try_is_over = not state.is_open or state.game.moves == self.goal
        return (PuzzleRating(state.rating_change),) if state.rating_change and try_is_over else ()


class OnlookerPuzzleMode(PuzzleMode):
    """Taken from someone's public board, where its answer may have been on show."""

    origin = Origin.ONLOOKER
    is_rated = False

    def stake(self, state: GameState, now: datetime) -> str:
        return _("leaves your rating alone")


@dataclass(frozen=True)
class DailyPuzzleMode(PuzzleMode):
    """It is not chosen to suit a player's rating, so it leaves that alone."""

    origin = Origin.CALENDAR
    is_rated = False

    puzzle_day: date

    @classmethod
    def of(cls, day: date) -> "DailyPuzzleMode":
        goal = DAILY_GOALS[day.weekday()]
        return cls(goal, day.toordinal() * _DAILY_STRIDE % puzzles.count(goal), day)

    @property
    def title(self) -> str:
        return _("Win in {goal} · {date}", goal=self.goal, date=days.in_brief(self.puzzle_day))

    def stake(self, state: GameState, now: datetime) -> str:
        return _("daily puzzle")

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        had_help = state.is_won and state.help
        return (_("-# You had help, so the daily post does not count you."),) if had_help else ()

    def takes_the_place_of(self, other: Mode) -> bool:
        """A tap on an old post must not cost today's try."""
        return isinstance(other, DailyPuzzleMode) and other.puzzle_day <= self.puzzle_day

    def _win(self, before: GameState, game: Game, now: datetime) -> Outcome:
        won = super()._win(before, game, now)
        counted = () if before.help else (SolvedDailyPuzzle(self.puzzle_day),)
        return won._replace(results=(*won.results, *counted))


@dataclass(frozen=True)
class LessonMode(ExerciseMode):
    kind = Kind.LESSON

    index: int

    @property
    def start(self) -> Board:
        return LESSONS[self.index].board

    @property
    def title(self) -> str:
        return _("Lesson {n} of {total}", n=self.index + 1, total=len(LESSONS))

    @property
    def briefing(self) -> str:
        return translated(LESSONS[self.index].teaching)

    @property
    def aim(self) -> str:
        return _("Choose your moves under the cards.")

    @property
    def asked_move(self) -> Move | None:
        return LESSONS[self.index].move

    def tip(self, game: Game, now: datetime) -> str | None:
        is_on_their_own = game.moves and not self.asked_move
        return _("Wrong move? Tap Undo. Stuck? Tap Hint.") if is_on_their_own else None

    def onward(self, state: GameState) -> Onward:
        return NextLesson(self.index + 1)

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        if state.is_open or self.index + 1 < len(LESSONS):
            return ()
        return (_("🎓 **That was the last lesson.** Tap **Next** to play a whole game."),)
