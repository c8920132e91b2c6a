"""One live board per game and channel: posting a new one removes the one before.

Recent boards are reached through their interaction, which works anywhere. Older ones, and those from before
a restart, are looked up in the database and reached through the channel, which works only for public
messages where the bot is installed.
"""

from functools import partial

from bot.chat.dispatch.context import Context
from bot.chat.dispatch.reply import Posted, Rows, View
from bot.chat.dispatch.request import Request


def replace(request: Request, game_id: int, new: Posted | None) -> None:
    """Note the new board at once, and remove the old one after the answer."""
    recent, place = request.context.recent_boards, (game_id, request.channel.id)
    old = recent.pop(place, None)
    if new:
        recent[place] = new
    if not (old and new and old.id == new.id):
        request.afterwards.append(partial(_remove, request, game_id, old, new))


def retire(request: Request, game_id: int, rows: Rows) -> None:
    """After the answer, leave the game's board with only these controls."""

    async def strip() -> None:
        if old := await find(request, game_id):
            await old.edit(view=View(rows))

    request.afterwards.append(strip)


async def find(request: Request, game_id: int) -> Posted | None:
    """The game's board in the request's channel, if that can be reached."""
    recent = request.context.recent_boards.get((game_id, request.channel.id))
    return recent or await _recorded(request, game_id)


def hand_over(request: Request, game_id: int) -> None:
    """The game's message is about to show another game, so it is no longer this one's to remove."""
    request.context.recent_boards.pop((game_id, request.channel.id), None)


def editable(context: Context, game_id: int) -> list[Posted]:
    """The game's boards that can still be edited, even if private."""
    return [posted for (game, _), posted in context.recent_boards.items() if game == game_id]


async def _remove(request: Request, game_id: int, old: Posted | None, new: Posted | None) -> None:
    old, place = old or await _recorded(request, game_id), (game_id, request.channel.id)
    if old and new and old.id == new.id:
        return
    try:
        if old:
            await old.delete()
    finally:
        if new and request.reaches_channel and not new.private:
            is_still_the_newest = request.context.recent_boards.get(place, new).id == new.id
            if is_still_the_newest:
                await request.app.playing.note_board_message(*place, new.id)


async def _recorded(request: Request, game_id: int) -> Posted | None:
    known = request.reaches_channel and await request.app.playing.board_message(game_id, request.channel.id)
    return request.channel.message(known) if known else None
