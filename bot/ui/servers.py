"""What the bot remembers about the servers that it is played in, to spare each move two queries."""

import time

import discord
from cachetools import TTLCache

from bot.store import guilds
from bot.store.db import Database
from bot.store.guilds import Guild

# A server's commands all reach one process, which forgets at once. The time limit is only a backstop.
SECONDS = 600


class Servers:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._settings: TTLCache[int, Guild] = TTLCache(5000, SECONDS, lambda: time.monotonic())
        self._noted: TTLCache[int, set[tuple[int | None, str]]] = TTLCache(
            20_000, SECONDS, lambda: time.monotonic()
        )

    async def settings(self, guild_id: int | None) -> Guild:
        if guild_id is None:
            return Guild()
        if (guild := self._settings.get(guild_id)) is None:
            guild = self._settings[guild_id] = await guilds.settings(self._db, guild_id)
        return guild

    def forget_settings(self, guild_id: int) -> None:
        self._settings.pop(guild_id, None)

    def forget_player(self, player_id: int) -> None:
        self._noted.pop(player_id, None)

    async def leave(self, guild_id: int) -> None:
        await guilds.forget(self._db, guild_id)
        self.forget_settings(guild_id)
        for places in self._noted.values():
            places -= {place for place in places if place[0] == guild_id}

    async def note_player(self, guild_id: int | None, user: discord.abc.User) -> None:
        name = user.global_name or user.name
        if (guild_id, name) not in self._noted.get(user.id, ()):
            await guilds.note_player(self._db, guild_id, user.id, name)
            self._noted.setdefault(user.id, set()).add((guild_id, name))
