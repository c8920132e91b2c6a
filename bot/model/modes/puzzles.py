"""What a puzzle is played for: a rating, a date's post, a climb, or to mend an earlier miss."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import ClassVar

from bot.language import _, ngettext, refused
from bot.model import days
from bot.model.help import Help
from bot.model.modes.exercises import ExerciseMode
from bot.model.modes.figures import Figure, PuzzleRating
from bot.model.modes.mode import Kind, Mode, Origin
from bot.model.modes.onward import ClimbToShare, DailyPuzzleToShare, NextPuzzle, SamePuzzle
from bot.model.outcome import Climbed, FirstTry, MendedMiss, Outcome, Result, SolvedDailyPuzzle
from bot.model.puzzles import Puzzle, PuzzleKind, WinIn
from bot.model.state import GameState, Status
from engine import puzzles
from engine.board import Board, Move
from engine.game import Game

DAILY_GOALS = (3, 3, 4, 4, 5, 5, 6)  # from Monday to Sunday
_DAILY_STRIDE = 617  # a prime, so that the dates go through a whole stock before any puzzle returns


@dataclass(frozen=True)
class PuzzleMode(ExerciseMode):
    kind = Kind.PUZZLE
    has_a_first_try = True
    is_rated: ClassVar[bool] = False

    asked: Puzzle  # a field can't take the name of the property that every mode has

    @property
    def puzzle(self) -> Puzzle:
        return self.asked

    @property
    def start(self) -> Board:
        return self.puzzle.cards.board

    @property
    def cells(self) -> int:
        return self.start.cell_count

    @property
    def solution(self) -> tuple[Move, ...]:
        return self.puzzle.cards.line

    @property
    def title(self) -> str:
        return self.puzzle.title

    @property
    def aim(self) -> str:
        return self.puzzle.aim

    @property
    def early_resignation(self) -> str:
        return _("**Given up** before the first move.")

    def victory(self, game: Game, time: str) -> str:
        return _("💡 **That is the solution.**") if game.has_had_advice else super().victory(game, time)

    def outcome(self, before: GameState, game: Game, now: datetime, resigned: bool = False) -> Outcome:
        """The first try ends when the puzzle is solved or failed, with help, or with an undo.

        It counts even without a move, or a player could skip until a puzzle looked easy.
        """
        if game.moves > (goal := self.puzzle.goal):
            if not self.puzzle.is_failed(before.game):
                raise refused("A try at this puzzle has only {goal} moves, so nothing was played.", goal=goal)
            raise refused("A try at this puzzle has {goal} moves. `/restart` begins another.", goal=goal)
        outcome = super().outcome(before, game, now, resigned)
        is_unaided = not (before.help or game.has_had_advice or self._takes_back(before.game, game))
        goes_on = outcome.status is Status.OPEN and is_unaided and not self.puzzle.is_failed(game)
        if goes_on or not before.is_first_try:
            return outcome
        solved = is_unaided and outcome.status is Status.WON
        return outcome._replace(results=(*outcome.results, FirstTry(self.puzzle, solved, self.is_rated)))

    def onward(self, state: GameState) -> NextPuzzle:
        return NextPuzzle(None)

    def for_onlookers(self, state: GameState) -> SamePuzzle:
        return SamePuzzle(self.puzzle)

    def _is_won(self, game: Game) -> bool:
        return self.puzzle.is_solved(game)

    def _takes_back(self, before: Game, game: Game) -> bool:
        """The way out of a corner does not count."""
        return len(game.setbacks) > len(before.setbacks) and not self.puzzle.is_cornered(before)


class RatedPuzzleMode(PuzzleMode):
    origin = Origin.STOCK
    is_rated = True

    def takes_the_place_of(self, other: Mode) -> bool:
        """A player may have one of each kind open."""
        return other.puzzle is not None and other.puzzle.kind is self.puzzle.kind

    def cost_of_resigning(self, state: GameState, now: datetime) -> str | None:
        return _("Giving it up costs puzzle rating.") if state.is_first_try else None

    def stake(self, state: GameState, now: datetime) -> str | None:
        if self.figures(state, now) or self.puzzle.is_cornered(state.game):  # another line says it
            return None
        if state.is_first_try:
            # Translators: follows "3 moves left" on one line of a phone, so keep it short.
            return _("Undo or Hint costs rating")
        if state.rating_change is None:  # it began with help
            return _("leaves your rating alone")
        return _("rating {change:+}", change=state.rating_change)

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        try_is_over = not state.is_open or self.puzzle.is_failed(state.game)
        return (PuzzleRating(state.rating_change),) if state.rating_change and try_is_over else ()

    def onward(self, state: GameState) -> NextPuzzle:
        return NextPuzzle(self.puzzle.kind)


class OnlookerPuzzleMode(PuzzleMode):
    """Taken from someone's public board, where its answer may have been on show."""

    origin = Origin.ONLOOKER

    def stake(self, state: GameState, now: datetime) -> str:
        return _("leaves your rating alone")


