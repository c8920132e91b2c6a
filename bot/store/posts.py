"""A server's daily post: when it is due, and where it stands."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import days
from bot.model.notice import WITH_THE_POST, Notice, Topic
from bot.model.server import Server
from bot.store import outbox, reminders
from bot.store.db import tables
from bot.store.db.connection import Database
from bot.store.db.prepared import AnyRow
from bot.store.db.tables import guilds, posts


class Post(NamedTuple):
    message_id: int
    is_text: bool


async def queue(
    db: Database, connection: AsyncConnection, owed: Mapping[Server, list[date]], now: datetime
) -> None:
    """A date counts as posted once it is in the outbox, so no later change can skip or repeat it."""
    due = [(server.notice(Topic.DAILY_POST, day), now) for server, dates in owed.items() for day in dates]
    await outbox.add(db, connection, due + await reminders.due_in(connection, owed.keys(), now))
    moved_on = [server._replace(posted_day=dates[-1]) if dates else server for server, dates in owed.items()]
    if moved_on:
        await connection.execute(
            update(guilds).where(guilds.c.id == bindparam("server")),
            [
                {"server": one.id, "posted_day": one.posted_day, "post_due_at": one.next_post(now)}
                for one in moved_on
            ],
        )


async def redirect(connection: AsyncConnection, server: Server, now: datetime) -> Server:
    """After a change of settings, what waits goes to the new channel. Without one, a post is owed again."""
    waiting = tables.outbox.c
    await reminders.follow_settings(connection, server, now)
    if server.post_channel_id:
        theirs = (waiting.guild_id == server.id) & waiting.topic.in_(WITH_THE_POST)
        await connection.execute(
            update(tables.outbox).where(theirs).values(channel_id=server.post_channel_id)
        )
        return server
    dropped = (
        delete(tables.outbox).filter_by(guild_id=server.id, topic=Topic.DAILY_POST).returning(tables.outbox)
    )
    unsent = [
        date.fromordinal(row.subject) for row in await connection.execute(dropped) if not row.in_doubt_since
    ]
    return server._replace(posted_day=server.posted_day - days.DAY) if server.posted_day in unsent else server


def progress_notice(post: AnyRow, now: datetime) -> Notice:
    return Notice.about_day(Topic.POST_PROGRESS, post.guild_id, post.day, post.channel_id, now + days.DAY)


async def note(
    db: Database,
    guild_id: int,
    day: date,
    channel_id: int,
    message_id: int,
    worded_at: datetime,
    is_text: bool,
) -> None:
    place = {"channel_id": channel_id, "message_id": message_id, "first_open": days.first_open(worded_at)}
    await db.write(db.upsert(posts, guild_id=guild_id, day=day, is_text=is_text, **place))


async def find(db: Database, guild_id: int, day: date) -> Post | None:
    row = await db.first(select(posts.c.message_id, posts.c.is_text).filter_by(guild_id=guild_id, day=day))
    return Post(*row) if row else None


async def forget(db: Database, guild_id: int, day: date) -> None:
    await db.write(delete(posts).filter_by(guild_id=guild_id, day=day))
