"""Speaking in a channel as the bot, which Discord limits more strictly than answering an interaction."""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine, Iterable, Mapping
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord
from aiohttp.connector import Connection

from bot.chat.dispatch.mentions import CommandIds
from bot.chat.dispatch.presence import may_post_in
from bot.chat.dispatch.reply import Posted, Reply, View, content_of, or_without_names

Result = TypeVar("Result")

REQUESTS_A_SECOND = 48  # of Discord's 50, for all processes together
_LONGEST_WAIT = 10  # seconds, for an edit
_MOST_LOOKED_AT = 100  # messages, which is all that one request gives
_SLOWEST = 2  # seconds: a request that is still unanswered by then is taken to have arrived
_under_way: set[asyncio.Task[Any]] = set()


class Channel:
    def __init__(
        self, client: discord.Client, commands: CommandIds, channel_id: int, guild_id: int | None = None
    ) -> None:
        self.id, self.guild_id, self._client, self._commands = channel_id, guild_id, client, commands

    @property
    def may_attach(self) -> bool:
        """As far as the gateway has told. It tells of no archived thread, for one."""
        known = self._client.get_channel(self.id)
        if not isinstance(known, discord.abc.GuildChannel | discord.Thread) or not known.guild.me:
            return True
        return may_post_in(known) and known.permissions_for(known.guild.me).attach_files

    async def send(self, reply: Reply, nonce: str | None = None) -> Posted:
        """For some minutes Discord drops a repeat of the same `nonce`."""
        return await or_without_names(partial(self._send, nonce=nonce), reply)

    async def fetch(self, guild: discord.Guild) -> discord.abc.GuildChannel | discord.Thread:
        return await _to_the_end(guild.fetch_channel(self.id))

    async def find(self, reply: Reply, since: datetime) -> Posted | None:
        """The bot's own message that is this one. Without Read Message History, Discord shows none."""
        http, after = self._client.http, discord.utils.time_snowflake(since)
        about: Mapping[str, Any] = await _to_the_end(http.get_channel(self.id))
        if int(about.get("last_message_id") or 0) < after:
            return None
        wanted = {
            _identity(content_of(one.text, self._commands), View(one.rows).to_components())
            for one in (reply, reply.without_names())
        }
        for message in await _to_the_end(http.logs_from(self.id, _MOST_LOOKED_AT, after=after)):
            is_own = self._client.user and int(message["author"]["id"]) == self._client.user.id
            if is_own and _identity(message["content"], message.get("components", ())) in wanted:
                return self.message(int(message["id"]))._replace(has_upload=bool(message.get("attachments")))
        return None

    async def edit(self, message_id: int, reply: Reply) -> None:
        await self.message(message_id).show(reply, self._commands)

    async def edit_around_picture(self, message_id: int, reply: Reply) -> None:
        """An edit that says nothing of attachments keeps those that the message has."""
        await or_without_names(
            lambda one: self._edit(message_id, **one.words_and_controls(self._commands)), reply
        )

    def message(self, message_id: int) -> Posted:
        return Posted(message_id, False, partial(self._delete, message_id), partial(self._edit, message_id))

    async def _send(self, reply: Reply, nonce: str | None) -> Posted:
        message: dict[str, Any] = {**reply.for_sending(self._commands), "nonce": nonce}
        sent = await _to_the_end(self._client.get_partial_messageable(self.id).send(**message))
        return self.message(sent.id)._replace(has_upload=bool(sent.attachments))

    async def _delete(self, message_id: int) -> None:
        await _to_the_end(self._partial(message_id).delete())

    async def _edit(self, message_id: int, **changes: Any) -> None:
        await _to_the_end(self._partial(message_id).edit(**changes))

    def _partial(self, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(self.id).get_partial_message(message_id)


def _identity(content: str, rows: Iterable[Any]) -> tuple[str, ...]:
    """Buttons name a message's subject. Where it has some, the lines below its heading may differ."""
    ids = [control.get("custom_id") for row in rows for control in row.get("components", ())]
    return (content.partition("\n")[0], *ids) if ids else (content,)


def impatient_edits() -> aiohttp.TraceConfig:
    """Makes an edit that Discord puts off raise RateLimited, since waiting holds up the channel's others.

    discord.py's `max_ratelimit_timeout` would also give up on a global limit, and then hold no request back.
    """

    async def on_answer(_session: object, _context: object, answer: aiohttp.TraceRequestEndParams) -> None:
        if answer.response.status == 429 and answer.method == "PATCH" and "/channels/" in answer.url.path:
            limit = await discord.http.json_or_text(answer.response)
            if isinstance(limit, dict) and not limit.get("global") and limit["retry_after"] > _LONGEST_WAIT:
                raise discord.RateLimited(limit["retry_after"])

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(on_answer)
    return trace


async def _to_the_end(request: Coroutine[Any, Any, Result]) -> Result:
    """A caller may stop waiting. But cancelled in a global rate limit, discord.py would never send again."""
    task = asyncio.create_task(request)
    _under_way.add(task)
    task.add_done_callback(_forget)
    return await asyncio.shield(task)


def _forget(task: asyncio.Task[Any]) -> None:
    _under_way.discard(task)
    if not task.cancelled():
        task.exception()  # or asyncio logs the failure of one that nobody waits for any more


class PacedConnector(aiohttp.TCPConnector):
    """Spaces out channel requests. It sits below discord.py, so that retries are counted too.

    Requests can bunch up on the way, so each also holds a place until a second after its answer.
    """

    def __init__(self, share: float, connections: int) -> None:
        super().__init__(limit=connections)
        self._gap, self._next_at, self._line = 1 / (REQUESTS_A_SECOND * share), 0.0, asyncio.Lock()
        self._places = asyncio.Semaphore(math.ceil(REQUESTS_A_SECOND * share))

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if "/channels/" not in req.url.raw_path:
            return await super().connect(req, *args, **kwargs)
        answered = await self._take_turn()
        connection = await super().connect(req, *args, **kwargs)
        connection.add_callback(answered)
        return connection

    async def _take_turn(self) -> Callable[[], None]:
        async with self._line:
            await asyncio.sleep(self._next_at - time.monotonic())
            await self._places.acquire()
            self._next_at = time.monotonic() + self._gap
        later, began = asyncio.get_running_loop().call_later, time.monotonic()
        at_the_latest = later(_SLOWEST + 1, self._places.release)

        def answered() -> None:
            if time.monotonic() - began < _SLOWEST:
                at_the_latest.cancel()
                later(1, self._places.release)

        return answered
