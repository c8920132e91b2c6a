"""Who has topped a server's week, month or event. It is written down, so no newcomer takes a title away."""

from datetime import date, datetime, timedelta

from sqlalchemy import func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import days
from bot.model.notice import Notice, Topic
from bot.model.standings import ending_with
from bot.store import dailies, installation, outbox
from bot.store.db.connection import Database, retried
from bot.store.db.tables import facts, guilds, members, players, standings, titles

_AWARDED = "titles awarded through"
_NEWS_FOR = timedelta(days=3)  # after its close. An older title is awarded in silence, as after an outage.


@retried
async def award_closed(db: Database, now: datetime) -> None:
    """Award each week and month whose last daily has closed since this last ran."""
    last = await installation.recall(db, _AWARDED)
    first = date.fromisoformat(last) + days.DAY if last else await dailies.first_day(db)
    closed = days.between(first, days.first_open(now) - days.DAY) if first else []
    for day in filter(ending_with, closed):
        async with db.transaction() as connection:
            await _award_and_announce(db, connection, day, now)
            await connection.execute(db.upsert(facts, name=_AWARDED, value=day.isoformat()))
    if closed:
        await installation.remember(db, _AWARDED, closed[-1].isoformat())


async def _award_and_announce(db: Database, connection: AsyncConnection, day: date, now: datetime) -> None:
    """A week and a month that end together share one notice."""
    posting = select(guilds.c.id, guilds.c.post_channel_id).where(guilds.c.post_channel_id.is_not(None))
    # The lock makes a change of channel wait, so that it finds the notice and redirects it.
    channels = (await connection.execute(posting.order_by(guilds.c.id).with_for_update(read=True))).all()
    crowned: set[int] = set()
    for leaderboard in ending_with(day).values():
        crowned |= await award(db, connection, leaderboard)
    stale_at = days.closing(day) + _NEWS_FOR
    notices = [
        (Notice.about_day(Topic.CHAMPIONS, guild_id, day, channel_id, stale_at), now)
        for guild_id, channel_id in channels
        if guild_id in crowned and now < stale_at
    ]
    await outbox.add(db, connection, notices)


async def award(
    db: Database, connection: AsyncConnection, leaderboard: str, guild_id: int | None = None
) -> set[int]:
    """Give the title to the leaders in one server, or in every server. Returns those with a new champion."""
    place = (
        func.rank().over(partition_by=members.c.guild_id, order_by=standings.c.score.desc()).label("place")
    )
    placed = (
        select(members.c.player_id, members.c.guild_id, place)
        .join_from(standings, members, members.c.player_id == standings.c.player_id)
        .where(standings.c.leaderboard == leaderboard, ~members.c.struck)
    )
    ranking = (placed.where(members.c.guild_id == guild_id) if guild_id else placed).subquery()
    champions = (
        select(players.c.id, ranking.c.guild_id, literal(leaderboard))
        .where(ranking.c.place == 1, players.c.id == ranking.c.player_id)
        .with_for_update(read=True, key_share=True, of=players)  # passes over one who is deleting their data
    )
    awarding = db.insert(titles).from_select(list(titles.c), champions).on_conflict_do_nothing()
    return set(await connection.scalars(awarding.returning(titles.c.guild_id)))
