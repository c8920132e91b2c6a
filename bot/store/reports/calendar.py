"""One month of a player's dailies."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import Row, func, select

from bot.model.calendar import Daily, Month
from bot.model.period import Period
from bot.model.state import Status
from bot.model.streak import History
from bot.store.db.tables import contests, entries, games
from bot.store.reports.reader import Reader
from engine.squares import CLEAN


async def month_of(
    db: Reader, player_id: int, history: History, wanted: date, today: date, now: datetime
) -> Month:
    """The month that holds `wanted`, or the nearest one between the first daily and today."""
    earliest = await db.value(select(func.min(contests.c.day))) or today
    _, first, last = Period.holding(min(max(wanted, earliest), today), "month")
    theirs = (entries.c.contest_id == contests.c.id) & (entries.c.player_id == player_id)
    rows = await db.all(
        select(contests.c.day, contests.c.par, contests.c.closes_at, games.c.status, games.c.played)
        .add_columns(entries.c.moves, entries.c.points, entries.c.squares)
        .select_from(contests.outerjoin(entries, theirs).outerjoin(games, games.c.id == entries.c.game_id))
        .where(contests.c.day.between(first, last))
    )
    streak = history.streak(now)
    frozen = {*streak.frozen_earlier, *streak.frozen}
    # Today's is dealt when it is first asked for, should that not have been done ahead.
    dailies = {today: Daily("open")} if today <= last else {}
    for row in rows:
        # A try counts even on a date that has begun only in another server's time zone.
        if row.status or row.points or (row.day <= today and row.day not in history.outages):
            dailies[row.day] = _daily(row, row.day in frozen, now)
    return Month(first, last, today, dict(sorted(dailies.items())), has_earlier=earliest < first)


def _daily(row: Row[*tuple[Any, ...]], is_frozen: bool, now: datetime) -> Daily:
    if row.moves:
        return Daily("clean" if row.squares == CLEAN else "won", row.moves - row.par)
    if row.points:
        return Daily("hinted")
    if is_frozen:
        return Daily("frozen")
    if row.status not in (None, Status.OPEN):
        return Daily("unfinished")
    if now < row.closes_at:
        return Daily("playing" if row.status else "open")
    return Daily("unfinished" if row.played else "missed")
