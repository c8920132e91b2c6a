"""A channel's one live shared board. It changes only in the channel's turn, so it never goes back."""

from contextlib import suppress
from functools import partial

from bot.chat.dispatch.codes import DISCORD_TROUBLE
from bot.chat.dispatch.context import Shown
from bot.chat.dispatch.reply import Posted
from bot.chat.dispatch.request import Request
from bot.chat.together.board_message import board_message
from bot.model.shared import SharedGame


async def show(
    request: Request, shared: SharedGame, *, in_place: bool = False, with_text: bool = False
) -> Posted:
    """With `in_place` the tapped message is changed, or removed if it is not the live board."""
    reply, old, tapped = (
        await board_message(request, shared, with_text),
        _live(request, shared),
        request.tapped,
    )
    live_id = old.id if old else shared.message_id
    if in_place and tapped and tapped.id == live_id:
        posted = await request.edit(reply)
    else:
        if in_place:
            with suppress(*DISCORD_TROUBLE):  # it may be on its way out already
                await request.dismiss()
        posted = await request.send(reply, private=False)
    if posted.private:  # Discord's doing, where a member may not use apps in public
        with suppress(*DISCORD_TROUBLE):
            await refresh(request, shared)
        return posted
    request.context.shared_boards[shared.channel_id] = Shown(posted, shared.stamp)
    if posted.id != live_id:
        request.afterwards.append(partial(_note, request, shared, posted))
        if old:
            request.afterwards.append(old.delete)
    return posted


async def refresh(request: Request, shared: SharedGame) -> None:
    """Bring the live board up to date, other than as the answer to a request."""
    if live := _live(request, shared):
        await live.edit(**(await board_message(request, shared)).for_editing(request.context.commands))
        # The entry is changed and not stored anew, since it must expire with its token.
        request.context.shared_boards.setdefault(
            shared.channel_id, Shown(live, shared.stamp)
        ).stamp = shared.stamp


def is_up_to_date(request: Request, shared: SharedGame) -> bool:
    """Whether the channel is known to have been shown this version."""
    shown = request.context.shared_boards.get(shared.channel_id)
    return bool(shown and shown.stamp == shared.stamp)


def _live(request: Request, shared: SharedGame) -> Posted | None:
    """Through its interaction while that lasts, and then through the channel if the bot may use that."""
    if (shown := request.context.shared_boards.get(shared.channel_id)) and shown.stamp.game_id == shared.id:
        return shown.message
    return (
        request.channel.message(shared.message_id) if shared.message_id and request.reaches_channel else None
    )


async def _note(request: Request, shared: SharedGame, posted: Posted) -> None:
    shown = request.context.shared_boards.get(shared.channel_id)
    if shown and shown.message.id == posted.id:  # or a newer board has taken its place
        await request.app.together.note_message(shared.id, posted.id)
