"""The post that opens the day in a server and follows it."""

import logging
from datetime import date
from functools import lru_cache, partial

import discord

from bot.chat import words
from bot.chat.compete.daily import play_button
from bot.chat.compete.post_text import fits, post_text
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.codes import UNKNOWN_CHANNEL
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Reply, Upload, button
from bot.chat.play.pictures import as_text, look_of
from bot.language import Language, _, speaking, spoken
from bot.model.modes.puzzles import DailyPuzzleMode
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
        posted = await post(context, channel, notice, await announcement(app, server, day))
    except discord.NotFound as error:
        if error.code == UNKNOWN_CHANNEL and server.post_channel_id == channel.id:
            log.warning("Switched off the daily post of server %s: its channel is gone", server.id)
            await app.servers.configure(server.id, now, post_channel_id=None)
        raise
    await app.posts.note_message(server.id, day, channel.id, posted.id, now, is_text=not posted.has_upload)


async def send_progress(context: Context, channel: Channel, notice: Notice) -> None:
    app, day = context.app, notice.day
    if standing := await app.posts.find(notice.guild_id, day):
        reply = await announcement(app, await app.servers.settings(notice.guild_id), day)
        try:
            await channel.edit_around_picture(
                standing.message_id, reply.without_upload() if standing.is_text else reply
            )
        except discord.NotFound:
            await app.posts.forget_message(notice.guild_id, day)


async def announcement(app: App, server: Server, day: date) -> Reply:
    # The picture stands right above both, so their emoji tell which of them plays it.
    puzzle = button(_("Puzzle"), "daypuzzle", day, style=discord.ButtonStyle.primary, emoji="🧩")
    rows = [
        [play_button(day), puzzle],
        [button(_("Leaderboard"), "ranks", "today", day), button(_("Remind me"), "remind", "on")],
    ]
    pings = words.pings(roles=[server.post_role_id] if server.post_role_id else [])
    text = await post_text(app, server, day)
    picture = _picture(day, spoken())._replace(instead=partial(_puzzle_as_text, day, text))
    return Reply(text, rows, picture, pings)


def _puzzle_as_text(day: date, text: str) -> str:
    """If the names leave room for it. The button `Puzzle` shows it too."""
    board = as_text(DailyPuzzleMode.of(day).start, Preferences())
    return board if fits(f"{text}\n{board}") else ""


@lru_cache(32)
def _picture(day: date, language: Language) -> Upload:
    """Of the puzzle, since the daily's deal is secret. All servers that speak the language share it."""
    puzzle = DailyPuzzleMode.of(day)
    board, height = puzzle.start, layout.least_height(max(map(len, puzzle.start.columns)))
    with speaking(language):
        picture = draw_board(board, look_of(Preferences()), height=height)
        about = _("The daily puzzle. {board}", board=alt_text(board, language))
    return Upload("puzzle.png", png(picture), about)
