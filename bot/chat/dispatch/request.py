"""One thing that a player asked for, and the ways to answer it.

A slash command, a tap and a direct message all become a Request, so one handler serves all three.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

import discord

from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.codes import UPLOADS_LIMITED
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.reply import Posted, Reply, Rows, or_without_names
from bot.language import Language, language_for, refused, speak, spoken, translated
from bot.model.game import SavedGame
from bot.model.player import Asker, Preferences
from bot.model.server import Server

# discord.py retries a failing request for 25 seconds, and would wait five minutes for a silent one.
ANSWER_SECONDS, DETOUR_SECONDS = 30, 5


class Request(ABC):
    def __init__(
        self,
        context: Context,
        user: discord.abc.User,
        channel: Channel,
        can_attach: bool,
        locale: str | None = None,
    ) -> None:
        self.context, self.app, self.now = context, context.app, context.app.clock()
        self.db = context.app.db
        self.user, self.channel, self.guild_id = user, channel, channel.guild_id
        self.asker = Asker(
            user.id, user.display_name, self.guild_id, self.now, user.global_name or user.name, locale
        )
        self.preferences = Preferences()  # the player's own, once `load_viewer` has run
        self.is_seated = False  # whether their commands here mean the channel's shared game
        self.server_locale: str | None = None
        speak(language_for(locale))
        self.can_attach = can_attach and self.guild_id not in context.limited_uploads
        self.parent_channel_id: int | None = None  # of a thread
        self.upload_limit = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES
        self.reaches_channel = True  # whether the bot may use the channel's own routes
        self.may_write = True  # whether the player may, which Discord does not ask of a tap
        self.likely_private = True  # decides the "thinking" placeholder, should one be needed
        self.token: str | None = None  # of an interaction, through which its answer can be edited
        self.in_own_dm = True  # the player's DM with the bot, not one with friends
        self.tapped: Posted | None = None  # the message that a tap came from
        self.tapped_in_public = False
        # Whether a newer message says more than this request's answer, which then takes no detour.
        self.is_overtaken: Callable[[], bool] = lambda: False
        # Tidying that the player need not wait for.
        self.afterwards: list[Callable[[], Awaitable[object]]] = []

    @property
    def can_post(self) -> bool:
        """Whether the bot may write in this channel unasked."""
        return self.reaches_channel

    async def load_viewer(self) -> None:
        """Take on the player's settings, and their language if it is known."""
        self.preferences, language, seat = await self.app.accounts.viewer(self.user.id, self.asker.locale)
        self.is_seated = seat == self.channel.id
        if language:
            speak(language)

    @asynccontextmanager
    async def in_turn(self) -> AsyncIterator[None]:
        """Wait for the player's earlier requests, which may also have changed their settings."""
        async with self.app.queues.of(self.asker):
            await self.load_viewer()
            yield

    async def server(self) -> Server:
        return await self.app.servers.settings(self.guild_id)

    async def server_language(self) -> Language:
        """For a message that belongs to the server, and that later edits will keep in this language."""
        return await self.context.language_of(self.guild_id or 0, self.server_locale)

    async def channel_language(self) -> Language:
        """For a message that belongs to the channel. Outside a server, that takes the asker's."""
        return await self.server_language() if self.guild_id else spoken()

    async def may_be_public(self) -> bool:
        return self.may_write and (await self.server()).allows_public(self.channel.id, self.parent_channel_id)

    def require_voice(self) -> None:
        """For what is of use only in public."""
        if not self.may_write:
            raise refused(
                "Everyone would see that, and you can't write in this channel. Try one where you can."
            )

    async def is_private(self, saved: SavedGame) -> bool:
        """Whether an answer about this game is for the player's eyes only."""
        return saved.is_private_for(self.preferences) or not await self.may_be_public()

    async def prepare_to_show(self, saved: SavedGame) -> None:
        """Should the answer be slow, give its placeholder the visibility that this game needs."""
        self.likely_private = await self.is_private(saved)

    async def prepare_to_start(self, private: bool | None = None) -> None:
        """Likewise for a game that is yet to be stored. A wrong guess costs a follow-up."""
        wished = self.preferences.private_boards if private is None else private
        self.likely_private = wished or not await self.may_be_public()

    @property
    def shows_pictures(self) -> bool:
        return self.can_attach and self.preferences.board_style == "picture"

    async def send(self, reply: Reply, *, private: bool) -> Posted:
        """Answer with a new message."""
        return await self._or_plainer(partial(self._send, private=private), reply)

    async def edit(self, reply: Reply) -> Posted:
        """Answer a tap by changing the message that it came from."""
        return await self._or_plainer(self._edit, reply)

    async def tell(self, text: str, rows: Rows = ()) -> None:
        await self.send(Reply(translated(text), rows), private=True)

    async def dismiss(self) -> None:  # noqa: B027  # only a tap comes from a message
        """Remove the message that this came from."""

    async def close(self) -> None:  # noqa: B027  # most requests hold nothing
        """Called once the handler is done."""

    @abstractmethod
    async def _send(self, reply: Reply, private: bool) -> Posted: ...

    async def _edit(self, reply: Reply) -> Posted:
        return await self._send(reply, private=True)

    async def _or_plainer(self, deliver: Callable[[Reply], Awaitable[Posted]], reply: Reply) -> Posted:
        """Without the names or the upload, if Discord refuses those."""
        try:
            return await or_without_names(deliver, reply)
        except discord.HTTPException as error:
            if error.code != UPLOADS_LIMITED or not reply.upload:
                raise
        if self.guild_id:
            self.context.limited_uploads[self.guild_id] = True
        return await or_without_names(deliver, reply.without_upload())

    async def _post(self, reply: Reply, seconds: float) -> Posted:
        """Through the channel's own route, for everyone there to see."""
        async with asyncio.timeout(seconds):
            return await self.channel.send(reply)


class DirectMessage(Request):
    def __init__(self, context: Context, message: discord.Message) -> None:
        super().__init__(context, message.author, context.channel(message.channel.id), True)

    async def _send(self, reply: Reply, private: bool) -> Posted:
        return await self._post(reply, ANSWER_SECONDS)
