"""Players and their settings."""

from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.db import AnyRow, Database
from bot.store.tables import games, players


class Preferences(NamedTuple):
    theme: str = "felt"
    four_colours: bool = False
    autoplay: bool = True
    private_boards: bool = False
    text_boards: bool = False
    hidden: bool = False


PREFERENCES = [players.c[name] for name in Preferences._fields]


async def preferences(db: Database, player_id: int) -> Preferences:
    row = await db.first(select(*PREFERENCES).where(players.c.id == player_id))
    return Preferences(*row) if row else Preferences()


async def prefer(db: Database, player_id: int, name: str, value: str | bool) -> None:
    """Change one setting. Autoplay also changes in the casual game under way."""
    async with db.transaction() as connection:
        await hold(db, connection, player_id)
        await connection.execute(update(players).where(players.c.id == player_id).values({name: value}))
        if name == "autoplay":
            await connection.execute(
                update(games)
                .where(games.c.player_id == player_id, games.c.kind == "casual", games.c.status == "open")
                .values(autoplay=value, version=games.c.version + 1)
            )


async def hold(db: Database, connection: AsyncConnection, player_id: int) -> AnyRow:
    """The player's row, made if need be, and kept from other writers until the transaction ends."""
    insert = db.insert(players).values(id=player_id)
    upsert = insert.on_conflict_do_update(index_elements=["id"], set_={"theme": players.c.theme})
    return (await connection.execute(upsert.returning(players))).one()
