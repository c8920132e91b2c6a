"""Each channel's shared game, and who did what in it. A channel keeps only its newest game."""

import logging
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Text,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Damaged, Outdated
from bot.model.danger import Danger
from bot.model.level import ChannelRecord
from bot.model.server import Shards
from bot.model.shared import LIVES, MOVES, Deed, Owed, Place, SharedGame, Someone, Stamp
from bot.store import company
from bot.store.db import scrub
from bot.store.db.connection import Database, retried
from bot.store.db.prepared import AnyRow, Prepared, upsert
from bot.store.db.tables import MILLISECOND, credits, guilds, players, shared_games
from bot.store.games import DAMAGE
from bot.store.outbox import served_by
from bot.store.reports.leaderboards import name_in
from bot.store.reports.shared_games import IS_STRUCK
from engine import log
from engine.board import Board, Move
from engine.deals import Deal
from engine.game import Game

logger = logging.getLogger(__name__)

_REMEMBERED_MOVES = 30_000
_BETWEEN_BOARDS = "\n\n"

_NAME = name_in(shared_games.c.guild_id, credits.c.player_id).label("name")
_WITH_CREDITS = shared_games.outerjoin(
    credits,
    (credits.c.game_id == shared_games.c.id) & (credits.c.version == shared_games.c.version) & ~IS_STRUCK,
)
_WITHOUT_LOG = (
    select(*(one for one in shared_games.c if one.name != "log"), credits.c.player_id, _NAME)
    .select_from(_WITH_CREDITS)
    .where(shared_games.c.channel_id == bindparam("channel"))
)
_FIND, _FIND_WHOLE = Prepared(_WITHOUT_LOG), Prepared(_WITHOUT_LOG.add_columns(shared_games.c.log))

_FIXED = ("id", "version", "guild_id", "channel_id", "message_id", "dm_of", "language", "started_at")
_AS_DEALT = ("level", "is_practice", "streak_before", "best_before")
_PLAIN = ("lives", "latest_at", "moved_at", "winnable_after", "token")  # stored as they are held
_RECORD = ("channel_level", "streak", "best_streak")
_CHANGING = (*_PLAIN, *_RECORD, "latest", "dead_ends", "paid_hint", "danger", "owed")
_AS_SEEN = (shared_games.c.id == bindparam("game")) & (shared_games.c.version == bindparam("seen"))
_AMEND = Prepared(update(shared_games).where(_AS_SEEN).values({name: bindparam(name) for name in _CHANGING}))
_APPEND = Prepared(
    update(shared_games)
    .where(_AS_SEEN)
    .values(log=shared_games.c.log + bindparam("lines", type_=Text), version=shared_games.c.version + 1)
    .values({name: bindparam(name) for name in _CHANGING})
    .returning(shared_games.c.version)
)
# From `players`, so that one who has just deleted their data is passed over.
_CREDIT = upsert(
    credits,
    rows=select(
        *(
            players.c.id if one.name == "player_id" else bindparam(one.name, type_=one.type)
            for one in credits.c
        )
    )
    .where(players.c.id == bindparam("player"))
    .with_for_update(read=True, key_share=True),
)
_TAKE_BACK = Prepared(
    update(credits)
    .where(credits.c.game_id == bindparam("game"), credits.c.move > bindparam("standing"))
    .values(move=None)
)
_NOTE_MESSAGE = Prepared(
    update(shared_games)
    .where(shared_games.c.id == bindparam("game"))
    .values(message_id=bindparam("message", type_=BigInteger))
)


class _Replayed(NamedTuple):
    stamp: Stamp
    game: Game


