"""Everything that is stored about one player: handing it over, and erasing it."""

from datetime import datetime
from typing import Any

from sqlalchemy import delete, select

from bot.store import news, players, races, spent_tries
from bot.store.db import tables
from bot.store.db.connection import Database
from bot.store.db.tables import board_messages, challenges, credits, entries, games, metadata, shared_games

_SPOILERS = dict.fromkeys(("deal", "start", "log"), "hidden until the close")


async def collect(db: Database, player_id: int, now: datetime) -> dict[str, list[dict[str, Any]]]:
    """Their rows by table. It follows the foreign keys, so a new table is not forgotten."""
    queries = {"players": select(tables.players).filter_by(id=player_id)}
    for table in metadata.sorted_tables:
        for key in table.foreign_keys:
            if key.references(tables.players):
                queries[table.name] = select(table).where(key.parent == player_id)
    queries["games"] = queries["games"].order_by(games.c.id)
    queries["entries"] = queries["entries"].add_columns(challenges.c.day).join_from(entries, challenges)
    queries["credits"] = (
        queries["credits"].add_columns(shared_games.c.channel_id).join_from(credits, shared_games)
    )
    for table in (board_messages, tables.shares):
        queries[table.name] = select(table).join(games).where(games.c.player_id == player_id)
    found = {name: [row._asdict() for row in await db.all(query)] for name, query in queries.items()}
    secret = {row.id for row in await db.all(select(challenges.c.id).where(challenges.c.closes_at > now))}
    for game in found["games"]:
        if game["challenge_id"] in secret:
            game |= _SPOILERS
    return found


async def erase(db: Database, player_id: int, now: datetime) -> None:
    """Deleting the player's row deletes the rest, through the foreign keys."""
    async with db.transaction() as connection:
        await db.lock(connection, races.LOCK)
        await players.hold(db, connection, player_id)
        await races.forfeit(connection, player_id)
        await spent_tries.keep(db, connection, player_id, now)
        theirs = await connection.scalars(select(tables.members.c.guild_id).filter_by(player_id=player_id))
        await news.refresh(db, connection, theirs.all(), now)
        await connection.execute(delete(tables.players).filter_by(id=player_id))
