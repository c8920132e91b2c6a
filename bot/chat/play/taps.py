"""Playing by the buttons and the menu under a board."""

from functools import partial

from bot.chat.dispatch.details import Source, Target
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Rows
from bot.chat.dispatch.routes import Routes
from bot.chat.play.acting import act, act_on_tap, ask_before_resigning, tapped_game
from bot.chat.play.board_message import show
from bot.chat.play.controls import Controls
from bot.model.game import SavedGame
from engine.board import HOME, Move
from engine.game import Game
from engine.rules import judge, moves_from
from engine.typed import play_text

routes = Routes()


@routes.button("go", light=True)
async def go(request: Tap, game_id: int, version: int, move: str) -> None:
    await act_on_tap(request, game_id, version, partial(play_text, text=move))


@routes.button("menu", light=True)
async def choose(request: Tap, game_id: int, version: int) -> None:
    await go(request, game_id, version, " ".join(request.chosen))


@routes.button("undo", light=True)
async def undo(request: Tap, game_id: int, version: int) -> None:
    await act_on_tap(request, game_id, version, Game.undo)


@routes.button("redo", light=True)
async def redo(request: Tap, game_id: int, version: int) -> None:
    await act_on_tap(request, game_id, version, Game.redo)


@routes.button("pick", light=True)
async def pick(request: Tap, game_id: int, version: int, pile: Source) -> None:
    if saved := await tapped_game(request, game_id, version):
        await _swap_controls(request, saved, _controls(request, saved).picked(pile))


@routes.button("drop", light=True)
async def drop(request: Tap, game_id: int, version: int, source: Source, target: Target) -> None:
    await act_on_tap(request, game_id, version, lambda game: game.play(judge(game.board, source, target)))


@routes.button("again", light=True)
async def pick_again(request: Tap, game_id: int, version: int, pile: Source) -> None:
    if saved := await tapped_game(request, game_id, version):
        if (home := Move(pile, HOME)) in moves_from(saved.game.board, pile):
            await act(request, saved, lambda game: game.play(home), in_place=True)
        else:
            await _swap_controls(request, saved, _controls(request, saved).at_rest())


@routes.button("cancel", light=True)
async def cancel(request: Tap, game_id: int, version: int) -> None:
    if saved := await tapped_game(request, game_id, version):
        await _swap_controls(request, saved, _controls(request, saved).at_rest())


@routes.button("more", light=True)
async def more(request: Tap, game_id: int, version: int) -> None:
    if saved := await tapped_game(request, game_id, version):
        await _swap_controls(request, saved, _controls(request, saved).more())


@routes.button("restart")
async def restart(request: Tap, game_id: int, version: int) -> None:
    await act_on_tap(request, game_id, version, Game.restart)


@routes.button("quit")
async def resign(request: Tap, game_id: int, version: int) -> None:
    if saved := await tapped_game(request, game_id, version):
        await ask_before_resigning(request, saved)


async def _swap_controls(request: Tap, saved: SavedGame, rows: Rows) -> None:
    """Without an upload, unless the board has to leave the public's sight."""
    if request.tapped_in_public and await request.is_private(saved):
        await show(request, saved, in_place=True, rows=rows)
    else:
        await request.edit_controls(rows)


def _controls(request: Tap, saved: SavedGame) -> Controls:
    return Controls(saved, request.preferences, request.now)
