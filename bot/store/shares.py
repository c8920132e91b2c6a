"""Where a result has been shared."""

from sqlalchemy import select

from bot.store.db.connection import Database
from bot.store.db.tables import shares


async def is_shared(db: Database, game_id: int, channel_id: int) -> bool:
    return bool(await db.first(select(shares).filter_by(game_id=game_id, channel_id=channel_id)))


async def note(db: Database, game_id: int, channel_id: int) -> None:
    await db.write(db.insert(shares).values(game_id=game_id, channel_id=channel_id).on_conflict_do_nothing())
