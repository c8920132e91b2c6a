"""The post that opens the day in a server and follows it."""

import logging
from datetime import date

import discord

from bot.chat import words
from bot.chat.compete.daily import play_button
from bot.chat.compete.leaderboard import describe, leaders
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.codes import UNKNOWN_CHANNEL
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Reply, button
from bot.language import _, ngettext
from bot.model import days
from bot.model.modes.exercises import DailyPuzzleMode
from bot.model.notice import Notice
from bot.model.server import Server
from bot.service.app import App
from bot.store.reports import leaderboards
from bot.store.reports.leaderboards import Leaderboard, LeaderboardName

log = logging.getLogger(__name__)


async def send_post(context: Context, channel: Channel, notice: Notice) -> None:
    app, day = context.app, notice.day
    server = await app.servers.settings(notice.guild_id)
    try:
        posted = await post(context, channel, notice, await announcement(app, server, day))
    except discord.NotFound as error:
        # Only a deleted channel is final. With a permission missing, tomorrow's post has another try.
        if error.code == UNKNOWN_CHANNEL and server.post_channel_id == channel.id:
            log.warning("Switched off the daily post of server %s: its channel is gone", server.id)
            await app.servers.configure(server.id, app.clock(), post_channel_id=None)
        raise
    await app.posts.note_message(server.id, day, channel.id, posted.id)


async def send_progress(context: Context, channel: Channel, notice: Notice) -> None:
    app, day = context.app, notice.day
    if message_id := await app.posts.message_id(notice.guild_id, day):
        reply = await announcement(app, await app.servers.settings(notice.guild_id), day)
        try:
            await channel.edit(message_id, reply)
        except discord.NotFound:
            await app.posts.forget_message(notice.guild_id, day)


async def announcement(app: App, server: Server, day: date) -> Reply:
    lines = [
        _("## FreeCell daily · {date}", date=days.in_words(day)),
        _(
            "Everyone gets the same cards and one timed try. Fewest moves wins. It closes {when}.",
            when=days.moment(days.closing(day)),
        ),
        *await _so_far(app, server, day),
        *await _yesterday(app, server, day - days.DAY),
        *await _champions(app, server, day),
    ]
    if streak := await app.posts.server_streak(server.id, day, app.clock()):
        lines.append(
            ngettext(
                "🔥 This server has won {n} day in a row.",
                "🔥 This server has won {n} days in a row.",
                streak,
            )
        )
    else:
        lines.append(_("Win today to start this server's streak."))
    lines.append(await _puzzle(app, server, day))
    roles = [server.post_role_id] if server.post_role_id else []
    lines += [f"<@&{role}>" for role in roles]
    rows = [
        [play_button(day), button(_("Puzzle"), "daypuzzle", day, style=discord.ButtonStyle.primary)],
        [button(_("Leaderboard"), "ranks", "today", day), button(_("Remind me"), "remind", "on")],
    ]
    return Reply("\n".join(lines), rows, pings=words.pings(roles=roles))


async def _so_far(app: App, server: Server, day: date) -> list[str]:
    if not (playing := await leaderboards.entrants(app.db, server.id, day)):
        return []
    leaderboard = Leaderboard.of_day(app.db, "today", day, server.id)
    return [
        _("**So far** · {played:,} played · {won:,} won", played=playing, won=await leaderboard.size()),
        *(describe("today", line) for line in await leaders(leaderboard)),
    ]


async def _puzzle(app: App, server: Server, day: date) -> str:
    line = _("🧩 **Puzzle**: win in {goal} moves", goal=DailyPuzzleMode.of(day).goal)
    solvers = await leaderboards.puzzle_solvers(app.db, server.id, day)
    return " · ".join([line, ngettext("{n:,} solved it", "{n:,} solved it", solvers)]) if solvers else line


async def _yesterday(app: App, server: Server, day: date) -> list[str]:
    if not (played := await leaderboards.entrants(app.db, server.id, day)):
        return []
    leaderboard = Leaderboard.of_day(app.db, "today", day, server.id)
    podium = [describe("today", line) for line in await leaders(leaderboard, places=3)]
    return [
        _("**Yesterday** · {played:,} played · {won:,} won", played=played, won=await leaderboard.size()),
        *podium,
    ]


async def _champions(app: App, server: Server, day: date) -> list[str]:
    async def winners(name: LeaderboardName) -> str:
        best = await leaders(Leaderboard.of_day(app.db, name, day - days.DAY, server.id))
        return f"{words.names(best)} · {words.points(best[0].score)}" if best else ""

    lines = []
    if day.weekday() == 0 and (names := await winners("week")):
        lines.append(_("🏆 **Champion of the week**: {names}", names=names))
    if day.day == 1 and (names := await winners("month")):
        lines.append(_("🏆 **Champion of the month**: {names}", names=names))
    return lines
