"""/hint: the next move of a winning line, or the way back to one."""

from bot.chat.coach.exercises import reveal
from bot.chat.dispatch.details import Count
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play import shown_hint
from bot.chat.play.acting import OUTDATED_QUESTION, act_on_tap, ask_first, game_in_progress, tapped_game
from bot.chat.play.board_message import show
from bot.errors import Outdated, Refusal
from bot.language import _, ngettext
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.modes.daily import POINTS_WITH_HINTS
from engine.errors import Illegal
from engine.solver.answers import Advice
from engine.typed import play_text

routes = Routes()


@routes.command("hint", "Show a move that leads to a win. A win with hints sets no record.", queued=False)
async def hint(request: Request) -> None:
    saved = await game_in_progress(request)
    if saved.mode.help_on_offer(request.now) is Help.SOLUTION:
        await reveal(request, saved, in_place=False)
    else:
        await _hint_or_ask(request, saved, in_place=False)


@routes.button("hint", queued=False)
async def tap_hint(request: Tap, game_id: int, version: int) -> None:
    if saved := await tapped_game(request, game_id, version):
        await _hint_or_ask(request, saved, in_place=True)


@routes.button("withhints", queued=False)
async def finish_with_hints(request: Tap, game_id: int, version: int) -> None:
    """The board takes the question's place."""
    saved = await request.app.playing.own(request.asker, game_id)
    if saved.version == version and saved.is_open:
        await _show_advice(request, *await request.app.coaching.hint(request.asker, saved, ends_the_try=True))
    elif saved.game.hints:  # such as a double tap, which keeps its hint
        await _show_advice(request, saved, request.app.coaching.last_given(saved))
    else:
        raise Refusal(OUTDATED_QUESTION)


@routes.button("follow", queued=False, light=True)
async def follow(request: Tap, game_id: int, version: int, move: str) -> None:
    """The move takes its turn in the player's queue. A search for the next one holds up nothing."""
    app, asker = request.app, request.asker
    async with request.in_turn():
        saved = await app.playing.own(asker, game_id)
        if saved.version != version or not saved.is_open:  # such as a double tap, which keeps its hint
            await _show_advice(request, saved, app.coaching.last_given(saved))
            return
        saved = await app.playing.play(asker, saved, play_text(saved.game, move))
        if not saved.is_open or app.coaching.planned(saved):
            await _show_next(request, saved)
            return
    await _show_next(request, saved)


@routes.button("rewind")
async def rewind(request: Tap, game_id: int, version: int, steps: Count) -> None:
    note = ngettext("Took back {n} move. This can be won.", "Took back {n} moves. This can be won.", steps)
    await act_on_tap(request, game_id, version, lambda game: game.undo(steps), note)


async def _hint_or_ask(request: Request, saved: SavedGame, in_place: bool) -> None:
    if not (saved.mode.help_on_offer(request.now) and saved.mode.is_try_under_way(saved, request.now)):
        await _show_advice(request, *await request.app.coaching.hint(request.asker, saved), in_place=in_place)
        return
    question = _(
        "**Finish with hints?** That ends your ranked try, so you get no place on the day's leaderboard. "
        "Get all cards home, and you keep your streak and score {n} points. A win scores 50 or more.",
        n=POINTS_WITH_HINTS,
    )
    stamp = saved.id, saved.version
    await ask_first(request, question, _("Finish with hints"), "withhints", *stamp, or_not=_("Keep trying"))


async def _show_next(request: Tap, saved: SavedGame) -> None:
    """The move has been played, so its board is due in any case. If a hint is refused, Hint says why."""
    advice = None
    try:
        if saved.is_open:
            saved, advice = await request.app.coaching.hint(request.asker, saved)
    except Outdated:
        saved = await request.app.playing.own(request.asker, saved.id)
    except (Refusal, Illegal):
        pass
    await _show_advice(request, saved, advice)


async def _show_advice(
    request: Request, saved: SavedGame, advice: Advice | None, in_place: bool = True
) -> None:
    await show(request, saved, in_place=in_place, **shown_hint.extras(request, saved, advice))
