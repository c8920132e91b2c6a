"""What `/move`, `/cell` and `/home` make of a game, whether it is a player's own or a shared one."""

from collections.abc import Callable
from typing import TypeAlias

from bot.chat.dispatch.reply import button
from bot.chat.dispatch.request import Request
from bot.language import refused, translated
from bot.model import vocabulary
from bot.service.capacity.allowance import CHARACTERS_A_REQUEST
from engine import notation, suggestions
from engine.board import HOME
from engine.errors import Ambiguous
from engine.game import Game
from engine.phrase import say
from engine.scanner import ANY_CELL, Wish
from engine.typed import play_text, play_wishes

Change: TypeAlias = Callable[[Game], Game]


def as_typed(request: Request, text: str) -> Change:
    if requests := min(len(text), notation.MAX_TEXT) // CHARACTERS_A_REQUEST:
        request.app.allowance.ask(request.user.id, requests)
    return lambda game: play_text(game, vocabulary.moves_in_english(text))


def to_a_cell(column: int) -> Change:
    return lambda game: play_wishes(game, [Wish(notation.read_pile(str(column)), ANY_CELL)])


def homeward(pile: str | None) -> Change:
    if pile is None:
        return _only_card_home
    return lambda game: play_wishes(game, [Wish(notation.read_pile(vocabulary.moves_in_english(pile)), HOME)])


async def ask_which(request: Request, doubt: Ambiguous, verb: str, *stamp: int) -> None:
    """With a button for each reading, whose id ends in its moves."""
    if any(len(moves) > 60 for moves in doubt.readings):  # they must fit in a button's id
        raise refused("That can be read in more than one way. Write cards as `6♣ 7♦`, or piles as `6-c 7-d`.")
    row = [button(translated(label), verb, *stamp, moves) for moves, label in doubt.readings.items()]
    await request.tell(doubt.phrase, [row])


def _only_card_home(game: Game) -> Game:
    match suggestions.going_home(game.board):
        case []:
            raise refused("No card can go home yet.")
        case [only]:
            return game.play(only)
        case several:
            choices = {str(one): f"{one.source} · {game.board[one.source][-1]}" for one in several}
            raise Ambiguous(say("Which card should go home?"), choices)
