"""Events and their deals."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import insert, select, update

from bot.model.event import Event
from bot.model.modes.mode import Kind
from bot.model.modes.ranked import EventMode
from bot.model.notice import Topic
from bot.model.server import Shards
from bot.model.standings import event_key
from bot.model.state import Status
from bot.store import outbox, titles
from bot.store.contests import CONTEST, contest_in
from bot.store.db.connection import Database, retried
from bot.store.db.tables import contests, entries, events, games


async def by_id(db: Database, event_id: int) -> Event | None:
    row = await db.first(select(events).filter_by(id=event_id))
    return Event(*row) if row else None


async def latest(db: Database, guild_id: int) -> Event | None:
    row = await db.first(select(events).filter_by(guild_id=guild_id).order_by(events.c.id.desc()).limit(1))
    return Event(*row) if row else None


async def shown_in(db: Database, guild_id: int, message_id: int) -> Event | None:
    """The event whose notice that message is, or else the server's latest when it was sent."""
    notice = events.c.message_id
    begun = select(events).filter_by(guild_id=guild_id).where(notice.is_(None) | (notice <= message_id))
    row = await db.first(begun.order_by(notice.is_distinct_from(message_id), events.c.id.desc()).limit(1))
    return Event(*row) if row else None


@retried
async def add(
    db: Database, guild_id: int, channel_id: int, deals: Sequence[tuple[int, int]], closes_at: datetime
) -> Event | None:
    """`deals` are numbers with their par. None if the server has an event already."""
    async with db.transaction() as connection:
        event = db.insert(events).values(
            guild_id=guild_id, channel_id=channel_id, deals=len(deals), closes_at=closes_at
        )
        row = (await connection.execute(event.on_conflict_do_nothing().returning(events))).first()
        if row is None:
            return None
        await connection.execute(
            insert(contests).values(kind=Kind.EVENT, event_id=row.id, closes_at=closes_at),
            [{"deal": deal, "par": par} for deal, par in deals],
        )
    return Event._make(row)


async def note_message(db: Database, event_id: int, message_id: int | None) -> None:
    await db.write(update(events).filter_by(id=event_id).values(message_id=message_id))


@retried
async def recover_message(db: Database, event: Event, message_id: int, now: datetime) -> None:
    """It has missed every edit so far, so one is queued."""
    async with db.transaction() as connection:
        await connection.execute(update(events).filter_by(id=event.id).values(message_id=message_id))
        await outbox.add(db, connection, [(event.notice(Topic.EVENT_PROGRESS), now)])


async def unfinished(db: Database, event: Event, player_id: int) -> list[EventMode]:
    """The deals that the player has yet to win or resign."""
    entered = (entries.c.contest_id == contests.c.id) & (entries.c.player_id == player_id)
    rows = await db.all(
        select(games.c.status, *CONTEST)
        .select_from(contests.outerjoin(entries, entered).outerjoin(games, games.c.id == entries.c.game_id))
        .where(contests.c.event_id == event.id)
        .order_by(contests.c.id)
    )
    left = [index for index, row in enumerate(rows) if row.status in (None, Status.OPEN)]
    return [EventMode(contest_in(rows[index]), event.id, index, index != left[-1]) for index in left]


async def overdue(db: Database, shards: Shards, now: datetime) -> list[Event]:
    due = select(events).where(
        ~events.c.ended, events.c.closes_at <= now, outbox.served_by(shards, events.c.guild_id)
    )
    return [Event(*row) for row in await db.all(due)]


@retried
async def end(db: Database, event: Event, now: datetime) -> None:
    """Settle the event and queue its results, unless that has been done."""
    event = event._replace(closes_at=min(now, event.closes_at))
    async with db.transaction() as connection:
        ending = (
            update(events).filter_by(id=event.id, ended=False).values(ended=True, closes_at=event.closes_at)
        )
        if (await connection.execute(ending)).rowcount:
            deals = update(contests).filter_by(event_id=event.id)
            await connection.execute(deals.values(settled=True, closes_at=event.closes_at))
            await titles.award(db, connection, event_key(event.id), event.guild_id)
            await outbox.add(
                db,
                connection,
                ((event.notice(topic), now) for topic in (Topic.EVENT_RESULT, Topic.EVENT_PROGRESS)),
            )
