"""Reminders. Each is a row from the moment it is promised, which later says which message carries it.

A date has one notice, which moves on from the usual time to each later one for which somebody waits.
"""

from collections.abc import Collection, Sequence
from datetime import date, datetime

from sqlalchemy import ColumnElement, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import days
from bot.model.notice import MOST_PINGED, Notice, Topic
from bot.model.server import Reminder, Server
from bot.model.standings import STREAKS
from bot.model.state import Status
from bot.store import outbox, spent_tries
from bot.store.db import tables
from bot.store.db.connection import Database, retried
from bot.store.db.tables import contests, entries, games, members, players, posts, reminders, standings

_HAS_ASKED = members.c.remind_since.is_not(None)
_IS_SENT = reminders.c.part.is_not(None)


@retried
async def promise(
    db: Database, server: Server, player_id: int, post_id: int | None, now: datetime
) -> list[Reminder]:
    """Of the dailies that they mean. If no ping can come for those, also of the next that they can finish."""
    found = [
        await _reminder(db, server, player_id, day, now)
        for day in await _dates_meant(db, server, player_id, post_id, now)
    ]
    day = max(server.today(now), (server.posted_day or date.min) + days.DAY)
    while not any(one.comes_at for one in found):
        if await _can_finish(db, player_id, day):
            found.append(await _reminder(db, server, player_id, day, now))
        day += days.DAY
    promised = {one.day: one.comes_at for one in found if one.comes_at}
    theirs = {"guild_id": server.id, "player_id": player_id}
    rows = [
        theirs | {"day": day, "late_at": at if at > server.usual_reminder_time(day) else None}
        for day, at in promised.items()
    ]
    for_streaks = {day: server.time_to_promise(day, now) for day in server.reminded_dates(now)}
    due = [(server.notice(Topic.REMINDER, day), at) for day, at in (for_streaks | promised).items() if at]
    async with db.transaction() as connection:
        await connection.execute(db.insert(reminders).on_conflict_do_nothing(), rows)
        since = func.coalesce(members.c.remind_since, min(promised))
        await connection.execute(update(members).filter_by(**theirs).values(remind_since=since))
        await outbox.add(db, connection, due)
    return found


@retried
async def stop(db: Database, guild_id: int, player_id: int) -> None:
    theirs = {"guild_id": guild_id, "player_id": player_id}
    async with db.transaction() as connection:
        await connection.execute(delete(reminders).filter_by(**theirs).where(~_IS_SENT))
        await connection.execute(update(members).filter_by(**theirs).values(remind_since=None))


async def due_in(
    connection: AsyncConnection, servers: Collection[Server], now: datetime
) -> list[tuple[Notice, datetime]]:
    """The notices to queue for those of these servers in which somebody wants reminders."""
    posting = [server.id for server in servers if server.post_channel_id]
    wanted = set(
        await connection.scalars(
            select(members.c.guild_id).where(members.c.guild_id.in_(posting), _HAS_ASKED)
        )
    )
    return [
        (server.notice(Topic.REMINDER, day), server.reminder_time(day, now))
        for server in servers
        if server.id in wanted
        for day in server.reminded_dates(now)
    ]


async def follow_settings(connection: AsyncConnection, server: Server, now: datetime) -> None:
    """Waiting reminders go by the server's new clock. Without a post, they keep their channel."""
    waiting = tables.outbox.c
    theirs = (waiting.guild_id == server.id) & (waiting.topic == Topic.REMINDER) & (waiting.due_at > now)
    for subject in (await connection.scalars(select(waiting.subject).where(theirs))).all():
        due_at = server.reminder_time(date.fromordinal(subject), now)
        await connection.execute(
            update(tables.outbox).where(theirs, waiting.subject == subject).values(due_at=due_at)
        )


