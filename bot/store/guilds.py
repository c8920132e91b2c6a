"""Servers: their settings, who has played in them, and when their daily post is due."""

from datetime import date, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import delete, select, update

from bot import days
from bot.store.db import AnyRow, Database
from bot.store.tables import guilds, members, players, races

# Discord drops a repeat of a nonce for some minutes, so a post is tried again well within that.
CLAIM = timedelta(seconds=45)


class Guild(NamedTuple):
    """The defaults also serve for a DM."""

    id: int = 0
    zone: ZoneInfo = ZoneInfo("UTC")
    public_channels: frozenset[int] = frozenset()  # none means all
    post_channel_id: int | None = None
    post_hour: int = 0
    post_due_at: datetime | None = None
    posted_day: date | None = None

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()


async def settings(db: Database, guild_id: int) -> Guild:
    row = await db.first(select(guilds).where(guilds.c.id == guild_id))
    return _guild(row) if row else Guild(guild_id)


async def configure(db: Database, guild_id: int, now: datetime, **changes: Any) -> Guild:
    """Change some of a Guild's fields."""
    async with db.transaction() as connection:
        blank = db.insert(guilds).values(id=guild_id, timezone="UTC", public_channels="", post_hour=0)
        held = blank.on_conflict_do_update(index_elements=["id"], set_={"post_hour": guilds.c.post_hour})
        guild = _guild((await connection.execute(held.returning(guilds))).one())._replace(**changes)
        due_at = days.next_hour(guild.post_hour, guild.zone, now) if guild.post_channel_id else None
        await connection.execute(
            update(guilds)
            .where(guilds.c.id == guild_id)
            .values(
                timezone=guild.zone.key,
                public_channels=" ".join(map(str, sorted(guild.public_channels))),
                post_channel_id=guild.post_channel_id,
                post_hour=guild.post_hour,
                post_due_at=due_at,
            )
        )
    return guild._replace(post_due_at=due_at)


async def forget(db: Database, guild_id: int) -> None:
    """Its races lose their place and keep their results, which belong to the players."""
    async with db.transaction() as connection:
        await connection.execute(delete(guilds).filter_by(id=guild_id))
        await connection.execute(delete(members).filter_by(guild_id=guild_id))
        await connection.execute(
            update(races).filter_by(guild_id=guild_id).values(guild_id=0, channel_id=0, message_id=None)
        )


async def note_player(db: Database, guild_id: int | None, player_id: int, name: str) -> None:
    """Keep the name that leaderboards show, and put the player on this server's."""
    async with db.transaction() as connection:
        named = db.insert(players).values(id=player_id, name=name)
        await connection.execute(named.on_conflict_do_update(index_elements=["id"], set_={"name": name}))
        if guild_id:
            joined = db.insert(members).values(guild_id=guild_id, player_id=player_id)
            await connection.execute(joined.on_conflict_do_nothing())


async def strike(db: Database, guild_id: int, player_id: int, struck: bool) -> bool:
    """False if that player has never played in the server."""
    return bool(
        (
            await db.write(
                update(members).filter_by(guild_id=guild_id, player_id=player_id).values(struck=struck)
            )
        ).rowcount
    )


async def struck_players(db: Database, guild_id: int, most: int) -> list[int]:
    struck = select(members.c.player_id).filter_by(guild_id=guild_id, struck=True).limit(most)
    return [row.player_id for row in await db.all(struck)]


async def due_posts(db: Database, now: datetime, most: int) -> list[Guild]:
    due = select(guilds).where(guilds.c.post_due_at <= now).order_by(guilds.c.post_due_at).limit(most)
    return [_guild(row) for row in await db.all(due)]


async def claim_post(db: Database, guild: Guild, now: datetime) -> bool:
    """One process gets it. If that one dies, the post falls due again when the claim runs out."""
    claim = (
        update(guilds).filter_by(id=guild.id, post_due_at=guild.post_due_at).values(post_due_at=now + CLAIM)
    )
    return bool((await db.write(claim)).rowcount)


async def finish_post(db: Database, guild: Guild, posted_day: date | None, now: datetime) -> None:
    due_at = days.next_hour(guild.post_hour, guild.zone, now)
    await db.write(update(guilds).filter_by(id=guild.id).values(post_due_at=due_at, posted_day=posted_day))


def _guild(row: AnyRow) -> Guild:
    return Guild(row.id, ZoneInfo(row.timezone), frozenset(map(int, row.public_channels.split())), *row[3:])
