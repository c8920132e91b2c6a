"""/board and /games: showing a game again, and choosing between games."""

from datetime import datetime
from typing import Literal

from bot.chat import words
from bot.chat.dispatch.details import Count
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import MOST_CHOICES, Option, Reply, button, menu
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.board_message import show, show_started
from bot.language import _, refused, translated
from bot.model.game import ListedGame
from bot.model.modes.mode import Kind
from bot.model.state import Status
from engine.phrase import say

routes = Routes()

_STATES = {
    Status.OPEN: say("In progress"),
    Status.SET_ASIDE: say("Set aside"),
    Status.WON: say("Won"),
    Status.RESIGNED: say("Resigned"),
}


@routes.command(
    "board",
    "Show your game again",
    text="Add the board as text that other programs can read",
    game="Switch to another of your games",
    light=True,
)
async def board(
    request: Request,
    text: bool = False,
    game: Literal["casual", "daily", "race", "event", "puzzle", "lesson"] | None = None,
) -> None:
    app, asker = request.app, request.asker
    if game is None:
        saved = await app.playing.current(asker)
    elif Kind(game) is Kind.RACE:
        saved = await app.races.switch_to(asker)
    else:
        saved = await app.playing.switch_to(asker, Kind(game))
    await show(request, saved, with_text=text)


@routes.button("resume", new_message=True)
async def go_back(request: Tap, game_id: int) -> None:
    await show_started(request, await request.app.playing.resume(request.asker, game_id))


@routes.command("games", "Your recent games, to go back to one")
async def games(request: Request) -> None:
    await request.send(await _list(request, 0), private=True)


@routes.button("games", new_message=True)
async def tap_games(request: Tap, page: Count) -> None:
    await request.send(await _list(request, page), private=True)


@routes.button("choose")
async def choose(request: Tap) -> None:
    started = await request.app.playing.resume(request.asker, request.chosen_id)
    await request.dismiss()
    await show_started(request, started)


async def _list(request: Request, page: int) -> Reply:
    found = await request.app.playing.listed(request.asker, MOST_CHOICES + 1, page * MOST_CHOICES)
    if not found:
        raise refused("You have no games here yet. `/new` deals one.")
    older = [button(_("Older games"), "games", page + 1)] if len(found) > MOST_CHOICES else []
    options = [_option(listed, request.now) for listed in found]
    return Reply(
        _("**Your games**, unfinished ones first."), [[menu(_("Choose a game"), options, "choose")], older]
    )


def _option(listed: ListedGame, now: datetime) -> Option:
    challenge, state = listed.mode.challenge, translated(_STATES[listed.status])
    if listed.unranked:
        state = _("Finished, not ranked")
    elif listed.status is Status.OPEN and challenge and not challenge.is_open(now):
        state = _("Closed, not finished")
    about = [state, words.moves(listed.moves), words.cards_home(listed.cards_home)]
    return Option(
        listed.mode.title, str(listed.id), " · ".join([*about, _("current")] if listed.is_current else about)
    )
