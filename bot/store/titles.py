"""Who has topped a server's week, month or event. It is written down, so no newcomer takes a title away."""

from datetime import date, datetime

from sqlalchemy import func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import days
from bot.model.standings import month_key, week_key
from bot.store import dailies, installation
from bot.store.db.connection import Database, retried
from bot.store.db.tables import members, players, standings, titles

_AWARDED = "titles awarded through"


@retried
async def award_closed(db: Database, now: datetime) -> None:
    """Award each week and month whose last daily has closed since this last ran."""
    last = await installation.recall(db, _AWARDED)
    first = date.fromisoformat(last) + days.DAY if last else await dailies.first_day(db)
    closed = days.between(first, days.first_open(now) - days.DAY) if first else []
    for day in closed:
        for key_of in (week_key, month_key):
            if key_of(day) != key_of(day + days.DAY):
                async with db.transaction() as connection:
                    await award(db, connection, key_of(day))
    if closed:
        await installation.remember(db, _AWARDED, closed[-1].isoformat())


async def award(
    db: Database, connection: AsyncConnection, leaderboard: str, guild_id: int | None = None
) -> None:
    """Give the title to the leaders in one server, or in every server."""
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
    await connection.execute(
        db.insert(titles).from_select(list(titles.c), champions).on_conflict_do_nothing()
    )
