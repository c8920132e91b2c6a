"""How a date's daily went in one server. Each query begins with its members, not with all players."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, func, select

from bot.model import days
from bot.model.headline import Finisher, Headline, Occasion, headlines
from bot.model.standings import STREAKS
from bot.store.db.tables import contests, entries, games, members, standings
from bot.store.reports import stats
from bot.store.reports.leaderboards import name_in
from bot.store.reports.reader import Reader

_MOST_HISTORIES = 3  # that are read for one post


class Turnout(NamedTuple):
    played: int
    finished: int  # also with hints


async def turnout(db: Reader, guild_id: int, day: date) -> Turnout:
    counts = func.count(entries.c.player_id), func.count(entries.c.points)
    return Turnout(*(await db.all(_of_members(guild_id, day, *counts)))[0])


async def finishers(db: Reader, guild_id: int, day: date) -> list[Finisher]:
    """In the order of the day's leaderboard, and then those who had hints."""
    later = entries.alias()
    finished_since = select(func.count(later.c.points)).where(
        later.c.player_id == members.c.player_id,
        later.c.contest_id.in_(select(contests.c.id).where(contests.c.day > day)),
    )
    streak = select(standings.c.score).filter_by(player_id=members.c.player_id, leaderboard=STREAKS)
    shortest = select(contests.c.par).where(contests.c.day == day, contests.c.par_proved)
    found = _of_members(
        guild_id,
        day,
        members.c.player_id,
        name_in(guild_id, members.c.player_id),
        select(games.c.finished_at).filter_by(id=entries.c.game_id).scalar_subquery(),
        entries.c.feat,
        func.coalesce(entries.c.moves == shortest.scalar_subquery(), False),
        func.coalesce(streak.scalar_subquery(), 0) - finished_since.scalar_subquery(),
    )
    in_order = found.where(func.coalesce(entries.c.points, 0) > 0).order_by(
        entries.c.moves.nulls_last(), entries.c.milliseconds, members.c.player_id
    )
    return [Finisher(*row) for row in await db.all(in_order)]


async def headline(
    db: Reader, among: Sequence[Finisher], day: date, posted_at: datetime, now: datetime
) -> Headline | None:
    """`among` are that date's finishers. A streak is told only once no close can take it away."""
    histories = 0
    for one in headlines(among, posted_at):
        if one.occasion is not Occasion.ROUND_STREAK:
            return one
        if (histories := histories + 1) <= _MOST_HISTORIES:
            history = await stats.history(db, one.about.player_id)
            streak = history.through(day).streak(min(now, days.closing(day)))
            if streak.current == one.about.likely_streak and not streak.pending:
                return one
    return None


def _of_members(guild_id: int, day: date, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    """SQLite can't reorder an outer join, unless a condition on its right side makes it an inner one."""
    daily = select(contests.c.id).filter_by(day=day).scalar_subquery()
    entered = (entries.c.contest_id == daily) & (entries.c.player_id == members.c.player_id)
    return (
        select(*columns)
        .select_from(members.outerjoin(entries, entered))
        .where(members.c.guild_id == guild_id, ~members.c.struck)
    )
