"""/learn, and what lessons and puzzles share: going on to the next, and being shown the solution."""

from discord import ButtonStyle

from bot.chat import words
from bot.chat.coach import puzzles
from bot.chat.dispatch.details import UnknownButton
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.acting import tapped_game
from bot.chat.play.board_message import show, show_started
from bot.language import _
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.modes.onward import NextLesson, NextPuzzle
from engine.typed import play_text

routes = Routes(puzzles.routes)


@routes.command("learn", "Never played FreeCell? Six short lessons")
@routes.button("learn", new_message=True)
async def learn(request: Request) -> None:
    await show_started(request, await request.app.exercises.learn(request.asker))


@routes.button("next")
async def next_one(request: Tap, game_id: int) -> None:
    """The next exercise takes the last one's message, so that a row of them fills no channel."""
    last = await request.app.playing.own(request.asker, game_id)
    match onward := last.mode.onward(last):
        case NextPuzzle():
            await puzzles.show_next(request, last, onward)
        case NextLesson():
            started = await request.app.exercises.after_a_lesson(request.asker, last, onward)
            await show_started(request, started, in_place_of=last if started.saved.mode.is_exercise else None)
        case _:
            raise UnknownButton


@routes.button("solution")
async def solution(request: Tap, game_id: int, version: int) -> None:
    if saved := await tapped_game(request, game_id, version):
        await reveal(request, saved, in_place=True)


@routes.button("onward", light=True)
async def follow_solution(request: Tap, game_id: int, version: int, move: str) -> None:
    if saved := await tapped_game(request, game_id, version):
        _require_a_solution(request, saved)
        saved = await request.app.playing.play(request.asker, saved, play_text(saved.game, move))
        await (reveal if saved.is_open else show)(request, saved, in_place=True)


async def reveal(request: Request, saved: SavedGame, *, in_place: bool) -> None:
    _require_a_solution(request, saved)
    saved, rest, restarted = await request.app.exercises.reveal(request.asker, saved)
    move = rest[0]
    said = words.move(saved.game.board, move, request.preferences.in_words)
    note = _("💡 Back at the start: **{move}**", move=said) if restarted else f"💡 **{said}**"
    play = button(_("Play"), "onward", saved.id, saved.version, move, style=ButtonStyle.primary)
    await show(request, saved, in_place=in_place, note=note, hint=move, offer=play)


def _require_a_solution(request: Request, saved: SavedGame) -> None:
    if saved.mode.help_on_offer(request.now) is not Help.SOLUTION:
        raise UnknownButton
