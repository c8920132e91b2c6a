"""The buttons and the menu under a board.

Each id carries the game, its version and any picked pile, so picking needs no memory and a tap on an
outdated board is recognised. There are always five rows, and labels are short enough that four fit a phone,
so nothing moves under the finger. A button that changes the controls lies where the new ones are harmless,
since a double tap's second half lands there.
"""

from datetime import datetime

from discord import ButtonStyle

from bot.chat.dispatch.reply import MOST_CHOICES, Button, Row, Rows, button
from bot.chat.play import puzzle_controls
from bot.chat.play.move_controls import MoveControls, Verbs, button_label, other_moves
from bot.language import _
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.modes.onward import (
    ChallengeResult,
    EventLeaderboard,
    NextEventDeal,
    NextLesson,
    NextPuzzle,
    SameDeal,
    Share,
)
from bot.model.player import Preferences
from bot.model.state import Status
from engine import suggestions
from engine.board import ALL_CELLS, HOME, Move, Pile
from engine.dead_end import is_dead_end
from engine.deals import LAST_DEAL, Deal
from engine.rules import moves_from

_VERBS = Verbs("go", "menu", idle="pick")
_HELP_VERBS = {None: None, Help.HINT: "hint", Help.SOLUTION: "solution"}


class Controls:
    def __init__(self, saved: SavedGame, viewer: Preferences, now: datetime) -> None:
        self._saved, self._board, self._stamp = saved, saved.game.board, (saved.id, saved.version)
        self._moving = MoveControls(self._board, _VERBS, self._stamp, viewer.in_words)
        self._viewer, self._help = viewer, saved.mode.help_on_offer(now)
        self.moves = suggestions.for_board(self._board)

    def at_rest(self, offer: Button | None = None) -> Rows:
        """`offer` takes the place of Hint."""
        if not self._saved.is_open or self._saved.has_failed:
            return self._after_the_game()
        natural = self._natural()
        piles = self._moving.piles(natural) if self._viewer.one_tap else self._moving.laid_out(self._source)
        tools = [
            self._undo(),
            self._second_tool(),
            *self._hint(offer),
            button(_("More"), "more", *self._stamp),
        ]
        listed, others = self._listed(natural)
        prompt = _("Other moves (the rest: More)") if others > MOST_CHOICES else _("Or choose a move")
        return [*piles, tools, self._moving.menu(listed, prompt)]

    def picked(self, source: Pile) -> Rows:
        """After the first of two taps: only the pile's destinations, itself and Cancel are enabled."""
        targets, aloud = {move.target for move in moves_from(self._board, source)}, self._viewer.in_words

        def destination(pile: Pile, label: str) -> Button:
            if pile == source:
                if HOME in targets:  # with two taps a label begins with its pile, as a spoken one does anyway
                    label = button_label(self._board, Move(pile, HOME), aloud) if aloud else f"{pile}→{HOME}"
                return button(label, "again", *self._stamp, source, style=ButtonStyle.primary)
            style = ButtonStyle.success if pile in targets else ButtonStyle.secondary
            return button(label, "drop", *self._stamp, source, pile, style=style, enabled=pile in targets)

        piles = self._moving.laid_out(lambda pile: destination(pile, self._moving.pile_label(pile)))
        cancel = button(_("Cancel"), "cancel", *self._stamp, style=ButtonStyle.danger)
        # Neither Cancel nor Home lies on Hint, which marks the game.
        tools = [self._undo(enabled=False), cancel, *self._hint(enabled=False), destination(HOME, _("Home"))]
        return [
            *piles,
            tools,
            self._moving.menu(suggestions.for_pile(self._board, source), _("Or choose where, and how many")),
        ]

    def more(self) -> Rows:
        """Back lies where More was. Restart lies on the menu, where a second tap can't cost Redo its line."""
        listed, others = self._listed(self._natural())
        restart = button(_("Restart"), "restart", *self._stamp, enabled=self._saved.can_undo)
        back = button(_("Back"), "cancel", *self._stamp, style=ButtonStyle.primary)
        return [
            [button(_("Type moves"), "type", *self._stamp), button(_("Help"), "help")],
            [button(_("My games"), "games", 0), button(_("Settings"), "settings")],
            self._moving.menu(listed[MOST_CHOICES:], _("The rest of the moves"))
            if others > MOST_CHOICES
            else self._moving.menu(listed, _("Or choose a move")),
            [self._undo(), self._redo(), *self._hint(), back],
            [restart, button(_("Resign"), "quit", *self._stamp, style=ButtonStyle.danger)],
        ]

    def _second_tool(self) -> Button:
        """The row has no fifth place, so Redo is left to More where another button is needed more."""
        if puzzle := self._saved.mode.puzzle:
            return puzzle_controls.rules_button(puzzle)
        if self._saved.mode.is_known_lost and not self._saved.game.moves:
            # Translators: skips to a deal that can be won. Keep it short: it shares a row with three others.
            return button(_("Skip"), "skip", *self._stamp, style=ButtonStyle.success)
        return self._redo()

    def _natural(self) -> dict[Pile, Move]:
        """The moves that take one tap."""
        return suggestions.natural(self._board, self.moves) if self._viewer.one_tap else {}

    def _listed(self, natural: dict[Pile, Move]) -> tuple[list[Move], int]:
        """The menu's moves, and how many of them, at its head, no button plays."""
        saved = self._saved
        # In a ranked game the order gives nothing away.
        moves = self.moves if saved.mode.contest else suggestions.likeliest_first(saved.game, self.moves)
        others = other_moves(self._board, moves, natural)
        return [*others, *natural.values()], len(others)

    def _source(self, pile: Pile) -> Button:
        return button(
            self._moving.pile_label(pile),
            "pick",
            *self._stamp,
            pile,
            enabled=bool(moves_from(self._board, pile)),
        )

    def _undo(self, enabled: bool = True) -> Button:
        is_stuck = is_dead_end(self._board) or self._saved.is_cornered
        style = ButtonStyle.primary if is_stuck else ButtonStyle.secondary
        return button(_("Undo"), "undo", *self._stamp, style=style, enabled=enabled and self._saved.can_undo)

    def _redo(self) -> Button:
        return button(_("Redo"), "redo", *self._stamp, enabled=self._saved.game.undone > 0)

    def _hint(self, offer: Button | None = None, enabled: bool = True) -> Row:
        verb = _HELP_VERBS[self._help]
        return [offer or button(_("Hint"), verb, *self._stamp, enabled=enabled)] if verb else []

    def _after_the_game(self) -> Rows:
        saved, green = self._saved, ButtonStyle.success
        if saved.status is Status.SET_ASIDE:
            return [[back_button(saved.id)]]
        usual = [
            [
                new_game_button(saved.id),
                button(_("Replay"), "replay", saved.id, enabled=bool(saved.game.steps)),
            ],
            # Review lies where the question had Resign. Best line must not, since it costs the deal's record.
            [
                button(_("Review"), "review", saved.id, enabled=bool(saved.game.steps)),
                best_line_button("line", saved.id, enabled=not saved.game.start.won),
            ],
        ]
        match saved.mode.onward(saved):
            # An exercise's piles keep their places, so that a tap too many lands on nothing.
            case NextPuzzle() as onward if puzzle := saved.mode.puzzle:
                return [*self._moving.piles({}), *puzzle_controls.after_a_try(saved, puzzle, onward)]
            case NextLesson():
                return [
                    *self._moving.piles({}),
                    [button(_("Next"), "next", saved.id, style=ButtonStyle.primary)],
                ]
            case Share():
                return [[button(_("Share"), "share", saved.id, style=green)], *usual]
            case NextEventDeal(event_id):
                return [[button(_("Next deal"), "event", event_id, style=green)], *usual]
            case EventLeaderboard(event_id):
                return [[button(_("Leaderboard"), "eventranks", event_id, style=green)], *usual]
            case ChallengeResult(challenge_id):
                return [[button(_("Result"), "result", challenge_id, style=green)], *usual]
            case SameDeal(deal, to_beat):
                again = deal_button(_("Play this deal"), deal, to_beat, after=saved)
                to_a_challenge = [challenge_button(deal.cells)] if saved.is_won else []
                return [[again, *next_deal_button(deal, saved)], *usual, to_a_challenge]
        return usual


