"""What commands and taps share: finding the game, playing on it, and asking when in doubt."""

from discord import ButtonStyle

from bot.chat.dispatch.reply import button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.serve import RefusalWithButtons
from bot.chat.play.board_message import show
from bot.chat.play.moving import Change, ask_which
from bot.errors import Outdated
from bot.language import _
from bot.model.game import SavedGame
from bot.service.play.playing import GameOver
from engine.errors import Ambiguous
from engine.phrase import say

OUTDATED_QUESTION = say("The game has changed since I asked, so I left it as it is.")


async def game_in_progress(request: Request) -> SavedGame:
    try:
        saved = await request.app.playing.in_progress(request.asker)
    except GameOver as over:
        ways_back = [
            [button(_("Back to {title}", title=one.mode.title), "resume", one.id, style=ButtonStyle.primary)]
            for one in over.in_progress
        ]
        raise RefusalWithButtons(str(over), ways_back) from None
    await request.prepare_to_show(saved)
    return saved


async def tapped_game(
    request: Request, game_id: int, version: int, *, in_place: bool = True
) -> SavedGame | None:
    """The game under a tap. If the tap is outdated, this shows where that game stands and returns None."""
    saved = await request.app.playing.own(request.asker, game_id)
    if saved.version == version and saved.is_open:
        return saved
    await show(request, saved, in_place=in_place)
    return None


async def act(
    request: Request, saved: SavedGame, change: Change, *, in_place: bool = False, note: str = ""
) -> None:
    try:
        saved = await request.app.playing.play(request.asker, saved, change(saved.game))
    except Outdated:  # another process was quicker
        if not in_place:
            raise
        saved, note = await request.app.playing.own(request.asker, saved.id), ""
    await show(request, saved, in_place=in_place, note=note)


async def act_on_tap(request: Request, game_id: int, version: int, change: Change, note: str = "") -> None:
    if saved := await tapped_game(request, game_id, version):
        await act(request, saved, change, in_place=True, note=note)


async def play_or_ask(request: Request, saved: SavedGame, change: Change, *, in_place: bool = False) -> None:
    try:
        await act(request, saved, change, in_place=in_place)
    except Ambiguous as doubt:
        await ask_which(request, doubt, "meant", saved.id, saved.version)


async def ask_first(
    request: Request, question: str, label: str, verb: str, *details: int, or_not: str | None = None
) -> None:
    """Keep playing comes second, as Resign does under More, since a double tap's second half lands there."""
    go_ahead = button(label, verb, *details, style=ButtonStyle.danger)
    await request.tell(question, [[go_ahead, button(or_not or _("Keep playing"), "dismiss")]])


async def ask_before_resigning(request: Request, saved: SavedGame) -> None:
    if saved.mode.is_try_under_way(saved, request.now):
        question = _("Resign? You get no second try at this deal. `/restart` starts it over instead.")
    else:
        question = _("Resign **{title}**? You can't come back to it.", title=saved.mode.title)
    if cost := saved.mode.cost_of_resigning(saved, request.now):
        question += f" {cost}"
    await ask_first(request, question, _("Resign"), "resign", saved.id, saved.version)
