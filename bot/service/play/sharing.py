"""Posting a result for others to see, once in a channel."""

from bot.language import refused
from bot.model.game import SavedGame
from bot.model.player import Asker
from bot.service.account.servers import Servers
from bot.service.capacity.resources import Resources, Service
from bot.store import shares


class Sharing(Service):
    def __init__(self, resources: Resources, servers: Servers) -> None:
        super().__init__(resources)
        self._servers = servers

    async def allow(self, asker: Asker, saved: SavedGame, channel_id: int) -> None:
        await self._servers.require_unstruck(asker.guild_id, asker.id)
        if await shares.is_shared(self._db, saved.id, channel_id):
            raise refused("You have already shared that here.")

    async def note(self, saved: SavedGame, channel_id: int) -> None:
        await shares.note(self._db, saved.id, channel_id)
