"""Reminders. Each is a row from the moment it is promised, which later says which message carries it."""

from collections.abc import Collection
from datetime import date, datetime

from sqlalchemy import ColumnElement, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import days
from bot.model.notice import MOST_PINGED, Notice, Topic
from bot.model.server import Server
from bot.model.standings import STREAKS
from bot.model.state import Status
from bot.store import outbox, spent_tries
from bot.store.db import tables
from bot.store.db.connection import Database, retried
from bot.store.db.tables import challenges, entries, games, members, players, reminders, standings

_HAS_ASKED = members.c.remind_since.is_not(None)


@retried
async def promise(db: Database, server: Server, player_id: int, now: datetime) -> date:
    """Returns the date: the next that the player can still win, and has not been reminded of."""
    day, theirs = server.next_reminded(now), {"guild_id": server.id, "player_id": player_id}
    reminded = select(reminders).filter_by(**theirs).where(reminders.c.part.is_not(None))
    while await spent_tries.is_spent(db.run, player_id, str(day)) or await db.value(
        select(_has_finished(player_id, day) | reminded.filter_by(day=day).exists())
    ):
        day += days.DAY
    async with db.transaction() as connection:
        await connection.execute(db.insert(reminders).values(**theirs, day=day).on_conflict_do_nothing())
        since = func.coalesce(members.c.remind_since, day)
        await connection.execute(update(members).filter_by(**theirs).values(remind_since=since))
        await outbox.add(db, connection, server.reminders_due(now, also=[day]))
    return day


@retried
async def stop(db: Database, guild_id: int, player_id: int) -> None:
    theirs = {"guild_id": guild_id, "player_id": player_id}
    async with db.transaction() as connection:
        await connection.execute(delete(reminders).filter_by(**theirs, part=None))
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
    return [due for server in servers if server.id in wanted for due in server.reminders_due(now)]


async def follow_settings(connection: AsyncConnection, server: Server, now: datetime) -> None:
    """Waiting reminders go by the server's new clock. Without a post, they keep their channel."""
    waiting = tables.outbox.c
    theirs = (waiting.guild_id == server.id) & (waiting.topic == Topic.REMINDER)
    for subject in (await connection.scalars(select(waiting.subject).where(theirs))).all():
        due_at = server.reminder_time(date.fromordinal(subject), now)
        await connection.execute(
            update(tables.outbox).where(theirs, waiting.subject == subject).values(due_at=due_at)
        )


@retried
async def call_up(db: Database, due: Notice, for_streaks: bool, now: datetime) -> None:
    """Share out all who are still owed that date's reminder among messages, and queue those."""
    day, player_id, of_the_day = due.day, members.c.player_id, {"guild_id": due.guild_id, "day": due.day}
    row = select(reminders).filter_by(**of_the_day, player_id=player_id)
    is_owed = row.exists() | _needs_for_streak(player_id, day) if for_streaks else row.exists()
    owed = select(player_id).where(
        members.c.guild_id == due.guild_id,
        _HAS_ASKED,
        is_owed,
        ~row.where(reminders.c.part.is_not(None)).exists(),
    )
    async with db.transaction() as connection:
        unfinished = owed.where(~_has_finished(player_id, day)).order_by(player_id)
        called = (await connection.scalars(unfinished)).all()
        if not called:
            return
        first = 1 + (await connection.scalar(select(func.max(reminders.c.part)).filter_by(**of_the_day)) or 0)
        parts = {one: first + place // MOST_PINGED for place, one in enumerate(called)}
        insert = db.insert(reminders)
        await connection.execute(
            insert.on_conflict_do_update(
                index_elements=reminders.primary_key, set_={"part": insert.excluded.part}
            ),
            [of_the_day | {"player_id": one, "part": part} for one, part in parts.items()],
        )
        await outbox.add(db, connection, ((due.ping(part), now) for part in set(parts.values())))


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


def _has_finished(player_id: int | ColumnElement[int], day: date) -> ColumnElement[bool]:
    return exists().where(
        challenges.c.day == day,
        entries.c.challenge_id == challenges.c.id,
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
