"""Servers: their settings, and who has played in them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Refusal
from bot.model.player import Asker
from bot.model.server import Server, Shards
from bot.model.streak import SettledStreak
from bot.store import challenge_endings, news, outbox, posts
from bot.store.db.connection import Database, Run, retried
from bot.store.db.prepared import AnyRow, Prepared, upsert
from bot.store.db.tables import HAS_REMOVED_THE_BOT, guilds, members, players
from engine.phrase import say

BLANK = {"timezone": "UTC", "public_channels": "", "post_hour": 0}  # a new row's settings
_NAME = upsert(players, "id", "name", update=["name"])
_NAME_AND_LOCALE = upsert(players, "id", "name", "locale", update=["name", "locale"])
_JOIN = upsert(members, "guild_id", "player_id", "name", update=["name"])
_MEMBER = Prepared(
    select(members.c.struck).filter_by(guild_id=bindparam("guild"), player_id=bindparam("player"))
)
_DUE_AT_ONCE = 500


class Member(NamedTuple):
    struck: bool


class NotAMember(Refusal):
    message = say("That player has not played in this server. Nothing was changed.")


async def settings(db: Database, guild_id: int) -> Server:
    row = await db.first(select(guilds).where(guilds.c.id == guild_id))
    return _server(row) if row else Server(guild_id)


@retried
async def configure(
    db: Database, guild_id: int, now: datetime, strikes: Mapping[int, bool] | None = None, **changes: Any
) -> None:
    """Change some of a Server's fields, and strike or reinstate players: all of it, or none."""
    async with db.transaction() as connection:
        before = await _hold(db, connection, guild_id)
        for player_id, struck in (strikes or {}).items():
            strike = update(members).filter_by(guild_id=guild_id, player_id=player_id).values(struck=struck)
            if not (await connection.execute(strike)).rowcount:
                raise NotAMember
            if struck:
                await challenge_endings.remove_player(db, connection, player_id, now, struck_in=guild_id)
        server = before._replace(**changes)
        await connection.execute(
            update(guilds)
            .filter_by(id=guild_id)
            .values(
                timezone=server.zone.key,
                public_channels=" ".join(map(str, sorted(server.public_channels))),
                post_channel_id=server.post_channel_id,
                post_hour=server.post_hour,
                post_role_id=server.post_role_id,
                language=server.language,
            )
        )
        server = await posts.redirect(connection, server, now)
        await news.refresh(db, connection, [guild_id], now)
        since = before.today(now) if before.post_channel_id else server.today(now)
        await posts.queue(db, connection, {server: server.posts_owed(since, now)}, now)


@retried
async def queue_due_posts(db: Database, shards: Shards, now: datetime) -> bool:
    """Returns whether any post was due. After downtime only today's goes out."""
    due = select(guilds).where(
        guilds.c.post_due_at <= now, ~HAS_REMOVED_THE_BOT, outbox.served_by(shards, guilds.c.id)
    )
    if not await db.first(due.limit(1)):  # an idle bot need not write
        return False
    async with db.transaction() as connection:
        found = map(
            _server, await connection.execute(due.order_by(guilds.c.id).limit(_DUE_AT_ONCE).with_for_update())
        )
        await posts.queue(db, connection, {one: one.posts_owed(one.today(now), now) for one in found}, now)
    return True


async def settled_streak(db: Database, guild_id: int) -> SettledStreak:
    row = await db.first(select(guilds.c.streak_day, guilds.c.streak).filter_by(id=guild_id))
    return SettledStreak(*row) if row and row.streak_day else SettledStreak()


async def settle_streak(db: Database, guild_id: int, streak: SettledStreak) -> None:
    await db.write(update(guilds).filter_by(id=guild_id).values(streak_day=streak.day, streak=streak.length))


async def enrol(run: Run, asker: Asker) -> None:
    """Keep the names that leaderboards show, and put the player on this server's."""
    player = {"id": asker.id, "name": asker.own_name or asker.name}
    await (run(_NAME_AND_LOCALE, player | {"locale": asker.locale}) if asker.locale else run(_NAME, player))
    if asker.guild_id:
        await run(_JOIN, {"guild_id": asker.guild_id, "player_id": asker.id, "name": asker.name})


async def member(db: Database, guild_id: int, player_id: int) -> Member | None:
    row = await db.run(_MEMBER, {"guild": guild_id, "player": player_id})
    return Member(row.struck) if row else None


async def struck_players(db: Database, guild_id: int, most: int) -> dict[int, str | None]:
    """The struck players' names, by id."""
    struck = (
        select(players.c.id, func.coalesce(members.c.name, players.c.name).label("name"))
        .join(members)
        .filter_by(guild_id=guild_id, struck=True)
    )
    return {row.id: row.name for row in await db.all(struck.limit(most))}


async def _hold(db: Database, connection: AsyncConnection, guild_id: int) -> Server:
    """Make the server's row if need be, and keep it from other writers until the transaction ends."""
    blank = db.insert(guilds).values(id=guild_id, **BLANK)
    held = blank.on_conflict_do_update(index_elements=["id"], set_={"post_hour": guilds.c.post_hour})
    return _server((await connection.execute(held.returning(guilds))).one())


def _server(row: AnyRow) -> Server:
    return Server(
        row.id,
        ZoneInfo(row.timezone),
        frozenset(map(int, row.public_channels.split())),
        *row[3 : len(Server._fields)],
    )
