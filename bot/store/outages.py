"""Dates whose daily nobody could play, as the bot was off from their UTC midnight to their close."""

from datetime import date, datetime

from sqlalchemy import select, update

from bot.model import days
from bot.model.days import DAY
from bot.model.standings import STREAKS
from bot.store import installation
from bot.store.db.connection import Database, retried
from bot.store.db.tables import outages, players, standings

_ON_THROUGH = "on through"  # the last UTC date on which the bot was connected


@retried
async def note_on(db: Database, now: datetime) -> None:
    """After an outage, the streaks that it would have ended are due for a recount."""
    last, first_open = await installation.recall(db, _ON_THROUGH), days.first_open(now)
    today = now.date().isoformat()
    # A date that can be played is no outage, whatever a clock that ran ahead has left here.
    await db.delete_any(outages, outages.c.day.between(first_open, now.date()))
    if last and last >= today:
        return
    if last and (missed := days.between(date.fromisoformat(last) + DAY, first_open - DAY)):
        at_stake = select(standings.c.player_id).where(
            standings.c.leaderboard == STREAKS, standings.c.last_day >= missed[0] - DAY
        )
        async with db.transaction() as connection:
            await connection.execute(
                db.insert(outages).on_conflict_do_nothing(), [{"day": day} for day in missed]
            )
            await connection.execute(update(players).where(players.c.id.in_(at_stake)).values(recount_at=now))
    await installation.remember(db, _ON_THROUGH, today)
