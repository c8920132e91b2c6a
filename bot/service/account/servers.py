"""Servers and who plays in them, remembered to spare each move its queries."""

import time
from collections.abc import Hashable, Mapping, Set
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from cachetools import LRUCache, TTLCache

from bot.language import refused
from bot.model.notice import Notice, Topic
from bot.model.player import Asker
from bot.model.server import GREETING_LIFE, REMOVAL_GRACE, Server, Shards
from bot.service.capacity.resources import Resources, Service
from bot.store import membership, servers

# A server's commands all reach one process, which forgets at once. The time limit is only a backstop.
SECONDS = 600
_STRAGGLERS = timedelta(seconds=30)  # a command from before a removal can arrive this long after it


class Servers(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._settings: TTLCache[int, Server] = TTLCache(5000, SECONDS, lambda: time.monotonic())
        self._enrolled: LRUCache[int, tuple[Hashable, ...]] = LRUCache(20_000)  # as last written, by player
        # With the time of the next post, which the remembered settings do not follow.
        self.fresh_settings = partial(servers.settings, self._db)
        self.struck_players = partial(servers.struck_players, self._db)

    async def settings(self, guild_id: int | None) -> Server:
        if guild_id is None:
            return Server()
        if (server := self._settings.get(guild_id)) is None:
            server = self._settings[guild_id] = await servers.settings(self._db, guild_id)
        return server

    async def configure(
        self, guild_id: int, now: datetime, strikes: Mapping[int, bool] | None = None, **changes: Any
    ) -> None:
        await servers.configure(self._db, guild_id, now, strikes, **changes)
        self._settings.pop(guild_id, None)

    async def note_membership(self, shards: Shards, present: Set[int], now: datetime) -> None:
        """Of these shards' servers, one that had the bot and is not `present` has removed it."""
        for guild_id in await membership.note(self._db, shards, present, now):
            self._settings.pop(guild_id, None)

    async def greet(self, channels: Mapping[int, int], now: datetime) -> None:
        """By server. Each is greeted once, until it is forgotten."""
        # The time tells a greeting from an earlier one, which Discord would take it for a repeat of.
        greetings = [
            Notice(Topic.GREETING, guild_id, int(now.timestamp()), channel_id, now + GREETING_LIFE)
            for guild_id, channel_id in sorted(channels.items())
        ]
        await membership.greet(self._db, greetings, now)

    async def note_commands(self, guild_id: int, now: datetime) -> None:
        """A server that removed the bot, and then added only the commands, still needs its settings."""
        if (removed_at := (await self.settings(guild_id)).removed_at) and now > removed_at + _STRAGGLERS:
            await membership.keep(self._db, guild_id)
            self._settings.pop(guild_id, None)

    async def forget_removed(self, shards: Shards, now: datetime) -> None:
        for guild_id in await membership.removed_before(self._db, shards, now - REMOVAL_GRACE):
            await membership.forget(self._db, guild_id)
            self._settings.pop(guild_id, None)
            self._enrolled.clear()

    async def is_struck(self, guild_id: int | None, player_id: int) -> bool:
        member = await servers.member(self._db, guild_id, player_id) if guild_id else None
        return bool(member and member.struck)

    async def require_unstruck(self, guild_id: int | None, player_id: int) -> None:
        if await self.is_struck(guild_id, player_id):
            raise refused(
                "This server's managers have excluded you: "
                "you can't share, race, challenge or enter events here."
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
