"""In a DM, plain text is a move, and a command's name is that command."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.dispatch.codes import DM_REFUSED
from bot.chat.dispatch.request import DirectMessage
from bot.chat.dispatch.routes import Handler, Routes
from bot.chat.dispatch.serve import serve
from bot.errors import Damaged
from bot.language import ENGLISH, speak
from bot.model import vocabulary


async def answer(request: DirectMessage, text: str, routes: Routes) -> None:
    name, language = vocabulary.command_named(text)
    speak(language or ENGLISH)  # for someone who has never used a command
    handler, queued = routes.by_name(name) or (partial(routes.run, "move", moves=text), True)
    await serve(request, "message", partial(_if_it_can_be_shown, request, handler), queued)


async def _if_it_can_be_shown(request: DirectMessage, handler: Handler) -> None:
    """Discord can deliver a DM and refuse the answer. A move that nobody saw is taken back."""
    before = None
    with suppress(Damaged):  # which only a handler that needs the game should refuse
        before = await request.app.games.current(request.user.id)
    try:
        await handler(request)
    except discord.Forbidden as error:
        if before and error.code in DM_REFUSED:
            await request.app.playing.take_back(request.asker, before)
        raise
