"""/board and /games: showing a game again, and choosing between games."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from bot.chat import words
from bot.chat.dispatch.details import Count
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import MOST_CHOICES, Option, Reply, Rows, button, menu
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.board_message import show, show_started
from bot.chat.play.challenge_news import offer_to_play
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
    game: Literal["casual", "daily", "race", "event", "challenge", "puzzle", "lesson"] | None = None,
) -> None:
    app, asker = request.app, request.asker
    if game is None:
        saved = await app.playing.current(asker)
    elif Kind(game) is Kind.RACE:
        saved = await app.races.switch_to(asker)
    elif Kind(game) is Kind.CHALLENGE and (waiting := await app.challenges.to_offer(asker)):
        await offer_to_play(
            request, _("**Waiting for you.** A challenge's clock starts when you see its board."), waiting
        )
        return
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
    challenges = await request.app.challenges.among(
        [one.mode.contest.id for one in found if one.mode.contest]
    )
    rivals = {one.id: words.plain_name(one.rival_of(request.user.id).name) for one in challenges}

    def rows(rivals: Mapping[int, str]) -> Rows:
        return [
            [menu(_("Choose a game"), [_option(one, rivals, request.now) for one in found], "choose")],
            older,
        ]

    return Reply(_("**Your games**, unfinished ones first."), rows(rivals), rows_without_names=rows({}))


def _option(listed: ListedGame, rivals: Mapping[int, str], now: datetime) -> Option:
    """`rivals` are names, by challenge."""
    contest, state = listed.mode.contest, translated(_STATES[listed.status])
    if listed.unranked:
        state = _("Finished, not ranked")
    elif listed.status is Status.WON and listed.mode.can_be_outplayed:
        state = _("Finished")
    elif listed.status is Status.OPEN and contest and not contest.is_open(now):
        state = _("Closed, not finished")
    about = [state, words.moves(listed.moves), words.cards_home(listed.cards_home)]
    label = " · ".join(filter(None, [listed.mode.title, contest and rivals.get(contest.id)]))
    return Option(label, str(listed.id), " · ".join([*about, _("current")] if listed.is_current else about))
