"""The games that a player could still win without help, each with its starting position as text."""

from sqlalchemy import ColumnElement, Integer, Select, cast, literal, select

from bot.model.state import Status
from bot.model.telltales import FEWEST_SHARED, deepest
from bot.store.db.connection import Database
from bot.store.db.tables import games
from engine.board import Board


async def newest(db: Database, player_id: int, most: int) -> dict[int, str]:
    found = await db.all(_of(player_id).order_by(games.c.id.desc()).limit(most))
    return {row.id: row.start for row in found}


async def possibly_alike(db: Database, player_id: int, board: Board, deal: int | None) -> dict[int, str]:
    """By their deal's number, or else by the ranks of their deepest cards. There may be thousands."""
    shared: ColumnElement[int] = literal(0)
    for cards in deepest(board):
        ranks = " ".join(f"{card.code[0]}_" for card in cards)
        shared += cast(games.c.start.like(f"%: {ranks}%"), Integer)
    alike = (shared >= FEWEST_SHARED) | (games.c.start == str(board))
    if deal:
        alike = (games.c.deal == deal) | (games.c.deal.is_(None) & alike)
    found = await db.all(_of(player_id).where(alike))
    return {row.id: row.start for row in found}


def _of(player_id: int) -> Select[int, str]:
    unfinished = games.c.status.in_([Status.OPEN, Status.SET_ASIDE])
    return select(games.c.id, games.c.start).where(
        games.c.player_id == player_id, unfinished, ~games.c.assisted
    )
