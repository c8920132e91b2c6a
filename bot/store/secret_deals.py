"""Finding a board's deal among the open contests, without looking at them all.

A position that resembles a deal keeps some of its telltales (`model.telltales`). A chore indexes those.
"""

import asyncio
from datetime import datetime

from sqlalchemy import delete, func, select, union, update

from bot.model.telltales import FEWEST_SHARED, in_any_suits
from bot.store.db.connection import Database, retried
from bot.store.db.tables import contests, telltales
from engine.board import Board
from engine.deals import deal

_AT_ONCE = 50


async def is_open(db: Database, number: int, now: datetime) -> bool:
    """With any number of cells, since a win with one number shows much of the way with another."""
    still_open = select(contests.c.id).filter_by(deal=number).where(contests.c.closes_at > now)
    return bool(await db.first(still_open))


async def candidates(db: Database, board: Board, now: datetime) -> list[int]:
    """The open deals that share telltales with the board, and the newest, which are not in the index yet."""
    sharing = (
        select(telltales.c.contest_id)
        .where(telltales.c.cards.in_(in_any_suits(board)))
        .group_by(telltales.c.contest_id)
        .having(func.count() >= FEWEST_SHARED)
    )
    still_open = select(contests.c.deal).where(contests.c.closes_at > now, contests.c.deal.is_not(None))
    either = union(still_open.where(contests.c.id.in_(sharing)), still_open.filter_by(indexed=False))
    return [row.deal for row in await db.all(either)]


@retried
async def renew_index(db: Database, now: datetime) -> bool:
    """Add some new deals, and drop some that have closed. False if there were none."""
    dealt = select(contests.c.id, contests.c.deal).where(contests.c.deal.is_not(None)).limit(_AT_ONCE)
    new = await db.all(dealt.filter_by(indexed=False).where(contests.c.closes_at > now))
    closed = [
        row.id for row in await db.all(dealt.filter_by(indexed=True).where(contests.c.closes_at <= now))
    ]
    if not new and not closed:  # an idle bot need not write
        return False
    rows = []
    for row in new:
        await asyncio.sleep(0)  # players' moves go first
        rows += [{"cards": cards, "contest_id": row.id} for cards in in_any_suits(deal(row.deal))]
    async with db.transaction() as connection:
        for ids, indexed in (([row.id for row in new], True), (closed, False)):
            await connection.execute(update(contests).where(contests.c.id.in_(ids)).values(indexed=indexed))
        await connection.execute(delete(telltales).where(telltales.c.contest_id.in_(closed)))
        if rows:
            await connection.execute(db.insert(telltales).on_conflict_do_nothing(), rows)
    return True
