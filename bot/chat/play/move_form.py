"""The form for typing several moves."""

from bot.chat.dispatch.drafts import Draft
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import form
from bot.chat.dispatch.routes import Routes
from bot.chat.play.acting import play_or_ask, tapped_game
from bot.chat.play.board_message import show
from bot.chat.play.moving import as_typed
from bot.language import _
from bot.model.game import SavedGame

routes = Routes()


@routes.button("type")
async def open_form(request: Tap, game_id: int, version: int) -> None:
    if saved := await tapped_game(request, game_id, version):
        await _ask(request, "typed", saved, Draft(request, "retype", game_id, version))


@routes.button("retype")
async def reopen_form(request: Tap, game_id: int, version: int) -> None:
    """The text comes back even if the game has moved on, since a move may be just what it lacked."""
    saved = await request.app.playing.own(request.asker, game_id)
    if saved.is_open:
        await _ask(request, "retyped", saved, Draft(request, "retype", game_id, version))
    else:
        await show(request, saved)


@routes.button("typed", light=True)
async def typed(request: Tap, game_id: int, version: int) -> None:
    await _play(request, game_id, version, in_place=True)


@routes.button("retyped", light=True)
async def retyped(request: Tap, game_id: int, version: int) -> None:
    """This form came from a refusal, which is no board and has served its turn."""
    await request.dismiss()
    await _play(request, game_id, version, in_place=False)


async def _ask(request: Tap, verb: str, saved: SavedGame, draft: Draft) -> None:
    title, label = _("Type moves"), _("From and to, as many as you like")
    await request.ask(form(title, label, "3a 32 7h", verb, saved.id, saved.version, text=draft.text))


async def _play(request: Tap, game_id: int, version: int, in_place: bool) -> None:
    saved = await request.app.playing.own(request.asker, game_id)
    # The draft belongs to the position as it is now, so one that was played is never offered again.
    with Draft(request, "retype", saved.id, saved.version).kept(request):
        if saved.version == version and saved.is_open:
            await play_or_ask(request, saved, as_typed(request, request.typed), in_place=in_place)
        else:
            await show(request, saved, in_place=in_place)
