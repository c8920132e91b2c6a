"""Sending what nobody asked for. Each `Notice.lane` is served on its own, so none holds up another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple, TypeAlias

import discord

from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.codes import (
    DISCORD_TROUBLE,
    MISSING_PERMISSIONS,
    UPLOADS_LIMITED,
    Outlook,
    code_of,
    outlook,
)
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.reply import Posted, Reply
from bot.errors import Refusal
from bot.language import speak
from bot.model.days import is_within
from bot.model.notice import PROMISED, Notice, Topic

log = logging.getLogger(__name__)

# Words a notice and sends it. It may find that there is nothing left to say.
Sender: TypeAlias = Callable[[Context, Channel, Notice], Awaitable[None]]

# Enough to use the rate limit, and few enough that the answer to a DM does not queue long behind them.
AT_ONCE = 32
SLOW_SECONDS = 2  # after which a delivery no longer counts among those
POLL_SECONDS = 1
OUTAGE_SECONDS = 5  # to wait when the database is away
NONCE_LIFE = timedelta(minutes=2)  # Discord says "a few minutes"
_CLOCK_SLACK = timedelta(seconds=10)  # between Discord's clock and ours


class _Delivery(NamedTuple):
    notice: Notice
    task: asyncio.Task[None]


class Outbox:
    def __init__(self, context: Context, senders: Mapping[Topic, Sender]) -> None:
        self._context, self._notices, self._senders = context, context.app.notices, senders
        self._busy: dict[Hashable, _Delivery] = {}  # by lane
        self._room = asyncio.Semaphore(AT_ONCE)

    @property
    def under_way(self) -> int:
        return len(self._busy)

    async def turn(self) -> None:
        """Start what is due, and return when there may be more."""
        self._context.notice_due.clear()
        if not await self._start_due():
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._context.notice_due.wait()

    async def drain(self) -> None:
        """Deliver until nothing is due or under way."""
        while await self._start_due() or self._busy:
            await asyncio.gather(*self._tasks)

    async def stop(self, seconds: float) -> None:
        """Give the deliveries under way that long. A notice that is cut off stays due."""
        if self._busy:
            await asyncio.wait(self._tasks, timeout=seconds)
        for delivery in self._tasks:
            delivery.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def _tasks(self) -> list[asyncio.Task[None]]:
        return [delivery.task for delivery in self._busy.values()]

    async def _start_due(self) -> bool:
        """A few at a time, so that an urgent notice never waits long behind those already read."""
        lanes, under_way = set(self._busy), [delivery.notice for delivery in self._busy.values()]
        due = await self._notices.due(self._context.shards, under_way, AT_ONCE)
        for notice in due:
            if notice.lane not in lanes:
                lanes.add(notice.lane)
                await self._room.acquire()
                self._busy[notice.lane] = _Delivery(notice, asyncio.create_task(self._deliver(notice)))
        return bool(due)

    async def _deliver(self, notice: Notice) -> None:
        sending = asyncio.create_task(self._send(notice))
        try:
            await asyncio.wait([sending], timeout=SLOW_SECONDS)
            self._room.release()
            await self._notices.note_try(notice, await sending)
        except Refusal:  # the database is away; the notice stays due, and its nonce guards against a repeat
            await asyncio.sleep(OUTAGE_SECONDS)
        finally:
            sending.cancel()
            del self._busy[notice.lane]
            self._context.wake_outbox()

    async def _send(self, notice: Notice) -> timedelta | None:
        """Returns the least wait before another try, or None if it is sent, expired or refused for good."""
        context, about = self._context, f"The {notice.topic} for server {notice.guild_id}"
        try:
            if context.app.clock() < notice.expires_at:
                speak(await context.language_of(notice.guild_id))
                await self._senders[notice.topic](context, context.channel(notice.channel_id), notice)
        except discord.RateLimited as limit:
            return timedelta(seconds=limit.retry_after)
        except DISCORD_TROUBLE as trouble:
            found = outlook(trouble)
            level = logging.ERROR if found is Outlook.OUR_FAULT else logging.WARNING
            log.log(
                level, "%s failed (%s): %s", about, found.name, code_of(trouble) or type(trouble).__name__
            )
            return timedelta() if _may_pass(found, notice.topic) else None
        except Refusal:
            return timedelta()
        except Exception:
            log.exception("%s could not be worded", about)
            return timedelta()
        return None


async def post(context: Context, channel: Channel, notice: Notice, reply: Reply) -> Posted:
    """Send a notice once. When an earlier try's nonce has lapsed, the channel tells whether that arrived."""
    since, now = notice.in_doubt_since, context.app.clock()
    if is_within(NONCE_LIFE, since, now):
        return await _as_allowed(context, channel, notice, reply)
    if since and (arrived := await channel.find(reply, since - _CLOCK_SLACK)):
        return arrived
    await context.app.notices.note_doubt(notice, now)
    try:
        return await _as_allowed(context, channel, notice, reply)
    except discord.HTTPException as error:
        if error.status < 500:  # a refusal leaves no doubt
            await context.app.notices.note_doubt(notice, None)
        raise


async def _as_allowed(context: Context, channel: Channel, notice: Notice, reply: Reply) -> Posted:
    """Without its upload where that is refused. Refusals count toward a ban, so none is asked for."""
    if reply.upload and channel.may_attach and notice.guild_id not in context.limited_uploads:
        try:
            return await channel.send(reply, _nonce(notice))
        except discord.HTTPException as error:
            if error.code == UPLOADS_LIMITED:
                context.limited_uploads[notice.guild_id] = True
            elif error.code != MISSING_PERMISSIONS:  # which says nothing of the server's other channels
                raise
    return await channel.send(reply.without_upload(), _nonce(notice))


def _may_pass(found: Outlook, topic: Topic) -> bool:
    if found is Outlook.GONE:
        return topic in (Topic.PING, Topic.CHAMPIONS)  # which follow the daily post to a new channel
    return found is Outlook.TRY_AGAIN or (found is Outlook.BARRED and topic in PROMISED)


def _nonce(notice: Notice) -> str:
    """Lets Discord drop a repeat of the notice. It takes at most 25 characters."""
    return f"{notice.topic.urgency:x}{notice.guild_id:016x}{notice.subject % 16**8:x}"
