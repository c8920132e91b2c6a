"""Writing down a new game, and each action in one, with the outcome that its mode has decided."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import Executable, Integer, Text, Update, bindparam, func, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Outdated
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.modes.mode import Mode
from bot.model.outcome import Outcome
from bot.store import modes, players, results
from bot.store.db import tables
from bot.store.db.connection import Database, retried
from bot.store.db.prepared import Prepared, Values
from bot.store.db.tables import MILLISECOND, Moment, games
from engine import log
from engine.game import Game

ADD = Prepared(
    insert(games)
    .values({one.name: bindparam(one.name) for one in games.c if one is not games.c.id})
    .returning(games.c.id)
)
_SUMMARISED = ("status", "finished_at", "unranked", "moves", "cards_home", "assisted", "played", "log_format")
_APPEND = Prepared(
    update(games)
    .where(games.c.id == bindparam("game"), games.c.version == bindparam("seen"))
    .values(log=games.c.log + bindparam("lines", type_=Text), version=games.c.version + 1)
    .values({name: bindparam(name) for name in _SUMMARISED})
    .values(progress=func.coalesce(bindparam("progress", type_=Integer), games.c.progress))
    .returning(games.c.version)
)
_SET_CLOCK = Prepared(
    update(games)
    .where(games.c.id == bindparam("game"), ~games.c.played, games.c.finished_at.is_(None))
    .values(started_at=func.coalesce(bindparam("at", type_=Moment), games.c.started_at))
    .values(undelivered=bindparam("undelivered"))
)


@retried
async def append(db: Database, saved: SavedGame, game: Game, outcome: Outcome, now: datetime) -> SavedGame:
    """Log what turned `saved.game` into `game`, and record its results: all of it, or nothing.

    Raises Outdated if another writer came first, and `results.PlacesAreFinal` for a score that is too late.
    """
    # A first move can arrive before Discord's word that the board has, which is what starts the clock.
    lines = log.write(game.unsaved, max((now - saved.started_at) // MILLISECOND, 0))
    values = {"game": saved.id, "seen": saved.version, "lines": lines, **_summary(game, outcome, saved.help)}
    after = replace(
        saved,
        game=game.saved(),
        version=saved.version + 1,
        status=outcome.status,
        finished_at=outcome.finished_at,
        unranked=outcome.unranked,
        is_unseen=False,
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


async def start_clock(db: Database, game_id: int, at: datetime | None) -> None:
    """None leaves it waiting. It changes no game that has been played on."""
    await db.run(_SET_CLOCK, {"game": game_id, "at": at, "undelivered": not at})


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
        "first_try": False,
        "undelivered": False,
        "started_at": now,
        "start": str(game.start),
        "log": log.write(game.unsaved, 0),
        **modes.columns(mode),
        **_summary(game, outcome, help=None),
    }


def make_current(player_id: int, game_id: int) -> Executable:
    """The statement that makes it the game that the player's commands act on, also beside a shared game."""
    return update(tables.players).filter_by(id=player_id).values(current_game_id=game_id, seat=None)


def change_status(game_id: int, outcome: Outcome) -> Update:
    """The statement for an outcome that no action in the game has brought about."""
    ending = {"status": outcome.status, "finished_at": outcome.finished_at}
    return update(games).filter_by(id=game_id).values(**ending, version=games.c.version + 1)


def _summary(game: Game, outcome: Outcome, help: Help | None) -> Values:
    return {
        "status": outcome.status,
        "finished_at": outcome.finished_at,
        "unranked": outcome.unranked,
        "moves": game.moves,
        "cards_home": game.board.cards_home,
        "assisted": help is not None,
        "played": bool(game.steps),
        "progress": outcome.progress,
        "log_format": log.FORMAT,
    }
