"""A game: its starting position, the line that stands, and what was undone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from engine.board import HOME, Board, Cards, Move, Pile
from engine.cards import Card
from engine.errors import Illegal, illegal, unreadable
from engine.phrase import say_counted
from engine.rules import run_autoplay

MAX_ACTIONS = 5000


class Step(NamedTuple):
    """A player's move with all that went home after it: enough to play it and to take it back."""

    move: Move
    cards: Cards
    automatic: tuple[tuple[Pile, Card], ...] = ()

    def forward(self, board: Board) -> Board:
        board = board.after(self.move)
        for pile, card in self.automatic:
            board = board.carry((card,), pile, HOME)
        return board

    def back(self, board: Board) -> Board:
        for pile, card in reversed(self.automatic):
            board = board.carry((card,), HOME, pile)
        return board.carry(self.cards, self.move.target, self.move.source)


class Turn(NamedTuple):
    """An action that moves along the line, instead of adding a move."""

    kind: Literal["undo", "redo", "restart"]
    steps: int


class Hint(NamedTuple):
    """What the coach advised in a position."""

    board: Board
    move: Move | None  # None if no move won, and in a log of format 1, which does not name it


class Setback(NamedTuple):
    """An undo or a restart."""

    boards: tuple[Board, Board]  # the position that was left, and the one that it went back to
    after_a_hint: bool


Action: TypeAlias = Step | Turn | Hint


def play(board: Board, move: Move, autoplay: bool) -> tuple[Step, Board]:
    """Make a legal move; the step that it becomes and the position after it."""
    cards = board.moving(move)
    board = board.carry(cards, move.source, move.target)
    automatic, board = run_autoplay(board) if autoplay else ((), board)
    return Step(move, cards, automatic), board


@dataclass(frozen=True, slots=True)
class Game:
    start: Board
    board: Board
    autoplay: bool = True
    steps: tuple[Step, ...] = ()  # the line that stands, then what redo would bring back
    moves: int = 0  # how many of `steps` stand
    actions: int = 0
    unsaved: tuple[Action, ...] = ()  # the actions since the log was last written
    taken_back: int = 0  # how many moves, if that is the last thing that happened on the board
    longest_column: int = 0  # that the game has ever had, also in lines that were undone
    hints: tuple[Hint, ...] = ()
    setbacks: tuple[Setback, ...] = ()

    @classmethod
    def begin(cls, start: Board, autoplay: bool = True) -> Game:
        """Autoplay never runs on the deal: published solutions count on that."""
        return cls(start, start, autoplay, longest_column=max(map(len, start.columns)))

    @property
    def line(self) -> tuple[Step, ...]:
        return self.steps[: self.moves]

    @property
    def last(self) -> Step | None:
        return self.steps[self.moves - 1] if self.moves else None

    @property
    def undone(self) -> int:
        return len(self.steps) - self.moves

    @property
    def has_had_advice(self) -> bool:
        """Whether the coach has named a move."""
        return any(hint.move for hint in self.hints)

    @property
    def fresh_starts(self) -> int:
        """The undos and restarts, without those that only went further back than the one before."""
        goes_further = (last.boards[1] == one.boards[0] for last, one in pairwise(self.setbacks))
        return len(self.setbacks) - sum(goes_further)

    @property
    def just_moved(self) -> Step | None:
        """The last step, or after an undo the way back of the cards that were taken back."""
        if not self.taken_back:
            return self.last
        step = self.steps[self.moves]
        return step._replace(move=Move(step.move.target, step.move.source, step.move.size))

    @property
    def advised(self) -> Move | None:
        """The move that the coach has last given in this position."""
        return next((hint.move for hint in reversed(self.hints) if hint.board == self.board), None)

    def positions(self) -> Iterator[Board]:
        """The start, then the position after each move of the line."""
        yield (board := self.start)
        for step in self.line:
            yield (board := step.forward(board))

    def play(self, move: Move) -> Game:
        """Make a move that `rules.judge` has passed."""
        return self._act(play(self.board, move, self.autoplay)[0])

    def undo(self, steps: int = 1) -> Game:
        """Take back `steps` moves, or as many as there are."""
        if not self.moves:
            raise illegal("There is nothing to undo: this is the start of the game.")
        return self._act(Turn("undo", min(_at_least_one(steps), self.moves)))

    def redo(self, steps: int = 1) -> Game:
        if not self.undone:
            raise illegal("There is nothing to redo.")
        return self._act(Turn("redo", min(_at_least_one(steps), self.undone)))

    def restart(self) -> Game:
        """Return to the deal. Redo still brings the line back, so a slip loses nothing."""
        return self._act(Turn("restart", self.moves)) if self.moves else self

    def with_hint(self, move: Move | None) -> Game:
        return self._act(Hint(self.board, move))

    def in_retrospect(self) -> Game:
        """For a review or a replay: where no move stands, the line that was taken back. It is never saved."""
        if self.moves:
            return self
        playout = Playout(self)
        playout.apply(Turn("redo", self.undone))
        return playout.game()

    def copy_up_to(self, moves: int) -> Game:
        """A new game that has had only the line's first so many moves."""
        copy = Playout(Game.begin(self.start, self.autoplay))
        for step in self.line[:moves]:
            copy.act(step)
        return copy.game()

    def saved(self) -> Game:
        return replace(self, unsaved=())

    def _act(self, action: Action) -> Game:
        playout = Playout(self)
        playout.act(action)
        return playout.game()


