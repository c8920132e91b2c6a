"""The games that a player could still win without help."""

from sqlalchemy import select

from bot.model.state import Status
from bot.store.db.connection import Database
from bot.store.db.tables import games


async def starts(db: Database, player_id: int) -> dict[int, str]:
    """Their starting positions as text, by id, the newest first."""
    unfinished = games.c.status.in_([Status.OPEN, Status.SET_ASIDE])
    theirs = select(games.c.id, games.c.start).where(
        games.c.player_id == player_id, unfinished, ~games.c.assisted
    )
    return {row.id: row.start for row in await db.all(theirs.order_by(games.c.id.desc()))}
