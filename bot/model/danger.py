"""What the solver has proved about the buttons of a shared board."""

from collections.abc import Mapping
from typing import NamedTuple

from engine import suggestions
from engine.board import Board, Move
from engine.solver.answers import Verdict


def buttons(board: Board) -> tuple[Move, ...]:
    return tuple(suggestions.natural(board, suggestions.for_board(board)).values())


class Danger(NamedTuple):
    verdicts: Mapping[Move, Verdict]  # of the position after each button's move

    @property
    def buttons(self) -> int:
        return len(self.verdicts)

    @property
    def losing(self) -> int:
        return sum(verdict is Verdict.LOST for verdict in self.verdicts.values())

    @property
    def takes_a_save(self) -> bool:
        return 2 * self.losing >= self.buttons > 0

    def __str__(self) -> str:
        return " ".join(f"{move}:{verdict}" for move, verdict in self.verdicts.items())

    @classmethod
    def parse(cls, text: str) -> "Danger":
        """The inverse of `str`."""
        pairs = (pair.split(":") for pair in text.split())
        return cls({Move.parse(move): Verdict(verdict) for move, verdict in pairs})
