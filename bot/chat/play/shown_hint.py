"""A hint as its board shows it: a line of text, a marked move and a button."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.reply import button
from bot.chat.dispatch.request import Request
from bot.chat.play.board_message import Extras
from bot.language import _, ngettext
from bot.model.game import SavedGame
from engine.board import Board, Move
from engine.purpose import Aim, purpose
from engine.solver.answers import Advice

WIDEST = 42  # characters that a phone shows in a line


def extras(request: Request, saved: SavedGame, advice: Advice | None) -> Extras:
    stamp, game, note, move, offer = (saved.id, saved.version), saved.game, "", None, None
    if advice and (line := advice.solution.line):
        move, note = line[0], _next_move(game.board, line, game.autoplay, request.preferences.in_words)
        offer = button(_("Play"), "follow", *stamp, move, style=ButtonStyle.primary)
    elif advice and advice.downfall:
        steps = game.moves - advice.downfall.moves
        note = ngettext(
            "💡 **No win from here.** Go back {n} move.", "💡 **No win from here.** Go back {n} moves.", steps
        )
        offer = button(_("Rewind"), "rewind", *stamp, steps, style=ButtonStyle.primary)
    elif advice:
        note = _("💡 **I see no win**, not even from the start.")
    return Extras(note=note, hint=move, offer=offer)


def _next_move(board: Board, line: Sequence[Move], autoplay: bool, aloud: bool) -> str:
    """The move and what it achieves, and the length of the line where there is room."""
    move, (aim, card) = line[0], purpose(board, line, autoplay)
    said = "💡 " + _sentence(
        aim, words.move_in_brief(board, move, aloud), card.words if card and aloud else card, move.source
    )
    longer = " · ".join([said, ngettext("{n} move to win", "{n} moves to win", len(line))])
    return longer if line[1:] and (aloud or len(longer.replace("*", "")) < WIDEST - 1) else said


def _sentence(aim: Aim, move: str, card: object, pile: str) -> str:
    match aim:
        case Aim.WIN:
            # Translators: these hints should fit about 40 characters with a move such as "9♦ on 10♠".
            return _("**{move}** wins the game", move=move)
        case Aim.FREE:
            return _("**{move}** frees the {card}", move=move, card=card)
        case Aim.EMPTY_COLUMN:
            return _("**{move}** empties column {pile}", move=move, pile=pile)
        case Aim.EMPTY_CELL:
            return _("**{move}** empties cell {pile}", move=move, pile=pile)
        case Aim.FOLLOW:
            return _("**{move}** lets the {card} follow", move=move, card=card)
        case Aim.PLACE:
            return _("**{move}** makes room for {card}", move=move, card=card)
        case Aim.DIG:
            return _("**{move}** digs for the {card}", move=move, card=card)
        case Aim.CLEAR:
            return _("**{move}** helps clear column {pile}", move=move, pile=pile)
        case Aim.UNCOVER:
            return _("**{move}** uncovers the {card}", move=move, card=card)
