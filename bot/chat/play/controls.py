"""The buttons and the menu under a board.

Each id carries the game, its version and any picked pile, so picking needs no memory and a tap on an
outdated board is recognised. There are always five rows, and labels are short enough that four fit a phone,
so nothing moves under the finger.
"""

from datetime import datetime

from discord import ButtonStyle

from bot.chat.dispatch.reply import Button, Row, Rows, button
from bot.chat.play.move_controls import LAYOUT, MoveControls, Verbs
from bot.language import _
from bot.model.game import SavedGame
from bot.model.modes.mode import Help
from bot.model.modes.onward import NextEventDeal, NextLesson, NextPuzzle, SameDeal, Share
from bot.model.player import Preferences
from bot.model.state import Status
from engine import suggestions
from engine.board import HOME, Move, Pile
from engine.rules import moves_from

_VERBS = Verbs("go", "menu", idle="pick")
_HELP_VERBS = {Help.HINTS: "hint", Help.SOLUTION: "solution"}


class Controls:
    def __init__(self, saved: SavedGame, viewer: Preferences, now: datetime) -> None:
        self._saved, self._board, self._stamp = saved, saved.game.board, (saved.id, saved.version)
        self._moving = MoveControls(self._board, _VERBS, self._stamp, viewer.in_words)
        self._one_tap_a_move, self._help = viewer.one_tap, saved.mode.help(now)
        self.moves = suggestions.for_board(self._board)

    def at_rest(self, offer: Button | None = None) -> Rows:
        """`offer` takes the place of Hint."""
        if not self._saved.is_open:
            return self._after_the_game()
        if self._saved.is_out_of_moves:
            return self._after_a_try()
        if self._one_tap_a_move:
            piles, menu = self._moving.one_tap(self.moves, self._likeliest_first())
        else:
            piles = [[self._source(pile) for pile in row] for row in LAYOUT]
            menu = self._moving.menu(self._likeliest_first(), _("Or choose a move"))
        tools = [*self._history(), *self._hint(offer), button(_("More"), "more", *self._stamp)]
        return [*piles, tools, menu]

    def picked(self, source: Pile) -> Rows:
        """After the first of two taps: only the pile's destinations, itself and Cancel are enabled."""
        targets = {move.target for move in moves_from(self._board, source)}

        def destination(pile: Pile, label: str) -> Button:
            if pile == source:
                label = self._moving.button_label(Move(source, HOME)) if HOME in targets else label
                return button(label, "again", *self._stamp, source, style=ButtonStyle.primary)
            style = ButtonStyle.success if pile in targets else ButtonStyle.secondary
            return button(label, "drop", *self._stamp, source, pile, style=style, enabled=pile in targets)

        piles = [[destination(pile, self._moving.pile_label(pile)) for pile in row] for row in LAYOUT]
        cancel = button(_("Cancel"), "cancel", *self._stamp, style=ButtonStyle.danger)
        tools = [*self._history(enabled=False), destination(HOME, _("Home")), cancel]
        return [
            *piles,
            tools,
            self._moving.menu(suggestions.for_pile(self._board, source), _("Or choose where, and how many")),
        ]

    def more(self) -> Rows:
        """Back lies where More was, so a double tap does no harm."""
        restart = button(_("Restart"), "restart", *self._stamp, enabled=self._saved.game.moves > 0)
        back = button(_("Back"), "cancel", *self._stamp, style=ButtonStyle.primary)
        return [
            [button(_("Type moves"), "type", *self._stamp), button(_("Help"), "help")],
            [button(_("My games"), "games", 0), button(_("Settings"), "settings")],
            [restart, button(_("Resign"), "quit", *self._stamp, style=ButtonStyle.danger)],
            [*self._history(), *self._hint(), back],
            self._moving.menu(self._likeliest_first(), _("Or choose a move")),
        ]

    def _likeliest_first(self) -> list[Move]:
        """In a ranked game the order gives nothing away."""
        saved = self._saved
        return list(self.moves) if saved.mode.ranked else suggestions.likeliest_first(saved.game, self.moves)

    def _source(self, pile: Pile) -> Button:
        return button(
            self._moving.pile_label(pile),
            "pick",
            *self._stamp,
            pile,
            enabled=bool(moves_from(self._board, pile)),
        )

    def _history(self, enabled: bool = True) -> Row:
        game = self._saved.game
        return [
            button(_("Undo"), "undo", *self._stamp, enabled=enabled and game.moves > 0),
            button(_("Redo"), "redo", *self._stamp, enabled=enabled and game.undone > 0),
        ]

    def _hint(self, offer: Button | None = None) -> Row:
        verb = _HELP_VERBS.get(self._help)
        return [offer or button(_("Hint"), verb, *self._stamp)] if verb else []

    def _after_a_try(self) -> Rows:
        """The piles keep their places, so that a tap too many lands on nothing."""
        retry = button(_("Retry"), "restart", *self._stamp, style=ButtonStyle.primary)
        return [
            *self._moving.piles({}),
            [
                retry,
                button(_("Solution"), "solution", *self._stamp),
                button(_("Next"), "next", self._saved.id),
            ],
        ]

    def _after_the_game(self) -> Rows:
        saved, green = self._saved, ButtonStyle.success
        if saved.status is Status.SET_ASIDE:
            return [[back_button(saved.id)]]
        usual = [
            button(_("New game"), "new", saved.id, style=ButtonStyle.primary),
            button(_("Review"), "review", saved.id, enabled=saved.game.moves > 0),
            button(_("Replay"), "replay", saved.id, enabled=saved.game.moves > 0),
        ]
        match saved.mode.onward(saved):
            case NextPuzzle() | NextLesson():
                return [[button(_("Next"), "next", saved.id, style=ButtonStyle.primary)]]
            case Share():
                return [[button(_("Share"), "share", saved.id, style=green)], usual]
            case NextEventDeal(event_id):
                return [[button(_("Next deal"), "event", event_id, style=green)], usual]
            case SameDeal(deal, to_beat):
                return [[deal_button(_("Play this deal"), deal, to_beat)], usual]
        return [usual]


def back_button(game_id: int) -> Button:
    return button(_("Back to this game"), "resume", game_id, style=ButtonStyle.primary)


def deal_button(label: str, deal: int, to_beat: int | None) -> Button:
    return button(label, "deal", deal, *filter(None, [to_beat]), style=ButtonStyle.success)
