"""The controls that play a move: a button for each pile, and the menu. Shared boards have them too."""

from collections.abc import Callable
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.reply import MOST_CHOICES, Button, Option, Row, button, menu
from bot.language import _, translated
from bot.model.player import Preferences
from engine import suggestions
from engine.board import CELLS, COLUMNS, HOME, Board, Move, Pile


class Verbs(NamedTuple):
    move: str
    menu: str
    idle: str  # of a pile that has no move, whose button is disabled


class MoveControls:
    def __init__(self, board: Board, verbs: Verbs, stamp: tuple[int, int], aloud: bool = False) -> None:
        """`stamp` is the game's id and version."""
        self._board, self._verbs, self._stamp, self._aloud = board, verbs, stamp, aloud

    def piles(self, natural: dict[Pile, Move]) -> list[Row]:
        return self.laid_out(lambda pile: self._pile(pile, natural.get(pile)))

    def laid_out(self, button_of: Callable[[Pile], Button]) -> list[Row]:
        """The cells' row is there even without cells, so that the rows below it keep their places."""
        cells = list(map(button_of, self._board.cell_names)) or [
            button(_("No cells"), self._verbs.idle, *self._stamp, CELLS[0], enabled=False)
        ]
        return [cells, list(map(button_of, COLUMNS[:4])), list(map(button_of, COLUMNS[4:]))]

    def menu(self, moves: list[Move], prompt: str) -> Row:
        options = [
            Option(words.move(self._board, move, self._aloud), str(move)) for move in moves[:MOST_CHOICES]
        ]
        return [menu(prompt if moves else _("No moves left"), options, self._verbs.menu, *self._stamp)]

    def pile_label(self, pile: Pile) -> str:
        if not self._aloud:
            return pile
        cards = self._board[pile]
        return " · ".join([pile, translated(cards[-1].words) if cards else _("empty")])

    def _pile(self, pile: Pile, move: Move | None) -> Button:
        if move is None:
            return button(self.pile_label(pile), self._verbs.idle, *self._stamp, pile, enabled=False)
        if move.target == HOME:
            style = ButtonStyle.success
        else:
            style = ButtonStyle.primary if self._board[move.target] else ButtonStyle.secondary
        label = button_label(self._board, move, self._aloud)
        return button(label, self._verbs.move, *self._stamp, move, style=style)


def other_moves(board: Board, moves: list[Move], natural: dict[Pile, Move]) -> list[Move]:
    """Those of `moves` that no button plays, in their order, and then the shorter runs."""
    unplayed = [move for move in moves if natural.get(move.source) != move]
    return [*unplayed, *suggestions.shorter_runs(board, moves)]


def button_label(board: Board, move: Move, aloud: bool) -> str:
    if aloud:
        return f"{move.source} · {words.move(board, move, aloud=True)}"
    return f"{board[move.source][-move.size]}→{move.target}"


def taps_for(board: Board, move: Move, viewer: Preferences) -> str:
    """What to tap for a pile's natural move."""
    if viewer.one_tap:
        return _("Tap **{button}** under the cards.", button=button_label(board, move, viewer.in_words))
    target = _("Home") if move.target == HOME else move.target
    return _("Tap **{source}**, then **{target}**, under the cards.", source=move.source, target=target)
