"""Playing by the buttons and the menu under a board."""

from collections.abc import Callable
from functools import partial

from bot.store.games import Outdated
from bot.ui.board_message import show
from bot.ui.controls import controls, moves_to_offer, picked
from bot.ui.request import Interaction
from bot.ui.routes import Routes
from bot.ui.table import act, own_game, tapped_game
from engine.board import HOME, Move
from engine.game import Game
from engine.rules import judge, moves_from
from engine.typed import play_text

routes = Routes()


@routes.button("pick")
async def pick(request: Interaction, game_id: str, version: str, pile: str) -> None:
    if saved := await tapped_game(request, game_id, version):
        await request.edit_controls(picked(saved, pile))


@routes.button("cancel")
async def cancel(request: Interaction, game_id: str, version: str) -> None:
    if saved := await tapped_game(request, game_id, version):
        await request.edit_controls(controls(saved, moves_to_offer(saved)))


@routes.button("again")
async def pick_again(request: Interaction, game_id: str, version: str, pile: str) -> None:
    board = (await own_game(request, game_id)).game.board
    if Move(pile, HOME) in moves_from(board, pile):
        await drop(request, game_id, version, pile, HOME)
    else:
        await cancel(request, game_id, version)


@routes.button("drop")
async def drop(request: Interaction, game_id: str, version: str, source: str, target: str) -> None:
    await on_board(request, game_id, version, lambda game: game.play(judge(game.board, source, target)))


@routes.button("menu")
async def choose(request: Interaction, game_id: str, version: str) -> None:
    await on_board(request, game_id, version, partial(play_text, text=" ".join(request.chosen)))


@routes.button("undo")
async def undo(request: Interaction, game_id: str, version: str) -> None:
    await on_board(request, game_id, version, Game.undo, note="Took back 1 move.")


@routes.button("redo")
async def redo(request: Interaction, game_id: str, version: str) -> None:
    await on_board(request, game_id, version, Game.redo)


async def on_board(
    request: Interaction, game_id: str, version: str, change: Callable[[Game], Game], note: str = ""
) -> None:
    if saved := await tapped_game(request, game_id, version):
        try:
            await act(request, saved, change, in_place=True, note=note)
        except Outdated:  # another process was quicker
            await show(request, await own_game(request, game_id), in_place=True)
