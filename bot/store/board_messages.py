"""Which message shows a game in a channel."""

from sqlalchemy import BigInteger, bindparam, select

from bot.store.db.connection import Database
from bot.store.db.prepared import Prepared, upsert
from bot.store.db.tables import board_messages, games

_PLACE = [bindparam(name, type_=BigInteger) for name in ("channel_id", "message_id")]
_RECORD = upsert(
    board_messages,
    rows=select(games.c.id, *_PLACE)
    .where(games.c.id == bindparam("game"))
    .with_for_update(read=True, key_share=True),
    update=["message_id"],
)
_FIND = Prepared(
    select(board_messages.c.message_id).filter_by(game_id=bindparam("game"), channel_id=bindparam("channel"))
)


async def message_id(db: Database, game_id: int, channel_id: int) -> int | None:
    row = await db.run(_FIND, {"game": game_id, "channel": channel_id})
    return row.message_id if row else None


async def record(db: Database, game_id: int, channel_id: int, message_id: int) -> None:
    """A game that is gone by now is passed over."""
    await db.run(_RECORD, {"game": game_id, "channel_id": channel_id, "message_id": message_id})
