"""Suggestions while a player types an option."""

from bot.chat import words
from bot.chat.dispatch.routes import Typist
from bot.language import _, spoken, translated
from bot.model import vocabulary
from bot.service.app import App
from engine import notation, suggestions
from engine.board import PILES, Board, Move
from engine.errors import FreeCellError
from engine.game import Game
from engine.typed import play_text, spell_out

LONGEST_VALUE = 100


async def moves(app: App, typist: Typist, typed: str) -> dict[str, str]:
    """What was typed comes first, because Enter takes the first suggestion."""
    typed = typed.strip()
    if len(typed) > LONGEST_VALUE:
        return {}
    offered = {typed: typed} if typed else {}
    if not (game := await _game_meant(app, typist)):
        return offered
    lead = ""
    if "·" not in typed and (after := _after(game, typed)):
        if len(typed) < LONGEST_VALUE - 10:  # a label that is cut short must still hold all of its value
            offered[typed] = f"{typed} · {translated(spell_out(game, after)[1])}"
        if typist.seat:  # a turn is one move
            return offered
        game, lead, typed = after, f"{typed}, ", ""
    beginning = "".join(filter(str.isalnum, typed.lower()))
    for move in suggestions.for_board(game.board):
        written, card = notation.write(game.board, move), game.board.moving(move)[0]
        names = (written,) if beginning in PILES else (written, card.code.lower(), str(card).lower())
        if any(name.startswith(beginning) for name in names) and len(lead + written) < LONGEST_VALUE - 10:
            offered.setdefault(lead + written, lead + move_label(game.board, move))
    return offered


async def homeward(app: App, typist: Typist, typed: str) -> dict[str, str]:
    typed = typed.strip()
    offered = {typed: typed} if 0 < len(typed) <= LONGEST_VALUE else {}
    if game := await _game_meant(app, typist):
        board = game.board
        offered |= {
            move.source: f"{move.source} · {board[move.source][-1]}" for move in suggestions.going_home(board)
        }
    return offered


async def dates(_app: App, _typist: Typist, typed: str) -> dict[str, str]:
    return _completed(typed, [_("today"), _("yesterday"), *_names_of("days")])


async def periods(_app: App, _typist: Typist, typed: str) -> dict[str, str]:
    recent = [_("today"), _("yesterday"), _("this week"), _("last week"), _("this month"), _("last month")]
    return _completed(typed, [*recent, *_names_of("days"), *_names_of("months")])


def move_label(board: Board, move: Move) -> str:
    """The notation comes first, since a suggestion goes on from what is being typed."""
    return f"{notation.write(board, move)} · {words.move(board, move)}"


def _names_of(what: str) -> list[str]:
    return [name for _number, name in sorted(getattr(spoken().locale, what)["format"]["wide"].items())]


def _completed(typed: str, names: list[str]) -> dict[str, str]:
    """What was typed, and the names in which a word begins with it."""
    typed = typed.strip()[:LONGEST_VALUE]
    fitting = [name for name in names if f" {vocabulary.folded(typed)}" in f" {vocabulary.folded(name)}"]
    return {name: name for name in (typed, *fitting) if name}


async def _game_meant(app: App, typist: Typist) -> Game | None:
    if typist.seat:
        return shared.game if (shared := await app.together.current(typist.seat)).is_open else None
    saved = await app.playing.peek(typist.id)
    return saved.game if saved and saved.is_open and not saved.is_unseen else None


def _after(game: Game, typed: str) -> Game | None:
    try:
        return play_text(game, vocabulary.moves_in_english(typed))
    except FreeCellError:
        return None
