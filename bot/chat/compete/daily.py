"""/daily: one deal a date for everybody."""

from datetime import date as Date

import discord
from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.details import UnknownButton
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Button, button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play import finish, sharing
from bot.chat.play.autocomplete import dates
from bot.chat.play.board_message import show_started
from bot.language import _, refused
from bot.model import days
from bot.model.modes.daily import DailyMode
from bot.model.typed_dates import read_date

routes = Routes()


def play_button(day: Date) -> Button:
    return button(_("Play"), "day", day, style=ButtonStyle.success, emoji="⏱️")


@routes.command(
    "daily",
    "One timed try at today's deal, which is the same for everyone",
    date="An earlier daily: YYYY-MM-DD, yesterday, monday",
    suggest={"date": dates},
)
@routes.button("dated", new_message=True)
@routes.button("today", new_message=True)
async def daily(request: Request, date: str | None = None) -> None:
    if date is None:
        await _play_or_ask(request)
    else:
        await _play(request, read_date(date, await request.app.dailies.today(request.asker)))


@routes.button("day", new_message=True)
async def from_a_post(request: Tap, day: Date) -> None:
    await _play_or_ask(request, day)


@routes.button("daily", new_message=True)
async def from_an_undated_post(request: Tap) -> None:
    if not request.tapped:
        raise UnknownButton
    await _play_or_ask(
        request, (await request.server()).today(discord.utils.snowflake_time(request.tapped.id))
    )


@routes.button("begin")
async def answer(request: Tap, day: Date) -> None:
    """The board takes the question's place, since a crowd's follow-ups would meet Discord's limit."""
    await _play(request, day, in_place=True)


async def _play_or_ask(request: Request, posted: Date | None = None) -> None:
    today = await request.app.dailies.today(request.asker)
    if (other := await request.app.dailies.other_date_meant(request.asker, posted)) is None:
        await _play(request, today)
        return
    closes_at = days.closing(other)
    if closes_at > request.now:
        text = _(
            "**Which daily?** The daily of {date} closes {when}. "
            "A daily's clock starts when you first see its board.",
            date=days.in_words(other),
            when=days.moment(closes_at),
        )
    else:
        text = _(
            "**Which daily?** The daily of {date} has closed, so it would be just for fun. "
            "A daily's clock starts when you first see its board.",
            date=days.in_words(other),
        )
    row = [
        button(days.in_words(other), "begin", other, style=ButtonStyle.primary),
        button(_("Today's"), "begin", today, style=ButtonStyle.success),
    ]
    await request.tell(text, [row])


async def _play(request: Request, day: Date, in_place: bool = False) -> None:
    started = await request.app.dailies.play(request.asker, day)
    note = "" if started.saved.mode.contest else _("That daily has closed: this is just for fun.")
    await show_started(request, started, note, in_place=in_place)


@routes.button("share", new_message=True)
async def share(request: Tap, game_id: int) -> None:
    saved = await request.app.playing.own(request.asker, game_id)
    if saved.is_open or not isinstance(daily := saved.mode, DailyMode):
        raise refused("Only a daily that is over can be shared.")
    name = words.name(request.asker.id, request.asker.name)
    lines = [
        _("**FreeCell daily · {date}**", date=days.in_words(daily.day)),
        f"**{name}** · {daily.shared_ending(saved, words.clock(saved.duration))}",
        *await finish.worded(request.app, request.asker, saved, daily.shared_figures(saved)),
    ]
    await sharing.share(request, saved, lines, play_button(daily.day))