def back_button(game_id: int) -> Button:
    return button(_("Back to this game"), "resume", game_id, style=ButtonStyle.primary)


def new_game_button(game_id: int) -> Button:
    return button(_("New game"), "new", game_id, style=ButtonStyle.primary)


def challenge_button(cells: int) -> Button:
    return button(_("Challenge a friend"), "challenge", cells, emoji="⚔️")


def deal_button(label: str, deal: Deal, to_beat: int | None = None, after: SavedGame | None = None) -> Button:
    """Only a game that was dealt as private passes that on. Its message can be private for other reasons."""
    verb = "trydeal" if after and not after.private else "deal"
    return button(label, verb, *deal_details(deal, to_beat), style=ButtonStyle.success)


def deal_details(deal: Deal, to_beat: int | None) -> list[int]:
    """For a button's id, which leaves out what goes without saying."""
    number, cells = deal
    return [number, *filter(None, [to_beat])] if cells == ALL_CELLS else [number, to_beat or 0, cells]


def next_deal_button(deal: Deal, after: SavedGame) -> Row:
    """The last deal has none."""
    return [deal_button(_("Next deal"), deal.following, after=after)] if deal.number < LAST_DEAL else []


def best_line_button(verb: str, *details: int, enabled: bool = True) -> Button:
    # Translators: the shortest known way to win a deal.
    return button(_("Best line"), verb, *details, enabled=enabled)
