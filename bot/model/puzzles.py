"""What a puzzle asks of its player. What it is played for is up to its mode."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from bot.language import _, ngettext
from engine import escapes, puzzles, survival
from engine.game import Game, Hint
from engine.puzzles import BoardWithLine


class PuzzleKind(StrEnum):
    """As `/puzzle kind` offers them. A climb and the misses are made of the first two."""

    WIN = "win"
    ESCAPE = "escape"
    CLIMB = "climb"
    MISSED = "missed"


class Puzzle(ABC):
    kind: ClassVar[PuzzleKind]
    needs_the_solver: ClassVar[bool] = False  # to judge a move

    @property
    @abstractmethod
    def name(self) -> str:
        """As it is stored. `named` reads it."""

    @property
    @abstractmethod
    def cards(self) -> BoardWithLine: ...

    @property
    @abstractmethod
    def goal(self) -> int:
        """The moves that it takes, and that a try allows."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def aim(self) -> str: ...

    @abstractmethod
    def is_solved(self, game: Game) -> bool: ...

    @abstractmethod
    def is_failed(self, game: Game) -> bool: ...

    def is_cornered(self, game: Game) -> bool:
        """Whether the player has made no mistake, and yet can't go on without taking a move back."""
        return False


@dataclass(frozen=True)
class WinIn(Puzzle):
    kind = PuzzleKind.WIN

    moves: int
    index: int  # among the puzzles of that length

    @classmethod
    def shelf(cls, moves: int) -> list["StockPuzzle"]:
        return [cls(moves, index) for index in range(puzzles.count(moves))]

    @property
    def name(self) -> str:
        return f"win {self.moves} {self.index}"

    @property
    def cards(self) -> BoardWithLine:
        return puzzles.puzzle(self.moves, self.index)

    @property
    def goal(self) -> int:
        return self.moves

    @property
    def title(self) -> str:
        return _("Win in {goal}", goal=self.goal)

    @property
    def aim(self) -> str:
        return ngettext("Get all cards home in {n} move.", "Get all cards home in {n} moves.", self.goal)

    def is_solved(self, game: Game) -> bool:
        return game.board.won

    def is_failed(self, game: Game) -> bool:
        return game.moves == self.goal and not game.board.won


class _Survival(Puzzle):
    kind = PuzzleKind.ESCAPE

    @property
    def goal(self) -> int:
        return survival.MOVES

    @property
    def title(self) -> str:
        return _("Survive {goal}", goal=self.goal)

    @property
    def aim(self) -> str:
        # Translators: an escape's task. Keep it within 42 characters.
        return _("Make {n} moves that don't lose the game.", n=self.goal)

    def is_solved(self, game: Game) -> bool:
        return game.board.won or (game.moves == self.goal and not self.is_failed(game))

    def is_failed(self, game: Game) -> bool:
        """The judge has noted in the log that no move wins here."""
        return Hint(game.board, None) in game.hints

    def is_cornered(self, game: Game) -> bool:
        return game.moves > 0 and not self.is_failed(game) and survival.is_cornered(game)


@dataclass(frozen=True)
class Escape(_Survival):
    index: int

    @classmethod
    def shelf(cls, grade: int) -> list["StockPuzzle"]:
        return list(map(cls, escapes.of_grade(grade)))

    @property
    def name(self) -> str:
        return f"escape {self.index}"

    @property
    def cards(self) -> BoardWithLine:
        return escapes.escape(self.index)


@dataclass(frozen=True)
class OwnEscape(_Survival):
    """The position just before the move that lost one of the player's games."""

    needs_the_solver = True

    moment: BoardWithLine

    @property
    def name(self) -> str:
        return f"own {self.moment.board.cell_count} {puzzles.encode(self.moment)}"

    @property
    def cards(self) -> BoardWithLine:
        return self.moment

    @property
    def aim(self) -> str:
        # Translators: keep it within 42 characters.
        return _("You lost a game here. Find {n} safe moves.", n=self.goal)


StockPuzzle = WinIn | Escape


def named(name: str) -> Puzzle:
    """Raises ValueError if that is no puzzle's name."""
    match str(name).split(maxsplit=2):
        case ["win", moves, index] if 0 <= int(index) < puzzles.count(int(moves)):
            return WinIn(int(moves), int(index))
        case ["escape", index] if 0 <= int(index) < escapes.count():
            return Escape(int(index))
        case ["own", cells, text]:
            board, line = puzzles.decode(text)
            return OwnEscape(BoardWithLine(board.with_cells(int(cells)), line))
    raise ValueError(f"no puzzle is called {name!r}")
