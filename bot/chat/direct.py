"""In a DM, plain text is a move, and a command's name is that command."""

from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.chat.dispatch.codes import DM_REFUSED
from bot.chat.dispatch.plain_options import needs_the_list, read_options
from bot.chat.dispatch.request import DirectMessage
from bot.chat.dispatch.routes import Handler, Routes
from bot.chat.dispatch.serve import serve
from bot.language import ENGLISH, speak
from bot.model import vocabulary
from engine import notation
from engine.board import HOME
from engine.errors import Unreadable


async def answer(
    request: DirectMessage, text: str, routes: Routes, tree: app_commands.CommandTree[Any]
) -> None:
    name, rest, language = vocabulary.command_begun(text)
    command = tree.get_command(name)
    if isinstance(command, app_commands.Command) and not _is_moves(text):
        speak(language or ENGLISH)  # for someone who has never used a command
        handler = partial(_run, routes, command, rest)
    else:
        name, handler = "move", partial(routes.run, "move", moves=text)
    await serve(request, "message", partial(_if_it_can_be_shown, request, handler), routes.is_queued(name))


def _is_moves(text: str) -> bool:
    """Some moves begin like a command: `cell a to 3`. No card leaves home, so `home 3` is the command."""
    with suppress(Unreadable):
        return any(first.source != HOME for first, *_ in notation.read(vocabulary.moves_in_english(text)))
    return False


async def _run(
    routes: Routes, command: app_commands.Command[Any, ..., Any], options: str, request: DirectMessage
) -> None:
    if routes.needs_an_interaction(command.name):
        raise needs_the_list(command.name)
    # Whatever follows the word, whoever writes `help` is better served by help than by a refusal.
    values = {} if command.name == "help" else read_options(command.name, command.parameters, options)
    await routes.run(command.name, request, **values)


async def _if_it_can_be_shown(request: DirectMessage, handler: Handler) -> None:
    """Discord can deliver a DM and refuse the answer. A move that nobody saw is taken back."""
    before = await request.app.playing.peek(request.user.id)
    try:
        await handler(request)
    except discord.Forbidden as error:
        if before and error.code in DM_REFUSED:
            await request.app.playing.take_back(request.asker, before)
        raise
