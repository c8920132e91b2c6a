"""The dailies: one contest for each date, and its par."""

from datetime import date, datetime

from sqlalchemy import bindparam, exists, func, select, update

from bot.model import days
from bot.model.contest import Contest
from bot.model.modes.mode import Kind
from bot.model.state import Status
from bot.store.contests import CONTEST, contest_in
from bot.store.db.connection import Database, retried
from bot.store.db.prepared import Prepared
from bot.store.db.tables import IS_DAILY, contests, entries, games
from engine.deals import Deal

_LATEST_DAILY = Prepared(
    select(contests.c.day, games.c.status)
    .select_from(contests.join(entries).join(games, games.c.id == entries.c.game_id))
    .where(
        entries.c.player_id == bindparam("player"),
        contests.c.day.between(bindparam("first"), bindparam("today")),
    )
    .order_by(contests.c.day.desc())
)


async def of_day(db: Database, day: date) -> Contest | None:
    row = await db.first(select(*CONTEST).where(contests.c.day == day))
    return contest_in(row) if row else None


async def add(db: Database, day: date, number: int, par: int) -> Contest:
    """The first process to offer a deal for a date decides it for all."""
    offer = db.insert(contests).values(
        kind=Kind.DAILY, day=day, deal=number, par=par, closes_at=days.closing(day)
    )
    keep = offer.on_conflict_do_update(index_elements=["day"], set_={"day": day}).returning(*CONTEST)
    return contest_in((await db.write(keep)).one())


async def next_to_prove(db: Database, now: datetime) -> Contest | None:
    """Dailies that nobody has begun come first, since only their par can still fall."""
    begun = exists().where(entries.c.contest_id == contests.c.id)
    untried = select(*CONTEST).where(contests.c.day >= now.date(), contests.c.par_proved.is_(None))
    row = await db.first(untried.order_by(begun, contests.c.day).limit(1))
    return contest_in(row) if row else None


@retried
async def settle_par(db: Database, daily: Contest, moves: int, proved: bool) -> None:
    """`moves` is the shortest win found. Once someone has begun, par stays what they were shown."""
    async with db.transaction() as connection:
        held = select(contests.c.par).filter_by(id=daily.id).with_for_update()
        par = await connection.scalar(held) or moves
        if not await connection.scalar(select(exists().where(entries.c.contest_id == daily.id))):
            par = min(par, moves)
        await connection.execute(
            update(contests).filter_by(id=daily.id).values(par=par, par_proved=proved and par == moves)
        )


async def first_day(db: Database) -> date | None:
    day: date | None = await db.value(select(func.min(contests.c.day)))
    return day


async def par_of_deal(db: Database, deal: Deal) -> int | None:
    row = await db.first(select(contests.c.par).where(IS_DAILY).filter_by(deal=deal.number, cells=deal.cells))
    return row.par if row else None


async def unfinished_before(db: Database, player_id: int, today: date, now: datetime) -> date | None:
    """The date of an open daily that the player is in the middle of, unless they have begun today's too."""
    if (first := days.first_open(now)) >= today:
        return None
    row = await db.run(_LATEST_DAILY, {"player": player_id, "first": first, "today": today})
    return row.day if row and row.day < today and row.status == Status.OPEN else None
