"""A channel's one live shared board, which never goes back to an older position."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.chat.dispatch.codes import DISCORD_TROUBLE, EXPIRED, Outlook, outlook
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.reply import Posted, Reply
from bot.chat.dispatch.request import ANSWER_SECONDS, Request
from bot.chat.together.board_message import board_message
from bot.chat.together.delivery import Delivery
from bot.model.shared import SharedGame


async def reply_to(request: Request, shared: SharedGame, with_text: bool = False) -> Reply:
    return await board_message(request.context, shared, request.server_locale, request.can_attach, with_text)


async def show(
    request: Request, shared: SharedGame, *, in_place: bool = False, with_text: bool = False
) -> bool:
    """With `in_place` the tapped message is changed or removed. Returns whether the answer is public."""
    delivery, together = Delivery(request.context, shared), request.app.together
    request.is_overtaken = delivery.is_overtaken
    try:
        posted = await _answer(request, shared, delivery, in_place, with_text)
    except DISCORD_TROUBLE:
        if not delivery.is_overtaken():
            raise
        return True
    old = _live(request, shared)
    if delivery.is_overtaken():
        if not old or posted.id != old.id:
            request.afterwards.append(posted.delete)
        return True
    if posted.private:  # Discord's doing, where a member may not use apps in public
        request.app.turns.note_shown(shared)  # as far as it can be
        if shared.as_shown().owed:
            await together.note_token(shared, shared.token)
        if old:
            with suppress(*DISCORD_TROUBLE):
                await delivery.edit(old, await reply_to(request, shared))
    else:
        delivery.arrived(posted, request.can_attach)
        if posted.id != (old.id if old else shared.message_id):
            request.afterwards.append(partial(_note, request, shared, posted))
            if old:
                request.afterwards.append(old.delete)
    await together.note_edited(shared if posted.private else replace(shared, token=request.token))
    return not posted.private


async def _answer(
    request: Request, shared: SharedGame, delivery: Delivery, in_place: bool, with_text: bool
) -> Posted:
    live_id = live.id if (live := _live(request, shared)) else shared.message_id
    is_live = request.tapped is not None and request.tapped.id == live_id
    # The edit is claimed before the first wait, during which the turn may pass on.
    if in_place and is_live and live_id and delivery.may_edit(live_id):
        with delivery.editing(live_id):
            return await request.edit(await _prepared(request, shared, with_text))
    reply = await _prepared(request, shared, with_text)
    if in_place and not is_live:
        with suppress(*DISCORD_TROUBLE):  # it may be on its way out already
            await request.dismiss()
    return await request.send(reply, private=False)


async def _prepared(request: Request, shared: SharedGame, with_text: bool) -> Reply:
    """The token is stored before the answer, since a kill just after it would lose the new message's id."""
    if shared.as_shown().owed:
        await request.app.together.note_token(shared, request.token)
    return await reply_to(request, shared, with_text)


async def show_unasked(context: Context, shared: SharedGame) -> None:
    """Make the edit that is owed. It stays owed if the bot has no way to the board."""
    delivery = Delivery(context, shared)
    together, shown = context.app.together, context.shared_boards.get(shared.channel_id)
    reaches_channel = bool(shared.dm_of or context.client.get_guild(shared.guild_id or 0))
    recorded = _recorded(context, shared, reaches_channel)
    async with asyncio.timeout(ANSWER_SECONDS):
        if not (live := _recent(context, shared) or await _by_token(context, shared) or recorded):
            return
        reply = await board_message(context, shared, None, shown.can_attach if shown else True)
        try:
            await delivery.edit(live, reply)
        except discord.HTTPException as error:
            if error.code in EXPIRED and not delivery.is_overtaken():
                context.shared_boards.pop(shared.channel_id, None)  # so that the next try goes another way
            if outlook(error) is not Outlook.GONE:  # a board that is gone misleads nobody
                raise
        if delivery.is_overtaken():
            return
        await together.note_edited(shared)
        if live.id != shared.message_id:
            await together.note_message(shared.id, live.id)
            if recorded:
                await recorded.delete()


def _live(request: Request, shared: SharedGame) -> Posted | None:
    return _recent(request.context, shared) or _recorded(request.context, shared, request.reaches_channel)


def _recent(context: Context, shared: SharedGame) -> Posted | None:
    """Through its interaction, while that lasts. A game may have taken over the message of the one before."""
    shown = context.shared_boards.get(shared.channel_id)
    return (
        shown.message
        if shown and (shown.game_id == shared.id or shown.message.id == shared.message_id)
        else None
    )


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