class SharedGames:
    def __init__(self, db: Database) -> None:
        self._db = db
        # By channel, so that a move need not replay the log.
        self._replayed: LRUCache[int, _Replayed] = LRUCache(
            _REMEMBERED_MOVES, getsizeof=lambda entry: 20 + len(entry.game.steps)
        )

    async def of_channel(self, channel_id: int) -> SharedGame | None:
        """Raises Damaged if its record can't be read."""
        try:
            row, known = await self._db.run(_FIND, {"channel": channel_id}), self._replayed.get(channel_id)
            if row and known and known.stamp == (row.id, row.version):
                return _shared_game(row, known.game)
            if (row := await self._db.run(_FIND_WHOLE, {"channel": channel_id})) is None:
                return None
            log.require_readable(row.log_format)
            return self._remembered(
                _shared_game(row, log.read(Deal(row.deal, row.cells).start, True, row.log))
            )
        except DAMAGE as damage:
            logger.error("The shared game of channel %s is damaged: %s", channel_id, damage)
            raise Damaged from None

    async def record(self, channel_id: int) -> ChannelRecord:
        """Also if the channel's game is damaged."""
        row = await self._db.first(select(*shared_games.c[_RECORD]).filter_by(channel_id=channel_id))
        return ChannelRecord(*row) if row else ChannelRecord()

    @retried
    async def begin(
        self, place: Place, deal: Deal, record: ChannelRecord, practice: int | None, now: datetime
    ) -> SharedGame:
        """It takes the place of the channel's last game. `practice` is the level that somebody chose."""
        row = insert(shared_games).values(
            **place._asdict(),
            **dict(zip(_RECORD, record, strict=True)),
            version=0,
            deal=deal.number,
            cells=deal.cells,
            started_at=now,
            level=practice or record.level,
            is_practice=practice is not None,
            streak_before=record.streak,
            best_before=record.best_streak,
            log_format=log.FORMAT,
            log="",
            lives=LIVES,
            latest=Deed.DEALT,
            latest_at=now,
            winnable_after=0,
            dead_ends="",
        )
        async with self._db.transaction() as connection:
            movers = await company.to_carry_over(connection, place.channel_id, now)
            await connection.execute(delete(shared_games).filter_by(channel_id=place.channel_id))
            game_id = (await connection.execute(row.returning(shared_games.c.id))).scalar_one()
            await company.carry_over(connection, game_id, movers)
        if shared := await self.of_channel(place.channel_id):
            return shared
        raise Outdated

    @retried
    async def save(self, after: SharedGame) -> SharedGame:
        """Write a game's next version with its credit: all of it, or nothing."""
        game, now = after.game, after.latest_at
        values = _values(after) | {
            "seen": after.version - 1,
            "lines": log.write(game.unsaved, (now - after.started_at) // MILLISECOND),
        }
        credit = {
            "game_id": after.id,
            "version": after.version,
            "deed": after.latest,
            "move": game.moves if after.latest in MOVES else None,
            "at": now,
        }
        async with self._db.prepared_transaction() as run:
            if not await run(_APPEND, values):
                raise Outdated
            if after.latest_by:
                await run(_CREDIT, credit | {"player": after.latest_by.id})
            if game.unsaved and game.taken_back:
                await run(_TAKE_BACK, {"game": after.id, "standing": game.moves})
        return self._remembered(replace(after, game=game.saved()))

    async def amend(self, shared: SharedGame) -> SharedGame:
        """Write what is owed and known of a game. Its version stays, so its buttons keep working."""
        await self._db.run(_AMEND, _values(shared) | {"seen": shared.version})
        return shared

    async def owing(self, shards: Shards, edits_since: datetime) -> dict[int, tuple[Stamp, Owed]]:
        """By channel: the games with a ruling owed, or an edit or a warning that is no older than that."""
        owed, is_recent = shared_games.c.owed, shared_games.c.latest_at > edits_since
        games = select(*shared_games.c["channel_id", "id", "version", "owed"]).where(
            (owed == Owed.RULING) | (owed.in_([Owed.EDIT, Owed.WARNING]) & is_recent), _served_by(shards)
        )
        return {
            row.channel_id: (Stamp(row.id, row.version), Owed(row.owed)) for row in await self._db.all(games)
        }

    async def note_dm(self, channel_id: int, dm_of: int | None) -> None:
        await self._db.write(update(shared_games).filter_by(channel_id=channel_id).values(dm_of=dm_of))

    @retried
    async def forget_idle(self, shards: Shards, since: datetime) -> None:
        """Only outside the bot's servers. A server's games go with the rest of its data."""
        in_a_server = exists().where(
            guilds.c.id == shared_games.c.guild_id, guilds.c.has_bot | guilds.c.removed_at.is_not(None)
        )
        idle = (shared_games.c.latest_at <= since) & ~in_a_server & _served_by(shards)
        if await self._db.first(select(shared_games.c.id).where(idle).limit(1)):  # an idle bot need not write
            async with self._db.transaction() as connection:
                await remove(connection, idle)
                await scrub.order(self._db, connection)

    async def note_message(self, game_id: int, message_id: int) -> None:
        await self._db.run(_NOTE_MESSAGE, {"game": game_id, "message": message_id})

    def _remembered(self, shared: SharedGame) -> SharedGame:
        self._replayed[shared.channel_id] = _Replayed(shared.stamp, shared.game)
        return shared


async def remove(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Those games, and the seats at them."""
    channels = select(shared_games.c.channel_id).where(which)
    await connection.execute(update(players).where(players.c.seat.in_(channels)).values(seat=None))
    await connection.execute(delete(shared_games).where(which))


def _served_by(shards: Shards) -> ColumnElement[bool]:
    """Shard 0 gets the DMs."""
    return served_by(shards, func.coalesce(shared_games.c.guild_id, 0))


def _values(shared: SharedGame) -> dict[str, object]:
    return {name: getattr(shared, name) for name in (*_PLAIN, "latest", "owed")} | {
        **dict(zip(_RECORD, shared.record, strict=True)),
        "game": shared.id,
        "danger": shared.danger and str(shared.danger),
        "dead_ends": _BETWEEN_BOARDS.join(map(str, shared.dead_ends)),
        "paid_hint": shared.paid_hint and str(shared.paid_hint),
        "token": shared.token if shared.owed else None,
    }


def _shared_game(row: AnyRow, game: Game) -> SharedGame:
    return SharedGame(
        **{name: getattr(row, name) for name in (*_FIXED, *_AS_DEALT, *_PLAIN)},
        deal=Deal(row.deal, row.cells),
        record=ChannelRecord(row.channel_level, row.streak, row.best_streak),
        danger=None if row.danger is None else Danger.parse(row.danger),
        game=game,
        latest=Deed(row.latest),
        latest_by=Someone(row.player_id, row.name) if row.player_id else None,
        dead_ends=tuple(Board.parse(text) for text in row.dead_ends.split(_BETWEEN_BOARDS) if text),
        paid_hint=Move.parse(row.paid_hint) if row.paid_hint else None,
        owed=row.owed and Owed(row.owed),
    )
