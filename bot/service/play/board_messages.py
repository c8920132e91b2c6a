"""Which message shows a game in a channel, kept so that it can be removed after a restart."""

from bot.service.capacity.resources import Service
from bot.store import board_messages


class BoardMessages(Service):
    async def message_id(self, game_id: int, channel_id: int) -> int | None:
        return await board_messages.message_id(self._db, game_id, channel_id)

    async def note(self, game_id: int, channel_id: int, message_id: int) -> None:
        await board_messages.record(self._db, game_id, channel_id, message_id)
