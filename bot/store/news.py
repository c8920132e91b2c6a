"""From what has changed to the live messages that show them."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from sqlalchemy import delete, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import days
from bot.model.event import Event
from bot.model.modes.mode import Kind
from bot.model.notice import Topic
from bot.store import outbox
from bot.store.db.connection import Database, retried
from bot.store.db.tables import contests, entries, events, members, posts
from bot.store.posts import progress_notice

_AT_ONCE = 500
_GATHERING = timedelta(seconds=15)  # in which further solvers share one edit


@retried
async def spread(db: Database, now: datetime) -> bool:
    """Queue an edit of each post and event notice that has news. Was there any?"""
    key = (entries.c.contest_id, entries.c.player_id)
    fresh = select(*key, *contests.c["kind", "day", "event_id"]).join(contests).where(entries.c.is_news)
    if not await db.first(fresh.limit(1)):  # an idle bot need not write
        return False
    async with db.transaction() as connection:
        unclaimed = fresh.limit(_AT_ONCE).with_for_update(of=entries, skip_locked=True)
        news = (await connection.execute(unclaimed)).all()
        told = tuple_(*key).in_([(row.contest_id, row.player_id) for row in news])
        await connection.execute(update(entries).where(told).values(is_news=False))
        notices = set()
        for day in {row.day for row in news if row.kind == Kind.DAILY}:
            theirs = select(members.c.guild_id).where(
                members.c.player_id.in_(row.player_id for row in news if row.day == day)
            )
            # The next date's post tells of this one.
            showing = select(posts).where(
                posts.c.guild_id.in_(theirs), posts.c.day.in_([day, day + days.DAY])
            )
            notices |= {progress_notice(post, now) for post in await connection.execute(showing)}
        event_ids = {row.event_id for row in news if row.kind == Kind.EVENT}
        running = await connection.execute(select(events).where(events.c.id.in_(event_ids)))
        notices |= {Event(*row).notice(Topic.EVENT_PROGRESS) for row in running if row.channel_id}
        await outbox.add(db, connection, ((notice, now) for notice in notices))
    return bool(news)


@retried
async def follow_a_close(db: Database, now: datetime) -> None:
    """A close changes a post's recap, streak and leaders, and then its own state. The next one retires it."""
    first_open = days.first_open(now)
    behind = posts.c.first_open < first_open
    if not await db.first(select(posts).where(behind).limit(1)):  # an idle bot need not write
        return
    async with db.transaction() as connection:
        await connection.execute(delete(posts).where(behind, posts.c.day < posts.c.first_open))
        edited = await connection.execute(
            update(posts).where(behind).values(first_open=first_open).returning(posts)
        )
        await outbox.add(db, connection, ((progress_notice(post, now), now) for post in edited))


async def count_solver(
    db: Database, connection: AsyncConnection, player_id: int, day: date, now: datetime
) -> None:
    """Queue an edit of that date's post, in each server of a player who has solved its puzzle."""
    theirs = select(members.c.guild_id).filter_by(player_id=player_id)
    showing = await connection.execute(select(posts).where(posts.c.guild_id.in_(theirs), posts.c.day == day))
    await outbox.add(db, connection, ((progress_notice(post, now), now + _GATHERING) for post in showing))


async def refresh(
    db: Database, connection: AsyncConnection, guild_ids: Collection[int], now: datetime
) -> None:
    """Queue an edit of these servers' live messages, after a change that is no entry's."""
    standing = await connection.execute(select(posts).where(posts.c.guild_id.in_(guild_ids)))
    running = await connection.execute(
        select(events).where(events.c.guild_id.in_(guild_ids), ~events.c.ended)
    )
    notices = [
        *(progress_notice(post, now) for post in standing),
        *(Event(*row).notice(Topic.EVENT_PROGRESS) for row in running),
    ]
    await outbox.add(db, connection, ((notice, now) for notice in notices))
