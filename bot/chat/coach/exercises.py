"""/puzzle and /learn."""

from datetime import date

from discord import ButtonStyle
from discord.app_commands import Range

from bot.chat import words
from bot.chat.dispatch.details import UnknownButton
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.dispatch.serve import RefusalWithButtons
from bot.chat.play.acting import tapped_game
from bot.chat.play.board_message import show, show_started
from bot.language import _, refused
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.service.coach.exercises import FirstTryOpen
from engine.typed import play_text

routes = Routes()


@routes.command(
    "puzzle",
    "A position to win in a few moves",
    moves="How many, 3-12 (default: to suit your rating)",
    daily="Today's puzzle, the same for everyone",
)
@routes.button("puzzle", new_message=True)
async def puzzle(request: Request, moves: Range[int, 3, 12] | None = None, daily: bool = False) -> None:
    exercises, asker = request.app.exercises, request.asker
    if daily and moves:
        raise refused("Give `moves` or `daily`, not both: the daily puzzle has its own number of moves.")
    await request.prepare_to_start(daily or None)
    try:
        started = await (exercises.daily_puzzle(asker) if daily else exercises.puzzle(asker, moves))
    except FirstTryOpen as refusal:
        back = button(_("Back to it"), "resume", refusal.puzzle.id, style=ButtonStyle.primary)
        swap = button(_("Give it up"), "swap", refusal.puzzle.id, moves, style=ButtonStyle.danger)
        raise RefusalWithButtons(str(refusal), [[back, swap]]) from None
    await show_started(request, started)


@routes.button("swap", new_message=True)
async def swap_puzzle(request: Tap, game_id: int, moves: int) -> None:
    await request.prepare_to_start()
    left = await request.app.playing.own(request.asker, game_id)
    started, change = await request.app.exercises.swap(request.asker, left, moves)
    note = _("Last puzzle given up: rating {change:+}", change=change) if change else ""
    await show_started(request, started, note)


@routes.button("daypuzzle", new_message=True)
async def from_a_post(request: Tap, day: date) -> None:
    await show_started(request, await request.app.exercises.daily_puzzle(request.asker, day))


@routes.command("learn", "Never played FreeCell? Six short lessons")
@routes.button("learn", new_message=True)
async def learn(request: Request) -> None:
    await show_started(request, await request.app.exercises.learn(request.asker))


@routes.button("next")
async def next_one(request: Tap, game_id: int) -> None:
    """The next exercise takes the last one's message, so that a row of them fills no channel."""
    last = await request.app.playing.own(request.asker, game_id)
    started = await request.app.exercises.after(request.asker, last)
    await show_started(
        request, started, in_place_of=last if started.saved.mode.kind is last.mode.kind else None
    )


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
