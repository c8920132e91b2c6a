"""The simulated server: who and what is in it, and what time it is there."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeAlias, cast

import discord
import simcord
from simcord.backend.models import User

from bot.host.demo.command_line import Entity

Json: TypeAlias = dict[str, Any]

_TICK = 0.1
_FIRST_ID = 1456074443980800024  # stored games belong to the ids from here on, so it can never change


@dataclass
class Player:
    name: str
    member: simcord.MemberActor


@asynccontextmanager
async def simulated(bot: discord.Client) -> AsyncIterator[simcord.Env]:
    env = simcord.Env(bot, settle_timeout=120)
    env.backend.advance_clock(1)  # ids come from the clock, and must stay clear of the players'
    monotonic = time.monotonic
    await env.start()
    # simcord's stand-in tells handlers another time than chores, and the two share caches that expire.
    time.monotonic = monotonic
    with env.time_context():
        try:
            yield env
        finally:
            await env.shutdown()


def _user(env: simcord.Env, user_id: int, name: str) -> simcord.UserHandle:
    """`create_user` takes no id."""
    user = env.backend.users[user_id] = User(user_id, name.lower().replace(" ", "_"), global_name=name)
    return simcord.UserHandle(env, user)


class World:
    """The first player manages the server."""

    def __init__(
        self,
        env: simcord.Env,
        bot_name: str,
        players: Sequence[str],
        channels: Mapping[str, str],
        languages: Mapping[str, str],
    ) -> None:
        """`channels` maps names to topics, and `languages` Discord's locales to their names."""
        self.env, self.bot_name, self.topics = env, bot_name, channels
        self.languages, self.locale = dict(languages), "en-US"  # of the players and the server
        self.locale_listeners: list[Callable[[str], None]] = []
        self.reword: Callable[[], Awaitable[None]] | None = None  # the bot's messages, in a new locale
        self.dismissed: set[int] = set()
        self._switches = 0
        self._acting = asyncio.Lock()
        env.backend.bot_user.name = bot_name
        users = [_user(env, _FIRST_ID + place, name) for place, name in enumerate(players)]
        self.server = env.create_guild(f"{bot_name} demo", id=_FIRST_ID + len(players))
        env.backend.advance_clock(1)  # so that the ids below do not depend on how many the commands took
        self.channels = [self.server.create_text_channel(name) for name in channels]
        managers = self.server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        everybody = self.server.create_role("Players", mentionable=True)
        self.players = [
            Player(name, self.server.add_member(user, roles=[everybody] if place else [everybody, managers]))
            for place, (name, user) in enumerate(zip(players, users, strict=True))
        ]
        self.direct_channels = [user.dm_channel for user in users]
        self.entities = [
            *(Entity("user", player.member.id, player.name, player.member) for player in self.players),
            *(Entity("channel", channel.id, str(channel.name), channel) for channel in self.channels),
            *(Entity("role", role.id, role.name, role) for role in (managers, everybody)),
        ]
        env.backend.subscribers.insert(0, self._add_locale)  # ahead of the bot's gateway

    @property
    def revision(self) -> int:
        """Grows whenever a message may have changed. Private ones change without a gateway event."""
        return len(self.env.backend.transcript) + len(self.dismissed) + self._switches

    def speak(self, locale: str) -> None:
        if locale in self.languages:
            self.locale, self._switches = locale, self._switches + 1
            self.env.backend.edit_guild(self.server.id, {"preferred_locale": locale})
            for listener in self.locale_listeners:
                listener(locale)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """simcord takes one action at a time."""
        async with self._acting:
            self.env.backend.advance_clock(self._lag())
            yield

    async def keep_time(self) -> None:
        """Until cancelled. simcord's clock stands still, and with it the bot's timers and message times."""
        while True:
            await asyncio.sleep(_TICK)
            # A leap, as after a stall, would carry an interaction past its three seconds.
            self.env.backend.advance_clock(min(self._lag(), _TICK) if self._acting.locked() else self._lag())

    def _lag(self) -> float:
        return max((datetime.now(UTC) - self.env.now()).total_seconds(), 0)

    def _add_locale(self, event: str, payload: Mapping[str, Any]) -> None:
        """simcord itself always says en-US."""
        if event == "INTERACTION_CREATE":
            for key in payload.keys() & {"locale", "guild_locale"}:
                cast(Json, payload)[key] = self.locale
