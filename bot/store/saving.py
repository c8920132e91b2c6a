"""Writing down a new game, and each action in one, with the outcome that its mode has decided."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import Executable, Integer, Text, Update, bindparam, func, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Outdated
from bot.model.game import SavedGame
from bot.model.modes.mode import Mode
from bot.model.outcome import Outcome
from bot.store import modes, players, results
from bot.store.db import tables
from bot.store.db.connection import Database
from bot.store.db.prepared import Prepared, Values
from bot.store.db.tables import MILLISECOND, games
from engine import log
from engine.game import Game

ADD = Prepared(
    insert(games)
    .values({one.name: bindparam(one.name) for one in games.c if one is not games.c.id})
    .returning(games.c.id)
)
_SUMMARISED = ("status", "finished_at", "unranked", "moves", "cards_home", "assisted", "played")
_APPEND = Prepared(
    update(games)
    .where(games.c.id == bindparam("game"), games.c.version == bindparam("seen"))
    .values(log=games.c.log + bindparam("lines", type_=Text), version=games.c.version + 1)
    .values({name: bindparam(name) for name in _SUMMARISED})
    .values(progress=func.coalesce(bindparam("progress", type_=Integer), games.c.progress))
    .returning(games.c.version)
)


async def append(db: Database, saved: SavedGame, game: Game, outcome: Outcome, now: datetime) -> SavedGame:
    """Log what turned `saved.game` into `game`, and record its results: all of it, or nothing.

    Raises Outdated if another writer came first, and `results.PlacesAreFinal` for a score that is too late.
    """
    lines = log.write(game.unsaved, (now - saved.started_at) // MILLISECOND)
    values = {"game": saved.id, "seen": saved.version, "lines": lines, **_summary(game, outcome)}
    after = replace(
        saved,
        game=game.saved(),
        version=saved.version + 1,
        status=outcome.status,
        finished_at=outcome.finished_at,
        unranked=outcome.unranked,
    )
    if not outcome.results:  # as for most moves, which one statement serves
        if not await db.run(_APPEND, values):
            raise Outdated
        return after
    async with db.transaction() as connection:
        await players.hold(db, connection, saved.player_id)
        if not (await connection.execute(_APPEND.statement, values)).first():
            raise Outdated
        return await results.record(db, connection, after, outcome.results, now)


async def create(connection: AsyncConnection, row: Values) -> int:
    """Add a `new_row` as part of a larger transaction."""
    game_id: int = (await connection.execute(ADD.statement, row)).scalar_one()
    return game_id


def new_row(
    player_id: int, mode: Mode, game: Game, outcome: Outcome, now: datetime, private: bool | None = None
) -> Values:
    return {
        "player_id": player_id,
        "version": 0,
        "autoplay": game.autoplay,
        "private": private,
        "rating_change": None,
        "started_at": now,
        "start": str(game.start),
        "log_format": log.FORMAT,
        "log": log.write(game.unsaved, 0),
        **modes.columns(mode),
        **_summary(game, outcome),
    }


def make_current(player_id: int, game_id: int) -> Executable:
    """The statement that makes it the game that the player's commands act on, also beside a shared game."""
    return update(tables.players).filter_by(id=player_id).values(current_game_id=game_id, seat=None)


def change_status(game_id: int, outcome: Outcome) -> Update:
    """The statement for an outcome that no action in the game has brought about."""
    ending = {"status": outcome.status, "finished_at": outcome.finished_at}
    return update(games).filter_by(id=game_id).values(**ending, version=games.c.version + 1)


def _summary(game: Game, outcome: Outcome) -> Values:
    return {
        "status": outcome.status,
        "finished_at": outcome.finished_at,
        "unranked": outcome.unranked,
        "moves": game.moves,
        "cards_home": game.board.cards_home,
        "assisted": game.assisted,
        "played": bool(game.steps),
        "progress": outcome.progress,
    }
