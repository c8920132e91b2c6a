"""Whose challenges a player refuses. A block holds a mark, so the challenger's deletion does not lift it."""

from sqlalchemy import delete, select

from bot.store import marks, players
from bot.store.db.connection import Database, retried
from bot.store.db.tables import blocks


@retried
async def add(db: Database, player_id: int, challenger_id: int) -> None:
    mark = await marks.make(db.run, challenger_id, _about(player_id))
    async with db.transaction() as connection:
        await players.hold(db, connection, player_id)
        block = db.insert(blocks).values(player_id=player_id, mark=mark)
        await connection.execute(block.on_conflict_do_nothing())


async def lift(db: Database, player_id: int, challenger_id: int) -> None:
    if mark := await find(db, player_id, challenger_id):
        await db.write(delete(blocks).filter_by(player_id=player_id, mark=mark))


async def find(db: Database, player_id: int, challenger_id: int) -> str | None:
    """The block's mark, if there is one."""
    for mark in await marks.to_look_for(db.run, challenger_id, _about(player_id)):
        if await db.first(select(blocks).filter_by(player_id=player_id, mark=mark)):
            return mark
    return None


def _about(player_id: int) -> str:
    return f"blocked by {player_id}"
