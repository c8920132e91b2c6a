"""The post that opens the day in a server."""

import logging
from datetime import date

import discord

from bot import days
from bot.store import guilds
from bot.store.guilds import Guild
from bot.store.leaderboards import Leaderboard, server_streak
from bot.ui import words
from bot.ui.app import App
from bot.ui.controls import play_daily_button
from bot.ui.leaderboard import describe
from bot.ui.reply import DISCORD_TROUBLE, Reply

log = logging.getLogger(__name__)

MOST_AT_ONCE = 40  # channel routes share 50 requests a second


async def post_due(app: App, client: discord.Client) -> None:
    for guild in await guilds.due_posts(app.db, app.clock(), MOST_AT_ONCE):
        if await guilds.claim_post(app.db, guild, app.clock()):
            await _post(app, client, guild)


async def _post(app: App, client: discord.Client, guild: Guild) -> None:
    now, posted_day = app.clock(), guild.posted_day
    today = guild.today(now)
    # After downtime only today's goes out, and a change of time zone never repeats a date.
    is_time = now.astimezone(guild.zone).hour >= guild.post_hour
    if guild.post_channel_id and is_time and (posted_day is None or posted_day < today):
        reply = await announcement(app, guild, today)
        channel = client.get_partial_messageable(guild.post_channel_id, guild_id=guild.id)
        try:
            await channel.send(**reply.for_sending(), nonce=f"{guild.id:x}{today:%y%m%d}")
        except (discord.Forbidden, discord.NotFound):
            log.warning(
                "Switched off the daily post of server %s: its channel is gone or closed to me", guild.id
            )
            await guilds.configure(app.db, guild.id, now, post_channel_id=None)
            app.servers.forget_settings(guild.id)
            return
        except DISCORD_TROUBLE as trouble:
            log.warning(
                "The daily post of server %s will be tried again: %s", guild.id, type(trouble).__name__
            )
            return
        posted_day = today
    await guilds.finish_post(app.db, guild, posted_day, now)


async def announcement(app: App, guild: Guild, today: date) -> Reply:
    lines = [f"## FreeCell daily · {days.in_words(today)}", "One deal for everyone, and one ranked try."]
    if podium := await Leaderboard(app.db, "today", today - days.DAY, guild.id).top(3):
        lines += ["**Yesterday**", *(describe("today", line) for line in podium)]
    if streak := await server_streak(app.db, guild.id, today - days.DAY):
        lines.append(f"🔥 This server has won {words.count(streak, 'day')} in a row.")
    else:
        lines.append("Win today to start this server's streak.")
    return Reply("\n".join(lines), [[play_daily_button()]])
