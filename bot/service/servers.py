"""Servers and who plays in them, remembered to spare each move its queries."""

import time
from collections.abc import Hashable, Mapping
from datetime import datetime
from typing import Any

from cachetools import LRUCache, TTLCache

from bot.errors import Refusal
from bot.language import _
from bot.model.notice import Notice, Topic
from bot.model.player import Asker
from bot.model.server import GREETING_LIFE, Server
from bot.store import servers
from bot.store.db.connection import Database

# A server's commands all reach one process, which forgets at once. The time limit is only a backstop.
SECONDS = 600


class Servers:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._settings: TTLCache[int, Server] = TTLCache(5000, SECONDS, lambda: time.monotonic())
        self._enrolled: LRUCache[int, tuple[Hashable, ...]] = LRUCache(20_000)  # as last written, by player

    async def settings(self, guild_id: int | None) -> Server:
        if guild_id is None:
            return Server()
        if (server := self._settings.get(guild_id)) is None:
            server = self._settings[guild_id] = await servers.settings(self._db, guild_id)
        return server

    async def fresh_settings(self, guild_id: int) -> Server:
        """With the time of the next post, which the remembered settings do not follow."""
        return await servers.settings(self._db, guild_id)

    async def struck_players(self, guild_id: int, most: int) -> dict[int, str | None]:
        return await servers.struck_players(self._db, guild_id, most)

    async def configure(
        self, guild_id: int, now: datetime, strikes: Mapping[int, bool] | None = None, **changes: Any
    ) -> None:
        await servers.configure(self._db, guild_id, now, strikes, **changes)
        self._settings.pop(guild_id, None)

    async def greet(self, guild_id: int, channel_id: int, now: datetime) -> None:
        """Once, until the server removes the bot."""
        # The time tells this greeting from an earlier one, which Discord would take it for a repeat of.
        greeting = Notice(Topic.GREETING, guild_id, int(now.timestamp()), channel_id, now + GREETING_LIFE)
        await servers.greet(self._db, greeting, now)
        self._settings.pop(guild_id, None)

    async def leave(self, guild_id: int) -> None:
        await servers.forget(self._db, guild_id)
        self._settings.pop(guild_id, None)
        self._enrolled.clear()

    async def is_struck(self, guild_id: int | None, player_id: int) -> bool:
        return bool(
            guild_id and (member := await servers.member(self._db, guild_id, player_id)) and member.struck
        )

    async def require_unstruck(self, guild_id: int | None, player_id: int) -> None:
        if await self.is_struck(guild_id, player_id):
            raise Refusal(
                _("This server's managers have excluded you: you can't share, race or enter events here.")
            )

    async def enrol(self, asker: Asker, game: Hashable = None) -> None:
        """Playing in a server puts a player on its leaderboards.

        It is remembered only for that game, since another process may delete the player's data in between.
        """
        if game is None or self._enrolled.get(asker.id) != _enrolment(asker, game):
            await servers.enrol(self._db.run, asker)
            self.note_enrolled(asker, game)

    def note_enrolled(self, asker: Asker, game: Hashable) -> None:
        self._enrolled[asker.id] = _enrolment(asker, game)


def _enrolment(asker: Asker, game: Hashable) -> tuple[Hashable, ...]:
    return game, asker.guild_id, hash((asker.name, asker.own_name, asker.locale))
