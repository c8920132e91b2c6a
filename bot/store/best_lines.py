"""The best line from each starting position, with a casual deal's par.

A position goes by its hash, so that no imported board outlives its player's data.
"""

from hashlib import sha256

from sqlalchemy import select, update

from bot.model.best_line import BestLine
from bot.store.db.connection import Database
from bot.store.db.tables import best_lines
from engine.board import Board, Move


async def known(db: Database, start: Board) -> BestLine | None:
    row = await db.first(select(best_lines).filter_by(position=position_of(start)))
    return BestLine(tuple(map(Move.parse, row.moves.split())), row.proved, row.par) if row else None


async def offer(db: Database, start: Board, line: BestLine) -> None:
    """It takes the place of a longer line, or of an unproved one of the same length."""
    length = len(line.moves)
    values = {"moves": " ".join(map(str, line.moves)), "length": length, "proved": line.proved}
    gives_way = (best_lines.c.length >= length) & best_lines.c.proved.is_not(True)
    adding = db.insert(best_lines).values(position=position_of(start), **values)
    await db.write(adding.on_conflict_do_update(index_elements=["position"], set_=values, where=gives_way))


async def note_par(db: Database, start: Board, par: int) -> None:
    await db.write(update(best_lines).filter_by(position=position_of(start), par=None).values(par=par))


def position_of(start: Board) -> str:
    return sha256(str(start).encode()).hexdigest()[:32]