class Playout:
    """A game that changes in place, for many actions in a row: a `Game` copies its line for each."""

    def __init__(self, game: Game) -> None:
        self.board, self.moves = game.board, game.moves
        self._start, self._autoplay = game.start, game.autoplay
        self._steps, self._unsaved = list(game.steps), list(game.unsaved)
        self._actions, self._hints, self._setbacks = game.actions, list(game.hints), list(game.setbacks)
        self._taken_back, self._longest_column = game.taken_back, game.longest_column
        # The position after each number of moves, once seen, so that going back there replays nothing.
        self._positions: list[Board | None] = [None] * (len(game.steps) + 1)
        self._positions[0], self._positions[game.moves] = game.start, game.board

    @property
    def undone(self) -> int:
        return len(self._steps) - self.moves

    def game(self) -> Game:
        return Game(
            self._start,
            self.board,
            self._autoplay,
            tuple(self._steps),
            self.moves,
            self._actions,
            tuple(self._unsaved),
            self._taken_back,
            self._longest_column,
            tuple(self._hints),
            tuple(self._setbacks),
        )

    def play(self, move: Move) -> None:
        """Make a move that `rules.judge` has passed."""
        self.act(play(self.board, move, self._autoplay)[0])

    def act(self, action: Action) -> None:
        """Carry out a new action, which is yet to be saved."""
        if self.board.won:
            raise illegal("This game is won, and a finished game is final.")
        require_room(self._actions)
        self.apply(action)
        self._unsaved.append(action)

    def apply(self, action: Action) -> None:
        """Carry out an action as recorded."""
        self._actions += 1
        if isinstance(action, Step):
            self.board = action.forward(self.board)
            self._steps[self.moves :], self._positions[self.moves + 1 :] = [action], [self.board]
            self.moves, self._taken_back = self.moves + 1, 0
            self._longest_column = max(self._longest_column, *map(len, self.board.columns))
        elif isinstance(action, Hint):
            self._hints.append(action)
        elif action.kind == "redo":
            self._go_to(self.moves + action.steps)
            self._taken_back = 0
        else:
            left = self.board
            self._go_to(self.moves - action.steps)
            self._setbacks.append(Setback((left, self.board), bool(self._hints)))
            self._taken_back = action.steps

    def _go_to(self, moves: int) -> None:
        if (board := self._positions[moves]) is None:
            board = self.board
            for step in self._steps[self.moves : moves]:
                board = step.forward(board)
            for step in reversed(self._steps[moves : self.moves]):
                board = step.back(board)
            self._positions[moves] = board
        self.board, self.moves = board, moves


def require_room(actions: int) -> None:
    """For one more, in a game that has had so many."""
    if actions >= MAX_ACTIONS:
        raise Illegal(
            say_counted(
                "This game has reached the limit of {n:,} action. You can still resign it.",
                "This game has reached the limit of {n:,} actions. You can still resign it.",
                MAX_ACTIONS,
            )
        )


def _at_least_one(steps: int) -> int:
    if steps < 1:
        raise unreadable("The number of steps must be 1 or more.")
    return steps
