"""Players and their settings."""

from typing import NamedTuple

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.modes.mode import Kind
from bot.model.player import Preferences
from bot.model.state import Status
from bot.store.db.connection import Database, retried
from bot.store.db.prepared import Prepared, upsert
from bot.store.db.tables import games, players

_PROFILE = Prepared(
    select(players.c.locale, players.c.seat, *(players.c[name] for name in Preferences._fields)).filter_by(
        id=bindparam("player")
    )
)
_SEAT = upsert(players, "id", "seat", update=["seat"])


class Profile(NamedTuple):
    preferences: Preferences = Preferences()
    locale: str | None = None  # of their Discord, when they last played
    seat: int | None = None  # the channel in which their commands mean its shared game


async def profile(db: Database, player_id: int) -> Profile:
    row = await db.run(_PROFILE, {"player": player_id})
    return Profile(Preferences(*row[2:]), row.locale, row.seat) if row else Profile()


async def preferences(db: Database, player_id: int) -> Preferences:
    return (await profile(db, player_id)).preferences


@retried
async def prefer(db: Database, player_id: int, name: str, value: str | bool | None) -> None:
    """Change one field of `Preferences`, also in the games under way. Their buttons keep working."""
    theirs = update(games).filter_by(player_id=player_id)
    async with db.transaction() as connection:
        await hold(db, connection, player_id)
        await connection.execute(update(players).where(players.c.id == player_id).values({name: value}))
        if name == "autoplay":
            await connection.execute(
                theirs.filter_by(kind=Kind.CASUAL, status=Status.OPEN).values(autoplay=value)
            )
        elif name == "private_boards" and value:
            await connection.execute(theirs.filter_by(private=False).values(private=None))


async def seat(db: Database, player_id: int, channel_id: int | None) -> None:
    """`saving.make_current` ends it too."""
    await db.run(_SEAT, {"id": player_id, "seat": channel_id})


async def ban(db: Database, player_id: int, banned: bool) -> bool:
    """False if there is no such player."""
    return bool((await db.write(update(players).filter_by(id=player_id).values(banned=banned))).rowcount)


async def claim_one_tap_tip(db: Database, player_id: int) -> bool:
    """Whether the tip is still owed. Of several callers, only one is told so."""
    told = update(players).filter_by(id=player_id, owed_one_tap_tip=True).values(owed_one_tap_tip=False)
    return bool((await db.write(told)).rowcount)


async def hold(db: Database, connection: AsyncConnection, player_id: int) -> None:
    """Make the player's row if need be, and keep it from other writers until the transaction ends."""
    insert = db.insert(players).values(id=player_id)
    held = insert.on_conflict_do_update(index_elements=["id"], set_={"theme": players.c.theme})
    await connection.execute(held)
