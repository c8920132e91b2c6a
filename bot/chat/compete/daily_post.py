"""The post that opens the day in a server and follows it."""

import logging
from collections.abc import Callable
from datetime import date

import discord

from bot.chat import words
from bot.chat.compete.daily import play_button
from bot.chat.compete.leaderboard import podium
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.codes import UNKNOWN_CHANNEL
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Reply, button
from bot.language import _, ngettext, translated
from bot.model import days
from bot.model.modes.exercises import DailyPuzzleMode
from bot.model.notice import Notice
from bot.model.server import Server
from bot.model.standings import month_key, week_key
from bot.service.app import App
from bot.store.reports import leaderboards
from bot.store.reports.leaderboards import Leaderboard, LeaderboardName
from engine.phrase import Phrase, say

log = logging.getLogger(__name__)


async def send_post(context: Context, channel: Channel, notice: Notice) -> None:
    app, day, now = context.app, notice.day, context.app.clock()
    server = await app.servers.settings(notice.guild_id)
    if notice.tries and not notice.in_doubt_since and day < server.today(now):
        return  # it was refused all day, and the next date's takes its place
    try:
        posted = await post(context, channel, notice, await announcement(app, server, day))
    except discord.NotFound as error:
        if error.code == UNKNOWN_CHANNEL and server.post_channel_id == channel.id:
            log.warning("Switched off the daily post of server %s: its channel is gone", server.id)
            await app.servers.configure(server.id, now, post_channel_id=None)
        raise
    await app.posts.note_message(server.id, day, channel.id, posted.id, now)


async def send_progress(context: Context, channel: Channel, notice: Notice) -> None:
    app, day = context.app, notice.day
    if message_id := await app.posts.message_id(notice.guild_id, day):
        reply = await announcement(app, await app.servers.settings(notice.guild_id), day)
        try:
            await channel.edit(message_id, reply)
        except discord.NotFound:
            await app.posts.forget_message(notice.guild_id, day)


async def announcement(app: App, server: Server, day: date) -> Reply:
    """It is read for days, so it says neither "today" nor "yesterday"."""
    first_open, eve = days.first_open(app.clock()), day - days.DAY
    is_open = day >= first_open
    eves_heading = _("The day before, so far") if eve >= first_open else _("The day before")
    lines = [
        _("## FreeCell daily · {date}", date=days.in_words(day)),
        _(
            "Everyone gets the same cards and one timed try. Fewest moves wins. It closes {when}.",
            when=days.moment(days.closing(day)),
        )
        if is_open
        else _("This daily has closed. You can still play it for fun."),
        *await _results(app, server, day, _("So far") if is_open else _("Result"), places=1),
        *await _results(app, server, eve, eves_heading, places=3),
        *await _champions(app, server, eve),
        *await _server_streak(app, server, day, is_open),
        await _puzzle(app, server, day),
    ]
    roles = [server.post_role_id] if server.post_role_id else []
    lines += [f"<@&{role}>" for role in roles]
    rows = [
        [play_button(day), button(_("Puzzle"), "daypuzzle", day, style=discord.ButtonStyle.primary)],
        [button(_("Leaderboard"), "ranks", "today", day), button(_("Remind me"), "remind", "on")],
    ]
    return Reply("\n".join(lines), rows, pings=words.pings(roles=roles))


async def _results(app: App, server: Server, day: date, heading: str, places: int) -> list[str]:
    if not (played := await leaderboards.entrants(app.db, server.id, day)):
        return []
    leaderboard = Leaderboard.of_day(app.db, "today", day, server.id)
    return [
        _(
            "**{heading}** · {played:,} played · {won:,} won",
            heading=heading,
            played=played,
            won=await leaderboard.size(),
        ),
        *podium("today", await leaderboard.leaders(places)),
    ]


async def _server_streak(app: App, server: Server, day: date, is_open: bool) -> list[str]:
    if not (streak := await app.posts.server_streak(server.id, day, app.clock())):
        return [_("Win this daily to start this server's streak.")] if is_open else []
    if not is_open:
        return [_("🔥 This was day {n} of this server's streak.", n=streak)]
    return [
        ngettext(
            "🔥 This server has won {n} day in a row.", "🔥 This server has won {n} days in a row.", streak
        )
    ]


async def _puzzle(app: App, server: Server, day: date) -> str:
    line = _("🧩 **Puzzle**: win in {goal} moves", goal=DailyPuzzleMode.of(day).goal)
    solvers = await leaderboards.puzzle_solvers(app.db, server.id, day)
    return " · ".join([line, ngettext("{n:,} solved it", "{n:,} solved it", solvers)]) if solvers else line


async def _champions(app: App, server: Server, last: date) -> list[str]:
    """Of a week or a month that ends with that date. Until its daily closes, they only lead."""
    periods: list[tuple[LeaderboardName, Callable[[date], str], Phrase, Phrase]] = [
        ("week", week_key, say("🏆 **Champion of the week**"), say("**Leading the week**")),
        ("month", month_key, say("🏆 **Champion of the month**"), say("**Leading the month**")),
    ]
    lines, is_open = [], app.clock() < days.closing(last)
    for name, key_of, crowned, leading in periods:
        if key_of(last) == key_of(last + days.DAY):
            continue
        if is_open:
            best = await Leaderboard.of_day(app.db, name, last, server.id).leaders()
        else:
            await app.posts.award_titles(app.clock())
            best = await Leaderboard.of_champions(app.db, name, key_of(last), server.id).leaders()
        if best.lines:
            parts = [
                translated(leading if is_open else crowned),
                words.names(best),
                words.points(best.lines[0].score),
            ]
            decided = _("decided {when}", when=days.moment(days.closing(last)))
            lines.append(" · ".join([*parts, decided] if is_open else parts))
    return lines
