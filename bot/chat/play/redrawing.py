"""Bringing a player's live boards up to date with their settings."""

import asyncio
from contextlib import suppress

from bot.chat.dispatch.codes import DISCORD_TROUBLE
from bot.chat.dispatch.request import DETOUR_SECONDS, Request
from bot.chat.play import live_boards, shown_hint
from bot.chat.play.board_message import reply_for
from bot.errors import Refusal


async def redraw(request: Request) -> None:
    """Those in this channel. A hint that the player has had in the position stays on it."""
    app = request.app
    for listed in await app.playing.all_in_progress(request.asker):
        with suppress(Refusal, *DISCORD_TROUBLE):  # the settings hold anyway, from the next move on
            if live := await live_boards.find(request, listed.id):
                saved = await app.playing.own(request.asker, listed.id)
                if live.private or not await request.is_private(saved):
                    hint = shown_hint.extras(request, saved, app.coaching.last_given(saved))
                    reply = await reply_for(request, saved, **hint)
                    async with asyncio.timeout(DETOUR_SECONDS):
                        await live.show(reply, request.context.commands)
