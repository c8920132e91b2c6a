"""The post that opens the day in a server and follows it."""

import logging
from dataclasses import replace
from datetime import date
from functools import lru_cache

import discord

from bot.chat import words
from bot.chat.compete.daily import play_button
from bot.chat.compete.post_text import post_text
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.codes import UNKNOWN_CHANNEL
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Reply, Upload, button
from bot.chat.play.pictures import look_of
from bot.language import Language, _, speaking, spoken
from bot.model.modes.exercises import DailyPuzzleMode
from bot.model.notice import Notice
from bot.model.player import Preferences
from bot.model.server import Server
from bot.service.app import App
from render import layout
from render.board import draw_board
from render.png import png
from render.text import alt_text

log = logging.getLogger(__name__)


async def send_post(context: Context, channel: Channel, notice: Notice) -> None:
    app, day, now = context.app, notice.day, context.app.clock()
    server = await app.servers.settings(notice.guild_id)
    if notice.tries and not notice.in_doubt_since and day < server.today(now):
        return  # it was refused all day, and the next date's takes its place
    try:
        posted = await post(context, channel, notice, await with_picture(app, server, day))
    except discord.NotFound as error:
        if error.code == UNKNOWN_CHANNEL and server.post_channel_id == channel.id:
            log.warning("Switched off the daily post of server %s: its channel is gone", server.id)
            await app.servers.configure(server.id, now, post_channel_id=None)
        raise
    await app.posts.note_message(server.id, day, channel.id, posted.id, now)


async def send_progress(context: Context, channel: Channel, notice: Notice) -> None:
    app, day = context.app, notice.day
    if message_id := await app.posts.message_id(notice.guild_id, day):
        reply = await _announcement(app, await app.servers.settings(notice.guild_id), day)
        try:
            await channel.edit_around_picture(message_id, reply)
        except discord.NotFound:
            await app.posts.forget_message(notice.guild_id, day)


async def with_picture(app: App, server: Server, day: date) -> Reply:
    return replace(await _announcement(app, server, day), upload=_picture(day, spoken()))


async def _announcement(app: App, server: Server, day: date) -> Reply:
    rows = [
        [play_button(day), button(_("Puzzle"), "daypuzzle", day, style=discord.ButtonStyle.primary)],
        [button(_("Leaderboard"), "ranks", "today", day), button(_("Remind me"), "remind", "on")],
    ]
    pings = words.pings(roles=[server.post_role_id] if server.post_role_id else [])
    return Reply(await post_text(app, server, day), rows, pings=pings)


@lru_cache(32)
def _picture(day: date, language: Language) -> Upload:
    """Of the puzzle, since the daily's deal is secret. All servers that speak the language share it."""
    puzzle = DailyPuzzleMode.of(day)
    board, height = puzzle.start, layout.least_height(max(map(len, puzzle.start.columns)))
    with speaking(language):
        picture = draw_board(board, look_of(Preferences()), height=height)
        about = _("The daily puzzle. {board}", board=alt_text(board, language))
    return Upload("puzzle.png", png(picture), about, instead=str)  # the button `Puzzle` shows it too
