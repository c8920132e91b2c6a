"""/daily: one deal a date for everybody."""

from collections.abc import Mapping
from datetime import date as Date

from bot import days
from bot.errors import Refusal
from bot.store import challenges
from bot.store.saved import Origin
from bot.ui import play, ranked_finish, words
from bot.ui.app import App
from bot.ui.board_message import show
from bot.ui.controls import play_daily_button
from bot.ui.reply import Reply
from bot.ui.request import Interaction, Request
from bot.ui.routes import Routes
from bot.ui.table import own_game

routes = Routes()


async def _dates(_app: App, _player_id: int, typed: str) -> Mapping[str, str]:
    typed = typed.strip()[:100]
    names = [name for name in ("today", "yesterday", *days.WEEKDAYS) if name.startswith(typed.lower())]
    return {name: name for name in (typed, *names) if name}


@routes.command(
    "daily",
    "Play today's deal, the same for everyone",
    date="An earlier daily: YYYY-MM-DD, yesterday, monday",
    suggest={"date": _dates},
)
@routes.button("daily")
async def daily(request: Request, date: str | None = None) -> None:
    today = (await request.server()).today(request.now)
    day = today if date is None else days.read_date(date, today)
    if day == today:
        challenge = await request.app.dealer.daily(day)
    elif found := await challenges.daily(request.db, day):
        challenge = found
        if not challenge.is_open(request.now):
            await play.deal_casual(request, challenge.deal, Origin.PLAYER, note=_unranked(day, challenge.par))
            return
        if not await challenges.game_in(request.db, challenge, request.user.id):
            raise _not_yet(day) if day > today else _too_late(day)
    else:
        raise _not_yet(day) if day > today else await _never_dealt(request, day)
    # Not `request.now`: the clock starts when the board is shown, however long the dealing took.
    await show(request, await challenges.enter(request.db, challenge, request.user.id, request.app.clock()))


@routes.button("share")
async def share(request: Interaction, game_id: str) -> None:
    saved = await own_game(request, game_id)
    if not saved.challenge or not saved.won_in_time:
        raise Refusal("Only a daily that was won before its close can be shared.")
    if request.app.shared.get(saved.id) == request.channel.id:
        raise Refusal("You have already shared that here.")
    text = await ranked_finish.shared(request, saved, saved.challenge)
    await request.send(Reply(text, [[play_daily_button()]]), private=False)
    request.app.shared[saved.id] = request.channel.id


def _unranked(day: Date, par: int) -> str:
    return f"The daily of {days.in_words(day)}, par {par}. It has closed, so this game is casual."


def _not_yet(day: Date) -> Refusal:
    return Refusal(f"The daily of {day} is in the future here. It opens at midnight on that date.")


def _too_late(day: Date) -> Refusal:
    return Refusal(
        f"The daily of {day} had to be begun on its date, and others can still finish it. "
        f"You can play it as a casual game once it closes, {words.moment(days.closing(day))}."
    )


async def _never_dealt(request: Request, day: Date) -> Refusal:
    first = await challenges.first_day(request.db)
    return Refusal(f"There was no daily on {day}." + (f" The first was on {first}." if first else ""))
