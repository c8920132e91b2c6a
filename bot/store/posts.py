"""A server's daily post: when it is due, where it stands, and whom to remind."""

from collections.abc import Mapping
from datetime import date, datetime

from sqlalchemy import bindparam, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import days
from bot.model.notice import Notice, Topic
from bot.model.server import Server
from bot.model.standings import STREAKS
from bot.model.state import Status
from bot.store import outbox
from bot.store.db import tables
from bot.store.db.connection import Database, retried
from bot.store.db.prepared import AnyRow
from bot.store.db.tables import challenges, entries, games, guilds, members, players, posts, standings


async def queue(
    db: Database, connection: AsyncConnection, owed: Mapping[Server, list[date]], now: datetime
) -> None:
    """A date counts as posted once it is in the outbox, so no later change can skip or repeat it."""
    pairs = [(server, day) for server, dates in owed.items() for day in dates]
    await outbox.add(db, connection, ((server.notice(Topic.DAILY_POST, day), now) for server, day in pairs))
    await outbox.add(
        db,
        connection,
        ((server.notice(Topic.REMINDER, day), server.reminder_time(day)) for server, day in pairs),
    )
    moved_on = [server._replace(posted_day=dates[-1]) if dates else server for server, dates in owed.items()]
    if moved_on:
        await connection.execute(
            update(guilds).where(guilds.c.id == bindparam("server")),
            [
                {"server": one.id, "posted_day": one.posted_day, "post_due_at": one.next_post(now)}
                for one in moved_on
            ],
        )


async def redirect(connection: AsyncConnection, server: Server) -> None:
    """After a change of settings, waiting posts and reminders go to the new channel, or are dropped."""
    outbox_ = tables.outbox
    waiting = (outbox_.c.guild_id == server.id) & outbox_.c.topic.in_([Topic.DAILY_POST, Topic.REMINDER])
    if server.post_channel_id:
        await connection.execute(update(outbox_).where(waiting).values(channel_id=server.post_channel_id))
    else:
        await connection.execute(delete(outbox_).where(waiting))


def progress_notice(post: AnyRow) -> Notice:
    return Notice.about_day(
        Topic.POST_PROGRESS,
        post.guild_id,
        post.day,
        post.channel_id,
        days.closing(post.day) + days.DAY,
    )


@retried
async def note(db: Database, guild_id: int, day: date, channel_id: int, message_id: int) -> None:
    async with db.transaction() as connection:
        await connection.execute(
            delete(posts).where(posts.c.guild_id == guild_id, posts.c.day < day - 2 * days.DAY)
        )
        place = {"channel_id": channel_id, "message_id": message_id}
        post = db.insert(posts).values(guild_id=guild_id, day=day, **place)
        await connection.execute(post.on_conflict_do_update(index_elements=posts.primary_key, set_=place))


async def message_id(db: Database, guild_id: int, day: date) -> int | None:
    row = await db.first(select(posts.c.message_id).filter_by(guild_id=guild_id, day=day))
    return row.message_id if row else None


async def forget(db: Database, guild_id: int, day: date) -> None:
    await db.write(delete(posts).filter_by(guild_id=guild_id, day=day))


async def remind(db: Database, guild_id: int, player_id: int, since: date | None) -> None:
    """Begin or end a member's reminders."""
    await db.write(
        update(members).filter_by(guild_id=guild_id, player_id=player_id).values(remind_since=since)
    )


async def to_remind(db: Database, guild_id: int, day: date, most: int) -> list[int]:
    """Members who asked and can still win that daily, if their streak needs it or they asked for it."""
    player_id = members.c.player_id
    is_over = exists().where(
        challenges.c.day == day,
        entries.c.challenge_id == challenges.c.id,
        entries.c.player_id == player_id,
        games.c.id == entries.c.game_id,
        games.c.status != Status.OPEN,
    )
    ends_streak = exists().where(
        standings.c.player_id == player_id,
        standings.c.leaderboard == STREAKS,
        standings.c.last_day == day - days.DAY,
    )
    splits_streak = exists().where(players.c.id == player_id, players.c.recount_at == days.closing(day))
    asked = select(player_id).where(
        members.c.guild_id == guild_id, members.c.remind_since.is_not(None), ~is_over
    )
    at_risk = asked.where(ends_streak | splits_streak | (members.c.remind_since == day))
    return [row.player_id for row in await db.all(at_risk.order_by(player_id).limit(most))]
