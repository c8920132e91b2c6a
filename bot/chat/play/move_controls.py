"""The controls that play a move: a button for each pile, and the menu. Shared boards have them too."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.reply import Button, Option, Row, button, menu
from bot.language import _, translated
from engine import notation, suggestions
from engine.board import CELLS, COLUMNS, HOME, Board, Move, Pile

LAYOUT = (CELLS, COLUMNS[:4], COLUMNS[4:])


class Verbs(NamedTuple):
    move: str
    menu: str
    idle: str  # of a pile that has no move, whose button is disabled


class MoveControls:
    def __init__(self, board: Board, verbs: Verbs, stamp: tuple[int, int], aloud: bool = False) -> None:
        """`stamp` is the game's id and version."""
        self._board, self._verbs, self._stamp, self._aloud = board, verbs, stamp, aloud

    def one_tap(self, moves: list[Move], likeliest_first: list[Move]) -> tuple[list[Row], Row]:
        """The piles' rows, and the menu. That is for what no button plays, so those moves come first."""
        natural = suggestions.natural(self._board, moves)
        listed = [*likeliest_first, *suggestions.shorter_runs(self._board, moves)]
        listed.sort(key=lambda move: natural.get(move.source) == move)
        return self.piles(natural), self.menu(listed, _("Or choose a move"))

    def piles(self, natural: dict[Pile, Move]) -> list[Row]:
        return [[self._pile(pile, natural.get(pile)) for pile in row] for row in LAYOUT]

    def menu(self, moves: list[Move], prompt: str) -> Row:
        options = [Option(move_label(self._board, move, self._aloud), str(move)) for move in moves]
        return [menu(prompt if moves else _("No moves left"), options, self._verbs.menu, *self._stamp)]

    def pile_label(self, pile: Pile) -> str:
        if not self._aloud:
            return pile
        cards = self._board[pile]
        return " · ".join([pile, translated(cards[-1].words) if cards else _("empty")])

    def button_label(self, move: Move) -> str:
        if self._aloud:
            return f"{move.source} · {words.move(self._board, move, aloud=True)}"
        return f"{move.source}→{move.target}"

    def _pile(self, pile: Pile, move: Move | None) -> Button:
        if move is None:
            return button(self.pile_label(pile), self._verbs.idle, *self._stamp, pile, enabled=False)
        if move.target == HOME:
            style = ButtonStyle.success
        else:
            style = ButtonStyle.primary if self._board[move.target] else ButtonStyle.secondary
        return button(self.button_label(move), self._verbs.move, *self._stamp, move, style=style)


def move_label(board: Board, move: Move, aloud: bool = False) -> str:
    return f"{notation.write(board, move)} · {words.move(board, move, aloud)}"
