"""What all requests and notices share, so that none of them needs the bot's own client."""

import asyncio
from functools import partial
from typing import Any, Literal, NamedTuple

import discord
from cachetools import LRUCache, TTLCache
from discord.http import Route

from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.codes import EXPIRED, UNKNOWN_MESSAGE
from bot.chat.dispatch.mentions import CommandIds
from bot.chat.dispatch.reply import Posted
from bot.language import Language, language_for
from bot.model.server import Shards
from bot.service.app import App

TOKEN_SECONDS = 14 * 60  # a little under the 15 minutes for which an interaction can edit its answer
MOST_RECENT_BOARDS = 3000


class Shown(NamedTuple):
    """A shared board's message."""

    message: Posted
    game_id: int
    can_attach: bool


class Context:
    def __init__(self, app: App, client: discord.Client, shards: Shards) -> None:
        self.app, self.client, self.shards = app, client, shards
        self.commands: CommandIds = {}  # known once they are registered
        # The board messages that can still be reached through their interaction, by game and channel.
        self.recent_boards: TTLCache[tuple[int, int], Posted] = self._while_a_token_lasts(MOST_RECENT_BOARDS)
        # Likewise the shared boards, by channel, and challenges' calls with their language, by message.
        self.shared_boards: TTLCache[int, Shown] = self._while_a_token_lasts(MOST_RECENT_BOARDS)
        self.recent_calls: TTLCache[int, tuple[Posted, Language]] = self._while_a_token_lasts(1000)
        # The shared boards' messages with an edit that Discord has not answered, and may yet make.
        self.edits_under_way: TTLCache[int, bool] = TTLCache(MOST_RECENT_BOARDS, 120, app.stopwatch)
        # The number of the last shared board to arrive, by channel and game, and by channel for any game.
        self.arrivals: LRUCache[tuple[int, int | None], int] = LRUCache(2 * MOST_RECENT_BOARDS)
        # Servers where Discord has refused an upload. Too many refusals would get the host's address banned.
        self.limited_uploads: TTLCache[int, bool] = TTLCache(1000, 600, app.stopwatch)
        # Forms' texts that came to nothing, by player and form, to be offered again.
        self.drafts: TTLCache[tuple[int, str], str] = self._while_a_token_lasts(1000)
        self.notice_due = asyncio.Event()

    def wake_outbox(self) -> None:
        """A notice has fallen due that should not wait for the outbox's next look."""
        self.notice_due.set()

    def channel(self, channel_id: int, guild_id: int | None = None) -> Channel:
        return Channel(self.client, self.commands, channel_id, guild_id)

    async def answer_to(self, token: str, which: int | Literal["@original"]) -> Posted | None:
        """A message that an interaction made or changed. None if that is gone, or the token has expired."""
        hook = discord.Webhook.partial(self.client.application_id or 0, token, client=self.client)
        path = f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{which}"  # a Webhook would escape the @
        try:
            found = await self.client.http.request(
                Route("GET", path, webhook_id=hook.id, webhook_token=token)
            )
        except discord.HTTPException as error:
            if error.code not in (*EXPIRED, UNKNOWN_MESSAGE):
                raise
            return None
        message_id = int(found["id"])
        delete, edit = partial(hook.delete_message, message_id), partial(hook.edit_message, message_id)
        private = bool(found.get("flags", 0) & discord.MessageFlags.ephemeral.flag)
        return Posted(message_id, private, delete, edit)

    async def language_of(self, guild_id: int, locale: str | None = None) -> Language:
        """Discord lets only community servers name their language, so `/setup` can too.

        `locale` is the server's as a request tells it, for one that the bot has not been added to.
        """
        chosen, guild = (await self.app.servers.settings(guild_id)).language, self.client.get_guild(guild_id)
        in_discord = guild.preferred_locale.value if guild and not guild.unavailable else locale
        return language_for(chosen or in_discord)

    def _while_a_token_lasts(self, most: int) -> TTLCache[Any, Any]:
        return TTLCache(most, TOKEN_SECONDS, lambda: self.app.clock().timestamp())
