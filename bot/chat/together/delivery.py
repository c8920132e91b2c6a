"""Keeping a channel's boards in order, however long Discord takes over one of them.

Discord may make two edits of a message in either order. So while one is under way the message takes no
other, and a newer board goes into a new message. A board that arrives after a newer one is removed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

import discord

from bot.chat.dispatch.context import Context, Shown
from bot.chat.dispatch.reply import Posted, Reply
from bot.model.shared import SharedGame

_numbers = count()


class Delivery:
    """One board on its way to Discord. It must be made at once in the channel's turn, to get its place."""

    def __init__(self, context: Context, shared: SharedGame) -> None:
        self._context, self._shared, self._number = context, shared, next(_numbers)

    def is_overtaken(self) -> bool:
        """An ending is still news when only the next game has been shown."""
        return self._is_behind(None if self._shared.is_open else self._shared.id)

    def may_edit(self, message_id: int) -> bool:
        return message_id not in self._context.edits_under_way and not self.is_overtaken()

    @contextmanager
    def editing(self, message_id: int) -> Iterator[None]:
        """After any trouble but Discord's own no, the edit counts as under way until its entry expires."""
        under_way = self._context.edits_under_way
        under_way[message_id] = True
        try:
            yield
        except (discord.HTTPException, discord.RateLimited):
            under_way.pop(message_id, None)
            raise
        under_way.pop(message_id, None)

    async def edit(self, live: Posted, reply: Reply) -> None:
        """Without a request of its own to answer."""
        if not self.may_edit(live.id):
            raise TimeoutError
        with self.editing(live.id):
            try:
                await live.show(reply, self._context.commands)
            except discord.Forbidden:
                if not reply.upload:
                    raise
                await live.show(reply.without_upload(), self._context.commands)
        self._note_arrival()

    def arrived(self, posted: Posted, can_attach: bool) -> None:
        if not self._is_behind(None):
            self._context.shared_boards[self._shared.channel_id] = Shown(posted, self._shared.id, can_attach)
        self._note_arrival()

    def _note_arrival(self) -> None:
        self._context.app.turns.note_shown(self._shared)
        for game_id in (None, self._shared.id):
            if not self._is_behind(game_id):
                self._context.arrivals[self._shared.channel_id, game_id] = self._number

    def _is_behind(self, game_id: int | None) -> bool:
        """Whether a later board of that game has arrived, or with None of any game."""
        return self._context.arrivals.get((self._shared.channel_id, game_id), 0) > self._number
