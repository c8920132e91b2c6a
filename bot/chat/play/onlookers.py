"""A tap on someone else's board plays nothing, and invites the onlooker to try the same cards."""

from discord import ButtonStyle

from bot.chat.dispatch.details import UnknownButton
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Button, button
from bot.chat.dispatch.routes import Routes
from bot.chat.play.board_message import show_started
from bot.chat.play.controls import deal_details
from bot.language import _
from bot.model.game import SavedGame
from bot.model.modes.onward import SameDeal, SamePuzzle
from bot.model.puzzles import Escape, StockPuzzle, WinIn
from engine import escapes, puzzles

routes = Routes()


@routes.for_onlookers
async def invite(request: Tap, theirs: SavedGame) -> None:
    """Where it can, the button names the cards and not the game, which its player may discard or delete."""
    text = _("That is someone else's game, but you can try the same cards from the start.")
    match theirs.mode.for_onlookers(theirs):
        case SamePuzzle(WinIn() | Escape() as puzzle):
            text = _("That is someone else's puzzle, but you can try it too. Your rating stays as it is.")
            row = [_try_button(puzzle), button(_("Another puzzle"), "puzzle")]
        case SameDeal(deal, to_beat):
            row = [_try("trydeal", *deal_details(deal, to_beat))]
        case _:
            row = [_try("tryboard", theirs.id)]
    await request.tell(text, [row])


@routes.button("tryboard", new_message=True)
async def try_board(request: Tap, game_id: int) -> None:
    await request.prepare_to_start()
    await show_started(request, await request.app.playing.copy(request.asker, game_id))


@routes.button("trypuzzle", new_message=True)
async def try_puzzle(request: Tap, moves: int, index: int) -> None:
    if index >= puzzles.count(moves):
        raise UnknownButton
    await show_started(request, await request.app.puzzles.for_an_onlooker(request.asker, WinIn(moves, index)))


@routes.button("tryescape", new_message=True)
async def try_escape(request: Tap, index: int) -> None:
    if index >= escapes.count():
        raise UnknownButton
    await show_started(request, await request.app.puzzles.for_an_onlooker(request.asker, Escape(index)))


def _try_button(puzzle: StockPuzzle) -> Button:
    if isinstance(puzzle, Escape):
        return _try("tryescape", puzzle.index)
    return _try("trypuzzle", puzzle.moves, puzzle.index)


def _try(verb: str, *details: object) -> Button:
    return button(_("Try"), verb, *details, style=ButtonStyle.success)
