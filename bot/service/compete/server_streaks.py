"""For how many dates in a row someone in a server has finished the daily."""

from datetime import date, datetime

from bot.model import days
from bot.model.days import DAY
from bot.model.streak import SettledStreak
from bot.store import servers
from bot.store.db.connection import Database
from bot.store.reports import leaderboards, stats

# Dates older than this are counted once and stored. The newer ones still follow strikes and deletions.
UNSETTLED = 7 * DAY
_AT_ONCE = 30 * DAY


async def server_streak(db: Database, guild_id: int, today: date, now: datetime) -> int:
    """A date that is still open does not break it, nor one on which the bot was off."""
    settled, first_safe = await servers.settled_streak(db, guild_id), days.first_open(now)
    if settled.day < (last_to_settle := first_safe - UNSETTLED):
        settled = SettledStreak(
            last_to_settle, await _count(db, guild_id, last_to_settle, first_safe, settled)
        )
        await servers.settle_streak(db, guild_id, settled)
    return await _count(db, guild_id, today, first_safe, settled)


async def _count(db: Database, guild_id: int, day: date, first_safe: date, settled: SettledStreak) -> int:
    """Backwards from `day`, to a date that was missed or is settled."""
    known_from, streak, off = day + DAY, 0, await stats.dates_off(db)
    while day != settled.day:
        if day < known_from:
            known_from = max(day - _AT_ONCE, settled.day) if day > settled.day else day - _AT_ONCE
            finished = await leaderboards.days_finished(db, guild_id, known_from, day)
        if day not in finished and day not in off and day < first_safe:
            return streak
        streak, day = streak + (day in finished), day - DAY
    return streak + settled.length