@retried
async def call_up(db: Database, due: Notice, for_streaks: bool, now: datetime) -> None:
    """Share out all who are owed that date's reminder by now among messages, and queue those."""
    day, player_id, of_the_day = due.day, members.c.player_id, {"guild_id": due.guild_id, "day": due.day}
    row = select(reminders).filter_by(**of_the_day, player_id=player_id)
    is_owed = row.exists() | _needs_for_streak(player_id, day) if for_streaks else row.exists()
    is_for_later = reminders.c.late_at > now
    owed = select(player_id).where(
        members.c.guild_id == due.guild_id,
        _HAS_ASKED,
        is_owed,
        ~row.where(_IS_SENT | is_for_later).exists(),
    )
    async with db.transaction() as connection:
        unfinished = owed.where(~_has_finished(player_id, day)).order_by(player_id)
        called = (await connection.scalars(unfinished)).all()
        if called:
            await _queue_pings(db, connection, due, called, now)
        next_round = select(func.min(reminders.c.late_at)).filter_by(**of_the_day).where(is_for_later)
        if late_at := await connection.scalar(next_round):
            await connection.execute(
                update(tables.outbox)
                .filter_by(topic=due.topic, guild_id=due.guild_id, subject=due.subject)
                # With a new version it is not removed as done.
                .values(due_at=late_at, version=tables.outbox.c.version + 1)
            )


async def to_ping(db: Database, ping: Notice) -> list[int]:
    """Less those who have finished or said stop while it waited."""
    player_id = members.c.player_id
    row = select(reminders).filter_by(
        guild_id=ping.guild_id, day=ping.day, player_id=player_id, part=ping.part
    )
    theirs = select(player_id).where(members.c.guild_id == ping.guild_id, _HAS_ASKED, row.exists())
    return [
        one.player_id
        for one in await db.all(theirs.where(~_has_finished(player_id, ping.day)).order_by(player_id))
    ]


async def forget_closed(db: Database, now: datetime) -> None:
    await db.delete_any(reminders, reminders.c.day < days.first_open(now))


async def _dates_meant(
    db: Database, server: Server, player_id: int, post_id: int | None, now: datetime
) -> list[date]:
    """Of the posted dailies that they can still finish: the newest, and that of the post they tapped."""
    standing = await db.all(select(posts.c.day, posts.c.message_id).filter_by(guild_id=server.id))
    posted = {post.day for post in standing} | {server.posted_day or date.min}
    tapped = {post.day for post in standing if post.message_id == post_id}
    left = [
        day for day in sorted(posted) if day >= days.first_open(now) and await _can_finish(db, player_id, day)
    ]
    return [day for day in left if day in tapped or day == left[-1]]


async def _can_finish(db: Database, player_id: int, day: date) -> bool:
    is_spent = await spent_tries.is_spent(db.run, player_id, str(day))
    return not (is_spent or await db.value(select(_has_finished(player_id, day))))


async def _reminder(db: Database, server: Server, player_id: int, day: date, now: datetime) -> Reminder:
    """Asking again changes nothing."""
    row = await db.first(select(reminders).filter_by(guild_id=server.id, day=day, player_id=player_id))
    if row is None:
        return Reminder(day, server.time_to_promise(day, now))
    if row.part is None:
        return Reminder(day, row.late_at or server.reminder_time(day, now))
    return Reminder(day, None, was_sent=True)


async def _queue_pings(
    db: Database, connection: AsyncConnection, due: Notice, called: Sequence[int], now: datetime
) -> None:
    of_the_day = {"guild_id": due.guild_id, "day": due.day}
    last = select(func.max(reminders.c.part)).filter_by(**of_the_day)
    first = 1 + (await connection.scalar(last) or 0)
    parts = {one: first + place // MOST_PINGED for place, one in enumerate(called)}
    insert = db.insert(reminders)
    await connection.execute(
        insert.on_conflict_do_update(
            index_elements=reminders.primary_key, set_={"part": insert.excluded.part}
        ),
        [of_the_day | {"player_id": one, "part": part} for one, part in parts.items()],
    )
    await outbox.add(db, connection, ((due.ping(part), now) for part in set(parts.values())))


def _has_finished(player_id: int | ColumnElement[int], day: date) -> ColumnElement[bool]:
    return exists().where(
        contests.c.day == day,
        entries.c.contest_id == contests.c.id,
        entries.c.player_id == player_id,
        games.c.id == entries.c.game_id,
        games.c.status != Status.OPEN,
    )


def _needs_for_streak(player_id: ColumnElement[int], day: date) -> ColumnElement[bool]:
    ends_streak = exists().where(
        standings.c.player_id == player_id,
        standings.c.leaderboard == STREAKS,
        standings.c.last_day == day - days.DAY,
    )
    return ends_streak | exists().where(players.c.id == player_id, players.c.recount_at == days.closing(day))
