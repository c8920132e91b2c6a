"""Finding a game. `store.saving` writes down what happens in one."""

import logging
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from cachetools import LRUCache
from sqlalchemy import ColumnElement, Select, bindparam, select

from bot.errors import Damaged, Outdated
from bot.model.game import ListedGame, SavedGame
from bot.model.help import Help
from bot.model.modes.mode import Kind
from bot.model.state import Status
from bot.store import helped, modes
from bot.store.db.connection import Database
from bot.store.db.prepared import AnyRow, Prepared
from bot.store.db.tables import MILLISECOND, contests, games, players
from engine import log
from engine.board import Board
from engine.game import Game

logger = logging.getLogger(__name__)

_REMEMBERED_ACTIONS = 50_000
DAMAGE = (ValueError, TypeError, OverflowError, KeyError)  # what reading a damaged row or log raises

_SUMMARY = select(
    *(games.c[name] for name in ("id", "status", "unranked", "moves", "cards_home")),
    *modes.COLUMNS,
    players.c.current_game_id,
    players.c.seat,
).select_from(games.join(players).outerjoin(contests, contests.c.id == games.c.contest_id))
_WITHOUT_LOG = _SUMMARY.add_columns(
    *(games.c[name] for name in ("version", "player_id", "private", "autoplay", "assisted", "first_try")),
    *(games.c[name] for name in ("started_at", "finished_at", "rating_change", "undelivered")),
)
_WITH_LOG = _WITHOUT_LOG.add_columns(games.c.start, games.c.log_format, games.c.log).where(
    games.c.id == bindparam("game")
)
_CURRENT = Prepared(
    _WITHOUT_LOG.where(players.c.id == bindparam("player"), games.c.id == players.c.current_game_id)
)
_BY_ID = Prepared(_WITHOUT_LOG.where(games.c.id == bindparam("game")))


class Games:
    """Loading one game raises Damaged if its record can't be read. Lists pass over such a game."""

    def __init__(self, db: Database) -> None:
        self._db = db
        # By id, with their version, so that a move need not replay the log.
        self._replayed: LRUCache[int, tuple[int, Game]] = LRUCache(
            _REMEMBERED_ACTIONS, getsizeof=lambda entry: 20 + entry[1].actions
        )

    async def current(self, player_id: int) -> SavedGame | None:
        """The game that the player's commands act on."""
        return await self._load(self._db.run(_CURRENT, {"player": player_id}))

    async def by_id(self, game_id: int) -> SavedGame | None:
        return await self._load(self._db.run(_BY_ID, {"game": game_id}))

    async def latest(self, player_id: int, kind: Kind, now: datetime) -> SavedGame | None:
        """The player's game of this kind that is in progress, or else their newest."""
        theirs = _accepted_by(player_id, _WITHOUT_LOG).where(games.c.kind == kind)
        best_first = theirs.order_by(_in_progress(now).desc(), games.c.id.desc())
        return await self._load(self._db.first(best_first.limit(1)))

    async def reload(self, game_id: int, begun: Game | None = None) -> SavedGame:
        """A game that was there a moment ago. If it has just been `begun`, there is no log to read."""
        if begun:
            self.remember(game_id, 0, begun)
        if saved := await self.by_id(game_id):
            return saved
        raise Outdated

    async def as_it_stood(self, saved: SavedGame, moment: datetime) -> Game:
        """Without what was played after that moment."""
        text = await self._db.first(select(games.c.log).filter_by(id=saved.id))
        if not text or (then := log.until(text.log, (moment - saved.started_at) // MILLISECOND)) == text.log:
            return saved.game
        return log.read(saved.game.start, saved.game.autoplay, then)

    def remember(self, game_id: int, version: int, game: Game) -> None:
        """What that version's log replays to."""
        self._replayed[game_id] = version, game

    async def listed(self, player_id: int, count: int, skip: int) -> list[ListedGame]:
        """Unfinished games first, and the newest of those."""
        unfinished = games.c.status.in_([Status.OPEN, Status.SET_ASIDE])
        worth_listing = unfinished | modes.where(lambda mode: not mode.is_exercise)
        theirs = _accepted_by(player_id, _SUMMARY).where(worth_listing)
        ordered = theirs.order_by(unfinished.desc(), games.c.id.desc())
        return _listed(await self._db.all(ordered.limit(count).offset(skip)))

    async def in_progress(self, player_id: int, now: datetime) -> list[ListedGame]:
        """The player's open games, the newest first, without those whose contest has closed."""
        theirs = _accepted_by(player_id, _SUMMARY).where(_in_progress(now))
        return _listed(await self._db.all(theirs.order_by(games.c.id.desc())))

    async def _load(self, finding: Awaitable[AnyRow | None]) -> SavedGame | None:
        game_id = None
        try:
            if (row := await finding) is None:
                return None
            game_id = row.id
            version, game = self._replayed.get(game_id, (None, None))
            if game is None or version != row.version:
                # Read it whole, in one statement, so that the log and the version belong together.
                if (row := await self._db.first(_WITH_LOG, {"game": row.id})) is None:
                    return None
                self.remember(row.id, row.version, game := _replay(row))
            # Help that came after a game's end changes nothing about it.
            may_be_helped = row.assisted or row.status not in (Status.WON, Status.RESIGNED)
            help = await helped.find(self._db, row.player_id, game.start) if may_be_helped else None
            return _saved_game(row, game, help)
        except DAMAGE as damage:
            logger.error("Game %s is damaged: %s", game_id, damage)
            raise Damaged from None


def _accepted_by(player_id: int, query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    return query.where(games.c.player_id == player_id, games.c.status != Status.OFFERED)


def _in_progress(now: datetime) -> ColumnElement[bool]:
    return (games.c.status == Status.OPEN) & (contests.c.id.is_(None) | (contests.c.closes_at > now))


def _replay(row: AnyRow) -> Game:
    log.require_readable(row.log_format)
    return log.read(Board.parse(row.start), row.autoplay, row.log)


def _saved_game(row: AnyRow, game: Game, help: Help | None) -> SavedGame:
    return SavedGame(
        # The autoplay setting can change without the version.
        game=game if game.autoplay == row.autoplay else replace(game, autoplay=row.autoplay),
        status=Status(row.status),
        started_at=row.started_at,
        finished_at=row.finished_at,
        unranked=row.unranked,
        help=help,
        is_first_try=row.first_try,
        rating_change=row.rating_change,
        id=row.id,
        version=row.version,
        player_id=row.player_id,
        mode=modes.read(row),
        private=row.private,
        is_current=_is_current(row),
        is_unseen=row.undelivered and not game.steps and not row.finished_at,
    )


def _is_current(row: AnyRow) -> bool:
    return bool(row.current_game_id == row.id and row.seat is None)


def _listed(rows: Iterable[AnyRow]) -> list[ListedGame]:
    found = []
    for row in rows:
        with suppress(*DAMAGE):
            mode, status, is_current = modes.read(row), Status(row.status), _is_current(row)
            found.append(
                ListedGame(row.id, mode, status, row.unranked, row.moves, row.cards_home, is_current)
            )
    return found