@dataclass(frozen=True)
class DailyPuzzleMode(PuzzleMode):
    """It is not chosen to suit a player's rating, so it leaves that alone."""

    origin = Origin.CALENDAR

    puzzle_day: date

    @classmethod
    def of(cls, day: date) -> "DailyPuzzleMode":
        goal = DAILY_GOALS[day.weekday()]
        return cls(WinIn(goal, day.toordinal() * _DAILY_STRIDE % puzzles.count(goal)), day)

    @property
    def title(self) -> str:
        return f"{self.puzzle.title} · {days.in_brief(self.puzzle_day)}"

    def stake(self, state: GameState, now: datetime) -> str:
        return _("daily puzzle")

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        had_help = state.is_won and state.help
        return (_("-# You had help, so the daily post does not count you."),) if had_help else ()

    def onward(self, state: GameState) -> NextPuzzle:
        result = DailyPuzzleToShare(self.puzzle_day)
        return NextPuzzle(None, result if state.is_won and not state.help else None)

    def takes_the_place_of(self, other: Mode) -> bool:
        """A tap on an old post must not cost today's try."""
        return isinstance(other, DailyPuzzleMode) and other.puzzle_day <= self.puzzle_day

    def _earned(self, before: GameState, game: Game) -> tuple[Result, ...]:
        return () if before.help else (SolvedDailyPuzzle(self.puzzle_day),)


@dataclass(frozen=True)
class ClimbMode(PuzzleMode):
    """One puzzle of a climb. The climb itself is no more than the player's newest of these."""

    origin = Origin.CLIMB
    has_one_try = True

    solved_before: int  # in this climb
    to_beat: int  # the player's best when the climb began

    @property
    def title(self) -> str:
        return _("{puzzle} · Climb", puzzle=self.puzzle.title)

    def help_on_offer(self, now: datetime) -> Help | None:
        return None

    @property
    def why_no_help(self) -> str:
        return _("A climb has no hints. A puzzle that you miss comes back in `/puzzle kind:missed`.")

    def tip(self, game: Game, now: datetime) -> str | None:
        # Translators: keep it within 48 characters.
        return None if self.solved_before or game.moves else _("No Undo, no Hint. One miss ends the climb.")

    def stake(self, state: GameState, now: datetime) -> str:
        if self.to_beat > self.solved_before:
            # Translators: of a climb. It follows "3 moves left" on one line of a phone, so keep it short.
            return _("{n} solved, your best is {best}", n=self.solved_before, best=self.to_beat)
        return ngettext("{n} solved", "{n} solved", self.solved_before)

    def cost_of_resigning(self, state: GameState, now: datetime) -> str:
        return _("That ends your climb.")

    def outcome(self, before: GameState, game: Game, now: datetime, resigned: bool = False) -> Outcome:
        """Help with a copy of the cards ends the climb too."""
        if self._takes_back(before.game, game):
            raise refused("A climb has no undo. Make your next move, or `/resign` to end it.")
        is_missed = self.puzzle.is_failed(game) or (before.is_first_try and before.help is not None)
        return super().outcome(before, game, now, resigned or is_missed)

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        if state.is_open:
            return ()
        solved = self.solved_before + state.is_won
        if state.is_won:
            height = ngettext("🧗 **{n} solved** so far.", "🧗 **{n} solved** so far.", solved)
        else:
            height = ngettext(
                "🧗 The climb ends at **{n} solved**.", "🧗 The climb ends at **{n} solved**.", solved
            )
        if solved > self.to_beat:
            return (f"{height} " + _("A new best!"),)
        return (f"{height} " + _("Your best: {n}.", n=self.to_beat) if self.to_beat else height,)

    def onward(self, state: GameState) -> NextPuzzle:
        result = ClimbToShare(self.solved_before, is_best=self.solved_before > self.to_beat)
        return NextPuzzle(PuzzleKind.CLIMB, result if state.status is Status.RESIGNED else None)

    def _earned(self, before: GameState, game: Game) -> tuple[Result, ...]:
        return (Climbed(self.solved_before + 1),)


class MissedMode(PuzzleMode):
    """It has come back, and does so until the player solves it without being shown how."""

    origin = Origin.MISS
    has_a_first_try = False
    is_copy = True  # so that its solution is help with the game that it came from

    def marks_help(self, game: Game) -> bool:
        return game.has_had_advice

    def stake(self, state: GameState, now: datetime) -> str:
        # Translators: follows "3 moves left" on one line of a phone, so keep it short.
        return _("an earlier miss, not rated")

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        was_shown = state.is_won and state.game.has_had_advice
        return (_("-# It comes back until you solve it by yourself."),) if was_shown else ()

    def onward(self, state: GameState) -> NextPuzzle:
        return NextPuzzle(PuzzleKind.MISSED)

    def _earned(self, before: GameState, game: Game) -> tuple[Result, ...]:
        return () if game.has_had_advice else (MendedMiss(self.puzzle),)
