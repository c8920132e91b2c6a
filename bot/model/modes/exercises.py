"""Exercises, which are short positions that each lead to the next, and the lessons among them."""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from bot.language import _, translated
from bot.model.lessons import LESSONS
from bot.model.modes.figures import Figure
from bot.model.modes.mode import Kind, Mode, Origin
from bot.model.modes.onward import NextLesson, Onward
from bot.model.state import GameState
from engine.board import Board, Move
from engine.game import Game


class ExerciseMode(Mode):
    is_exercise = True
    has_a_first_try: ClassVar[bool] = False  # which counts for more than later ones

    @property
    @abstractmethod
    def start(self) -> Board: ...

    def takes_the_place_of(self, other: Mode) -> bool:
        """Whether beginning this exercise gives up the player's open one of the same mode."""
        return True

    def victory(self, game: Game, time: str) -> str:
        return _("🎉 **Solved!**")


@dataclass(frozen=True)
class LessonMode(ExerciseMode):
    kind = Kind.LESSON
    origin = Origin.STOCK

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
