"""Who has been helped with which cards. Only `find` says whether that holds for a game."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from sqlalchemy import ColumnElement, Integer, bindparam, cast, exists, func, literal, select

from bot.model.help import Help
from bot.model.state import Status
from bot.model.telltales import FEWEST_SHARED, deepest
from bot.store import modes, players
from bot.store.best_lines import position_of
from bot.store.db.connection import Database, retried
from bot.store.db.prepared import Prepared
from bot.store.db.tables import IS_OPEN_PUZZLE, games, helped
from engine.board import CELL_COUNTS, Board

_WITH_CELLS = [
    select(helped.c.help).filter_by(player_id=bindparam("player"), position=bindparam(f"with_{cells}"))
    for cells in reversed(CELL_COUNTS)
]
_FIND = Prepared(select(func.coalesce(*(one.scalar_subquery() for one in _WITH_CELLS)).label("help")))
_IS_ORIGINAL = modes.where(lambda mode: not mode.is_copy)
_IS_UNFINISHED = games.c.status.in_([Status.OPEN, Status.SET_ASIDE])


async def find(db: Database, player_id: int, start: Board) -> Help | None:
    """Help with fewer cells counts too, since its moves also win with more."""
    row = await db.run(_FIND, {"player": player_id, **_with_fewer_cells(start)})
    return Help(row.help) if row and row.help else None


@retried
async def note(db: Database, player_id: int, starts: Iterable[Board], help: Help) -> None:
    """The first help with some cards stands."""
    rows = [{"player_id": player_id, "position": position_of(start), "help": help} for start in starts]
    async with db.transaction() as connection:
        await players.hold(db, connection, player_id)
        await connection.execute(db.insert(helped).on_conflict_do_nothing(), rows)


async def newest_originals(db: Database, player_id: int, most: int) -> list[int]:
    """The ids of the player's games that are no copies, the unfinished first."""
    theirs = select(games.c.id).where(games.c.player_id == player_id, _IS_ORIGINAL)
    return [
        row.id for row in await db.all(theirs.order_by(_IS_UNFINISHED.desc(), games.c.id.desc()).limit(most))
    ]


async def starts_like(db: Database, player_id: int, board: Board) -> list[str]:
    """Of all those games, which may be thousands: the starts whose deepest cards have the board's ranks."""
    shared: ColumnElement[int] = literal(0)
    for cards in deepest(board):
        ranks = " ".join(f"{card.code[0]}_" for card in cards)
        shared += cast(games.c.start.like(f"%: {ranks}%"), Integer)
    alike = select(games.c.start).where(games.c.player_id == player_id, _IS_ORIGINAL, shared >= FEWEST_SHARED)
    return [row.start for row in await db.all(alike.distinct())]


async def has_unfinished(db: Database, player_id: int, starts: Iterable[Board]) -> bool:
    """Whether help with these cards would hold for a game that the player is in the middle of."""
    texts = [str(replace(one, cell_count=cells)) for one in starts for cells in CELL_COUNTS[one.cell_count :]]
    theirs = exists().where(
        games.c.player_id == player_id, _IS_ORIGINAL, _IS_UNFINISHED, games.c.played, games.c.start.in_(texts)
    )
    return bool(await db.value(select(theirs)))


async def first_tries(db: Database, player_id: int) -> list[int]:
    theirs = select(games.c.id).filter_by(player_id=player_id, first_try=True).where(IS_OPEN_PUZZLE)
    return [row.id for row in await db.all(theirs)]


@lru_cache(2000)  # every move asks
def _with_fewer_cells(start: Board) -> dict[str, str]:
    return {
        f"with_{cells}": position_of(replace(start, cell_count=min(cells, start.cell_count)))
        for cells in CELL_COUNTS
    }
