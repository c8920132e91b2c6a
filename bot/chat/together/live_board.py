"""A channel's one live shared board. It changes only in the channel's turn, so it never goes back."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from bot.chat.dispatch.codes import DISCORD_TROUBLE, EXPIRED, Outlook, outlook
from bot.chat.dispatch.context import Context, Shown
from bot.chat.dispatch.reply import Posted, Reply
from bot.chat.dispatch.request import ANSWER_SECONDS, Request
from bot.chat.together.board_message import board_message
from bot.model.shared import Owed, SharedGame


async def reply_to(request: Request, shared: SharedGame, with_text: bool = False) -> Reply:
    return await board_message(request.context, shared, request.server_locale, request.can_attach, with_text)


async def show(
    request: Request, shared: SharedGame, *, in_place: bool = False, with_text: bool = False
) -> Posted:
    """With `in_place` the tapped message is changed, or removed if it is not the live board."""
    context, together, tapped = request.context, request.app.together, request.tapped
    reply = await reply_to(request, shared, with_text)
    old = _recent(context, shared) or _recorded(context, shared, request.reaches_channel)
    live_id = old.id if old else shared.message_id
    # Before the answer, since a kill just after it would lose the new message's id.
    if shared.owed is Owed.RULING:
        await together.note_token(shared, request.token)
    if in_place and tapped and tapped.id == live_id:
        posted = await request.edit(reply)
    else:
        if in_place:
            with suppress(*DISCORD_TROUBLE):  # it may be on its way out already
                await request.dismiss()
        posted = await request.send(reply, private=False)
    if not posted.private:
        context.shared_boards[shared.channel_id] = Shown(posted, shared.id, request.can_attach)
        request.app.turns.note_shown(shared)
        if posted.id != live_id:
            request.afterwards.append(partial(_note, request, shared, posted))
            if old:
                request.afterwards.append(old.delete)
    else:  # Discord's doing, where a member may not use apps in public
        if shared.owed is Owed.RULING:
            await together.note_token(shared, shared.token)
        if old:
            with suppress(*DISCORD_TROUBLE):
                await _edit(context, shared, old, await reply_to(request, shared))
    if shared.owed is Owed.EDIT:
        await together.note_edited(shared)
    return posted


async def show_unasked(context: Context, shared: SharedGame) -> None:
    """Make the edit that is owed. It stays owed if the bot has no way to the board."""
    together, shown = context.app.together, context.shared_boards.get(shared.channel_id)
    reaches_channel = bool(shared.dm_of or context.client.get_guild(shared.guild_id or 0))
    recorded = _recorded(context, shared, reaches_channel)
    async with asyncio.timeout(ANSWER_SECONDS):
        if not (live := _recent(context, shared) or await _by_token(context, shared) or recorded):
            return
        reply = await board_message(context, shared, None, shown.can_attach if shown else True)
        try:
            await _edit(context, shared, live, reply)
        except discord.HTTPException as error:
            if error.code in EXPIRED:
                context.shared_boards.pop(shared.channel_id, None)  # so that the next try goes another way
            if outlook(error) is not Outlook.GONE:  # a board that is gone misleads nobody
                raise
        await together.note_edited(shared)
        if live.id != shared.message_id:
            await together.note_message(shared.id, live.id)
            if recorded:
                await recorded.delete()


async def _edit(context: Context, shared: SharedGame, live: Posted, reply: Reply) -> None:
    try:
        await live.show(reply, context.commands)
    except discord.Forbidden:
        if not reply.upload:
            raise
        await live.show(reply.without_upload(), context.commands)
    context.app.turns.note_shown(shared)


def _recent(context: Context, shared: SharedGame) -> Posted | None:
    """Through its interaction, while that lasts."""
    shown = context.shared_boards.get(shared.channel_id)
    return shown.message if shown and shown.game_id == shared.id else None


def _recorded(context: Context, shared: SharedGame, reaches_channel: bool) -> Posted | None:
    if reaches_channel and shared.message_id:
        return context.channel(shared.channel_id).message(shared.message_id)
    return None


async def _by_token(context: Context, shared: SharedGame) -> Posted | None:
    """Through an interaction from before a restart, which also works where the bot is no member."""
    if not shared.token:
        return None
    posted = await context.answer_to(shared.token, "@original")
    if (not posted or posted.private) and shared.message_id:  # the board may have been a follow-up
        posted = await context.answer_to(shared.token, shared.message_id)
    if posted and not posted.private:
        return posted
    await context.app.together.note_token(shared, None)
    return None


async def _note(request: Request, shared: SharedGame, posted: Posted) -> None:
    shown = request.context.shared_boards.get(shared.channel_id)
    if shown and shown.message.id == posted.id:  # or a newer board has taken its place
        await request.app.together.note_message(shared.id, posted.id)
