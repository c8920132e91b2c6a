"""Counting a challenge's games. That waits until it is settled, or `/stats` would give a try away."""

from sqlalchemy import case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.challenge import NO_MOVE
from bot.store.db.connection import Database
from bot.store.db.tables import challenge_totals as totals
from bot.store.db.tables import contests, entries, players
from bot.store.standings import Standings


async def add_games(db: Database, connection: AsyncConnection, contest_id: int) -> None:
    """A game without a move counts for nothing."""
    tries = await connection.execute(
        select(*entries.c["player_id", "moves", "milliseconds"], contests.c.cells)
        .select_from(entries.join(contests).join(players))
        .where(contests.c.id == contest_id, entries.c.squares != NO_MOVE)
        .order_by(entries.c.player_id)
        .with_for_update(of=players, key_share=True)
    )
    for one in tries.all():
        first = db.insert(totals).values(**one._asdict(), games=1, wins=int(one.moves is not None))
        this = first.excluded
        sums = {old.name: old + this[old.name] for old in totals.c["games", "wins"]}
        bests = {
            old.name: case((old.is_(None) | (this[old.name] < old), this[old.name]), else_=old)
            for old in totals.c["moves", "milliseconds"]
        }
        await connection.execute(
            first.on_conflict_do_update(index_elements=totals.primary_key, set_=sums | bests)
        )
        if one.moves:
            await Standings(db, connection, one.player_id).recount_wins()
