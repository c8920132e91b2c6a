"""The commands that play and end a game."""

from functools import partial

from discord.app_commands import Range

from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play import autocomplete, moving
from bot.chat.play.acting import (
    OUTDATED_QUESTION,
    act,
    ask_before_resigning,
    game_in_progress,
    play_or_ask,
    tapped_game,
)
from bot.chat.play.board_message import show, takes_the_questions_place
from bot.errors import Refusal
from engine.game import MAX_ACTIONS, Game
from engine.typed import play_text

routes = Routes()


@routes.command(
    "move",
    "Play a move, or several",
    moves="From and to, such as 3 7. Columns are 1-8, cells a-d, home h.",
    suggest={"moves": autocomplete.moves},
    light=True,
)
async def move(request: Request, moves: str) -> None:
    await play_or_ask(request, await game_in_progress(request), moving.as_typed(request, moves))


@routes.command(
    "cell", "Move a column's last card to the first empty cell", column="The column, 1-8", light=True
)
async def cell(request: Request, column: Range[int, 1, 8]) -> None:
    await act(request, await game_in_progress(request), moving.to_a_cell(column))


@routes.command(
    "home",
    "Send a card home",
    pile="Its column (1-8) or cell (a-d). Leave it out and I'll find it.",
    suggest={"pile": autocomplete.homeward},
    light=True,
)
async def home(request: Request, pile: str | None = None) -> None:
    await play_or_ask(request, await game_in_progress(request), moving.homeward(pile))


@routes.button("meant", light=True)
async def answer(request: Tap, game_id: int, version: int, moves: str) -> None:
    await request.dismiss()
    if saved := await tapped_game(request, game_id, version, in_place=False):
        await act(request, saved, partial(play_text, text=moves))


@routes.command("undo", "Take back your last move", steps="How many moves to take back", light=True)
async def undo(request: Request, steps: Range[int, 1, MAX_ACTIONS] = 1) -> None:
    await act(request, await game_in_progress(request), lambda game: game.undo(steps))


@routes.command("redo", "Play again what you took back", steps="How many moves to play again", light=True)
async def redo(request: Request, steps: Range[int, 1, MAX_ACTIONS] = 1) -> None:
    await act(request, await game_in_progress(request), lambda game: game.redo(steps))


@routes.command("restart", "Go back to the start of this game. The clock keeps running.")
async def restart(request: Request) -> None:
    await act(request, await game_in_progress(request), Game.restart)


@routes.command("resign", "Give up this game")
async def resign(request: Request) -> None:
    saved = await request.app.puzzles.rest_of_a_climb(request.asker) or await game_in_progress(request)
    if saved.mode.is_at_stake(request.now):
        await ask_before_resigning(request, saved)
    else:
        await show(request, await request.app.playing.resign(request.asker, saved))


@routes.button("resign")
async def confirm_resign(request: Tap, game_id: int, version: int | None = None) -> None:
    saved = await request.app.playing.own(request.asker, game_id)
    if saved.is_open and version not in (None, saved.version):
        raise Refusal(OUTDATED_QUESTION)
    saved = await request.app.playing.resign(request.asker, saved)
    await show(request, saved, in_place=await takes_the_questions_place(request, saved))


@routes.button("dismiss", light=True)
async def dismiss(request: Tap) -> None:
    await request.dismiss()
