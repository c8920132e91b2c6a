"""Which servers have the bot as a member: greeting those that add it, and forgetting those that remove it."""

from collections.abc import Iterator, Sequence, Set
from datetime import datetime
from typing import TypeVar

from sqlalchemy import delete, select, update

from bot.model.notice import Notice
from bot.model.server import Shards
from bot.store import outbox, shared_games
from bot.store.db import scrub, tables
from bot.store.db.connection import Database, retried
from bot.store.db.tables import challenges, guilds, members, races
from bot.store.races import LOCK as RACES_LOCK
from bot.store.servers import BLANK

T = TypeVar("T")

_AT_ONCE = 200  # servers in one write, for which players' writes wait


@retried
async def note(db: Database, shards: Shards, present: Set[int], now: datetime) -> set[int]:
    """`present` is all of these shards' servers. Returns those that have come or gone."""
    stored = select(guilds.c.id).where(guilds.c.has_bot, outbox.served_by(shards, guilds.c.id))
    known = {row.id for row in await db.all(stored)}
    for gone in _in_parts(sorted(known - present)):
        await db.write(update(guilds).where(guilds.c.id.in_(gone)).values(has_bot=False, removed_at=now))
    here = {"has_bot": True, "removed_at": None}
    arrival = db.insert(guilds).on_conflict_do_update(index_elements=["id"], set_=here)
    for come in _in_parts(sorted(present - known)):
        async with db.transaction() as connection:
            await connection.execute(arrival, [{"id": one, **BLANK, **here} for one in come])
    return known ^ set(present)


@retried
async def greet(db: Database, greetings: Sequence[Notice], now: datetime) -> None:
    """Queue each, unless its server has had one. The servers have been noted."""
    for some in _in_parts(greetings):
        first = update(guilds).where(guilds.c.id.in_([one.guild_id for one in some]), ~guilds.c.greeted)
        async with db.transaction() as connection:
            new = set(await connection.scalars(first.values(greeted=True).returning(guilds.c.id)))
            await outbox.add(db, connection, ((one, now) for one in some if one.guild_id in new))


async def keep(db: Database, guild_id: int) -> None:
    """The server is not to be forgotten, though the bot is no member."""
    await db.write(update(guilds).filter_by(id=guild_id).values(removed_at=None))


async def removed_before(db: Database, shards: Shards, moment: datetime) -> list[int]:
    removed = select(guilds.c.id).where(guilds.c.removed_at <= moment, outbox.served_by(shards, guilds.c.id))
    return [row.id for row in await db.all(removed)]


@retried
async def forget(db: Database, guild_id: int) -> None:
    """The server's races, events and challenges lose their channel, and keep their results."""
    async with db.transaction() as connection:
        await db.lock(connection, RACES_LOCK)
        removal = delete(guilds).where(guilds.c.id == guild_id, guilds.c.removed_at.is_not(None))
        if not (removed_at := await connection.scalar(removal.returning(guilds.c.removed_at))):
            return  # it has added the bot again just now
        shared = tables.shared_games.c  # one that has been played since is a user install's, and stays
        await shared_games.remove(
            connection, (shared.guild_id == guild_id) & (shared.latest_at <= removed_at)
        )
        for table in (members, tables.posts, tables.reminders, tables.titles):
            await connection.execute(delete(table).filter_by(guild_id=guild_id))
        nowhere = {"guild_id": 0, "channel_id": 0, "message_id": None}
        await connection.execute(
            update(tables.events).filter_by(guild_id=guild_id).values(**nowhere, ended=True)
        )
        await connection.execute(update(races).filter_by(guild_id=guild_id).values(nowhere))
        called = update(challenges).filter_by(guild_id=guild_id).where(challenges.c.called_at <= removed_at)
        await connection.execute(called.values(nowhere))
        await connection.execute(delete(tables.outbox).filter_by(guild_id=guild_id))
        await scrub.order(db, connection)


def _in_parts(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + _AT_ONCE] for start in range(0, len(items), _AT_ONCE))
