"""A player's one open casual game: starting it, and going back to another."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import and_, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Outdated
from bot.model.game import SavedGame
from bot.model.modes.casual import CasualMode, ImportMode
from bot.model.modes.mode import Kind
from bot.model.outcome import Outcome
from bot.model.state import Status
from bot.store import modes, players, saving
from bot.store.db.connection import Database, retried
from bot.store.db.tables import IS_OFFERED, games
from engine.game import Game


class Switch(NamedTuple):
    game_id: int
    set_aside_id: int | None
    discarded_id: int | None  # a game without a move, which left no trace


@retried
async def start(
    db: Database, player_id: int, mode: CasualMode, game: Game, now: datetime, private: bool | None = None
) -> Switch:
    row = saving.new_row(player_id, mode, game, Outcome.of_opening(game, now), now, private)
    async with db.transaction() as connection:
        await players.hold(db, connection, player_id)
        closed = await _make_room(connection, player_id, now)
        game_id = await saving.create(connection, row)
        await connection.execute(saving.make_current(player_id, game_id))
    return Switch(game_id, *closed)


@retried
async def take_up(db: Database, saved: SavedGame, autoplay: bool, now: datetime) -> Switch:
    """Go back to a game that was set aside, or accept one that was offered."""
    reopen = saving.change_status(saved.id, Outcome.of_opening(saved.game, now)).values(autoplay=autoplay)
    async with db.transaction() as connection:
        await players.hold(db, connection, saved.player_id)
        closed = await _make_room(connection, saved.player_id, now)
        if not (await connection.execute(reopen.filter_by(status=saved.status))).rowcount:
            raise Outdated
        await connection.execute(saving.make_current(saved.player_id, saved.id))
    return Switch(saved.id, *closed)


@retried
async def offer(
    db: Database, player_id: int, mode: ImportMode, game: Game, now: datetime, private: bool | None
) -> int:
    """Keep an import aside, for the player to take up or leave. Their current game stays as it is."""
    row = saving.new_row(player_id, mode, game, Outcome(Status.OFFERED), now, private)
    async with db.transaction() as connection:
        await players.hold(db, connection, player_id)
        return await saving.create(connection, row)


async def forget_offers(db: Database, made_before: datetime) -> None:
    await db.delete_any(games, and_(IS_OFFERED, games.c.started_at < made_before))


async def _make_room(
    connection: AsyncConnection, player_id: int, now: datetime
) -> tuple[int | None, int | None]:
    """Close the open casual game. Returns its id as the one set aside, or as the one discarded."""
    found = await connection.execute(
        select(games.c.id, games.c.origin, games.c.played)
        .filter_by(player_id=player_id, kind=Kind.CASUAL, status=Status.OPEN)
        .with_for_update()
    )
    if (old := found.first()) is None:
        return None, None
    if outcome := modes.casual_class(old.origin).making_room(old.played, now):
        await connection.execute(saving.change_status(old.id, outcome))
        return old.id, None
    await connection.execute(delete(games).filter_by(id=old.id))
    return None, old.id
