"""Puzzles and lessons: short positions from a stock, each of which leads to the next."""

from dataclasses import dataclass
from datetime import datetime

from bot.errors import Refusal
from bot.language import _, ngettext, translated
from bot.model.lessons import LESSONS
from bot.model.modes.mode import Help, Kind, Mode, Origin
from bot.model.modes.onward import NextLesson, NextPuzzle, Onward
from bot.model.outcome import FirstTry, Outcome
from bot.model.state import GameState, Status
from engine import puzzles
from engine.board import Board, Move
from engine.game import Game


class ExerciseMode(Mode):
    origin = Origin.STOCK
    timed = False
    is_exercise = True

    def victory(self, time: str) -> str:
        return _("🎉 **Solved!**")


@dataclass(frozen=True)
class PuzzleMode(ExerciseMode):
    kind = Kind.PUZZLE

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

    def help(self, now: datetime) -> Help:
        return Help.SOLUTION

    def outcome(self, before: GameState, game: Game, now: datetime, resigned: bool = False) -> Outcome:
        """The first try ends with a win, with the last move allowed, or with any action that is no move."""
        if game.moves > self.goal:
            raise Refusal(
                _("A try at this puzzle has {goal} moves. `/restart` begins another.", goal=self.goal)
            )
        outcome = super().outcome(before, game, now, resigned)
        goes_on = outcome.status is Status.OPEN and game.actions == game.moves < self.goal
        if goes_on or before.rating_change is not None:
            return outcome
        first_try = FirstTry(self.goal, solved=outcome.status is Status.WON, rated=bool(game.steps))
        return outcome._replace(results=(*outcome.results, first_try))

    def onward(self, state: GameState) -> Onward:
        return NextPuzzle()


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
        return _("The buttons are under the cards.")

    def onward(self, state: GameState) -> Onward:
        return NextLesson(self.index + 1)
