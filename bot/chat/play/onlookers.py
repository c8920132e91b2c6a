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
from bot.model.modes.exercises import PuzzleMode
from engine import puzzles

routes = Routes()


@routes.for_onlookers
async def invite(request: Tap, theirs: SavedGame) -> None:
    """Where it can, the button names the cards and not the game, which its player may discard or delete."""
    mode = theirs.mode
    if isinstance(mode, PuzzleMode):
        text = _("That is someone else's puzzle, but you can try it too. Your rating stays as it is.")
        row = [_try("trypuzzle", mode.goal, mode.index), button(_("Another puzzle"), "puzzle")]
    else:
        text = _("That is someone else's game, but you can try the same cards from the start.")
        row = [
            _try("trydeal", *deal_details(mode.deal, mode.cells, theirs.moves_to_beat))
            if mode.deal
            else _try("tryboard", theirs.id)
        ]
    await request.tell(text, [row])


@routes.button("tryboard", new_message=True)
async def try_board(request: Tap, game_id: int) -> None:
    await request.prepare_to_start()
    await show_started(request, await request.app.playing.copy(request.asker, game_id))


@routes.button("trypuzzle", new_message=True)
async def try_puzzle(request: Tap, moves: int, index: int) -> None:
    if index >= puzzles.count(moves):
        raise UnknownButton
    await show_started(request, await request.app.exercises.try_puzzle(request.asker, moves, index))


def _try(verb: str, *details: object) -> Button:
    return button(_("Try"), verb, *details, style=ButtonStyle.success)
