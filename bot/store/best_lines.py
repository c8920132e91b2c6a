"""The best line from each starting position, and who has seen it.

A position goes by its hash, so that no imported board outlives its player's data.
"""

from hashlib import sha256

from sqlalchemy import exists, select

from bot.model.best_line import BestLine
from bot.store import players
from bot.store.db.connection import Database, retried
from bot.store.db.tables import best_lines, seen_lines
from engine.board import Board, Move


async def known(db: Database, start: Board) -> BestLine | None:
    row = await db.first(select(best_lines).filter_by(position=_name(start)))
    return BestLine(tuple(map(Move.parse, row.moves.split())), row.proved) if row else None


async def offer(db: Database, start: Board, line: BestLine) -> None:
    """It takes the place of a longer line, or of an unproved one of the same length."""
    length = len(line.moves)
    values = {"moves": " ".join(map(str, line.moves)), "length": length, "proved": line.proved}
    gives_way = (best_lines.c.length >= length) & best_lines.c.proved.is_not(True)
    adding = db.insert(best_lines).values(position=_name(start), **values)
    await db.write(adding.on_conflict_do_update(index_elements=["position"], set_=values, where=gives_way))


@retried
async def note_seen(db: Database, player_id: int, start: Board) -> bool:
    """Returns whether it is the first time."""
    seen = db.insert(seen_lines).values(player_id=player_id, position=_name(start))
    async with db.transaction() as connection:
        await players.hold(db, connection, player_id)
        return bool((await connection.execute(seen.on_conflict_do_nothing())).rowcount)


async def has_seen(db: Database, player_id: int, dealt: Board) -> bool:
    """A line for fewer cells counts too, since it also wins with more."""
    names = [_name(dealt.with_cells(cells)) for cells in range(dealt.cell_count + 1)]
    seen = exists().where(seen_lines.c.player_id == player_id, seen_lines.c.position.in_(names))
    return bool(await db.value(select(seen)))


def _name(start: Board) -> str:
    return sha256(str(start).encode()).hexdigest()[:32]
