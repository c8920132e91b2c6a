"""Races and who is in them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, case, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.language import refused
from bot.model.modes.mode import Kind
from bot.model.notice import Notice
from bot.model.race import UNDER_WAY, Race, Racer, Stage
from bot.model.server import Shards
from bot.model.standings import RACES
from bot.store import outbox, players, ratings
from bot.store.contests import CONTEST, contest_in
from bot.store.db.connection import Database
from bot.store.db.prepared import AnyRow
from bot.store.db.tables import contests, entries, games, members, races, standings
from bot.store.reports.leaderboards import name_in

LOCK = b"races"

_IS_PLACED = entries.c.place.is_not(None)
_RACERS: Select[*tuple[Any, ...]] = (
    select(
        entries.c.contest_id,
        entries.c.player_id,
        name_in(races.c.guild_id, entries.c.player_id),
        exists().where(
            members.c.guild_id == races.c.guild_id,
            members.c.player_id == entries.c.player_id,
            members.c.struck,
        ),
        games.c.status,
        entries.c.game_id,
        case((_IS_PLACED, entries.c.progress), else_=games.c.progress),
        entries.c.moves,
        entries.c.milliseconds,
        entries.c.place,
        entries.c.rating_change,
        func.coalesce(standings.c.tiebreak, 0),
    )
    .join_from(entries, races, races.c.id == entries.c.contest_id)
    .outerjoin(games, games.c.id == entries.c.game_id)
    .outerjoin(standings, (standings.c.player_id == entries.c.player_id) & (standings.c.leaderboard == RACES))
    .order_by(entries.c.player_id)
)


class RaceBook:
    """The races, through one connection."""

    def __init__(self, db: Database, connection: AsyncConnection) -> None:
        self._db, self._connection = db, connection

    async def get(self, race_id: int) -> Race:
        for race in await _load(self._connection, races.c.id == race_id):
            return race
        raise refused("That race is gone. `/race` opens another.")

    async def watched(self, shards: Shards) -> list[Race]:
        return await _load(self._connection, races.c.watched & outbox.served_by(shards, races.c.guild_id))

    async def of_player(self, player_id: int) -> list[Race]:
        """The player's races among those that are watched."""
        entered = select(entries).where(entries.c.contest_id == races.c.id, entries.c.player_id == player_id)
        return await _load(self._connection, races.c.watched & entered.exists())

    async def last_between(self, player_id: int, other_id: int) -> Race | None:
        """The last race in which both of them were given a place."""
        theirs = entries.alias()
        shared = select(func.max(entries.c.contest_id)).where(
            entries.c.player_id == player_id,
            _IS_PLACED,
            exists().where(theirs.c.contest_id == entries.c.contest_id, theirs.c.player_id == other_id),
        )
        race_id = await self._connection.scalar(shared)
        return await self.get(race_id) if race_id else None

    async def rematch_lobby(self, race_id: int) -> int | None:
        lobbies = select(races.c.id).where(races.c.watched).filter_by(rematch_of=race_id, stage=Stage.LOBBY)
        lobby_id: int | None = await self._connection.scalar(lobbies)
        return lobby_id

    async def add(self, host_id: int, closes_at: datetime, cells: int, **columns: int | None) -> int:
        await players.hold(self._db, self._connection, host_id)
        contest = insert(contests).values(kind=Kind.RACE, closes_at=closes_at, cells=cells)
        race_id: int = (await self._connection.execute(contest.returning(contests.c.id))).scalar_one()
        await self._connection.execute(
            insert(races).values(id=race_id, stage=Stage.LOBBY, host_id=host_id, watched=True, **columns)
        )
        return race_id

    async def add_racer(self, race_id: int, player_id: int) -> None:
        await players.hold(self._db, self._connection, player_id)
        await self._connection.execute(insert(entries).values(contest_id=race_id, player_id=player_id))

    async def remove_racer(self, race_id: int, player_id: int) -> None:
        await self._connection.execute(delete(entries).filter_by(contest_id=race_id, player_id=player_id))

    async def change(self, race_id: int, **columns: object) -> None:
        await self._connection.execute(update(races).filter_by(id=race_id).values(**columns))

    async def forget_message(self, race_id: int, message_id: int) -> None:
        """A newer message stays."""
        noted = update(races).filter_by(id=race_id, message_id=message_id)
        await self._connection.execute(noted.values(message_id=None))

    async def change_contest(self, race_id: int, **columns: object) -> None:
        await self._connection.execute(update(contests).filter_by(id=race_id).values(**columns))

    async def settle(self, race: Race) -> None:
        """Write down the ratings, the places and how far each racer got, which no later move can change."""
        await ratings.rate(self._db, self._connection, race.id, race.rated_places, race.forfeits)
        for racer in race.barred:
            await self.remove_racer(race.id, racer.player_id)
        for racer in race.racers:
            entry = update(entries).filter_by(contest_id=race.id, player_id=racer.player_id)
            await self._connection.execute(
                entry.values(place=race.places[racer.player_id], progress=racer.progress)
            )

    async def announce(self, notices: list[Notice], now: datetime) -> None:
        """A race whose server has removed the bot has no channel."""
        await outbox.add(self._db, self._connection, ((one, now) for one in notices if one.channel_id))


@asynccontextmanager
async def editing(db: Database) -> AsyncIterator[RaceBook]:
    """One transaction. Races change seldom, and a player's step can touch two, so one lock covers all."""
    async with db.transaction() as connection:
        await db.lock(connection, LOCK)
        yield RaceBook(db, connection)


@asynccontextmanager
async def reading(db: Database) -> AsyncIterator[RaceBook]:
    async with db.connect() as connection:
        yield RaceBook(db, connection)


async def by_id(db: Database, race_id: int) -> Race:
    async with reading(db) as book:
        return await book.get(race_id)


async def _load(connection: AsyncConnection, which: ColumnElement[bool]) -> list[Race]:
    about = select(races, *CONTEST).join(contests)
    rows = (await connection.execute(about.where(which).order_by(races.c.id))).all()
    racers: dict[int, list[Racer]] = {row.id: [] for row in rows}
    entered = _RACERS.where(entries.c.contest_id.in_(racers))
    for race_id, *racer in await connection.execute(entered) if rows else ():
        racers[race_id].append(Racer(*racer))
    return [
        Race(
            contest_in(row),
            Stage(row.stage),
            row.guild_id,
            row.channel_id,
            row.message_id,
            row.host_id,
            row.minutes,
            row.starts_at,
            row.forfeits,
            entrants=tuple(sorted(racers[row.id], key=lambda racer: (racer.place or 0, racer.standing))),
            win_announced=row.win_announced,
            called=await _called(connection, row, racers[row.id]),
        )
        for row in rows
    ]


async def _called(connection: AsyncConnection, race: AnyRow, joined: list[Racer]) -> tuple[int, ...]:
    """Only a race's first rematch calls anyone, so that nobody can ping the others again and again."""
    if not (race.rematch_of and race.stage == Stage.LOBBY):
        return ()
    between = races.c.id.between(race.rematch_of, race.id - 1)
    if await connection.scalar(select(exists().where(between, races.c.rematch_of == race.rematch_of))):
        return ()
    rows = await connection.execute(_RACERS.where(entries.c.contest_id == race.rematch_of))
    before, here = (Racer(*row[1:]) for row in rows), {racer.player_id for racer in joined}
    return tuple(racer.player_id for racer in before if not racer.struck and racer.player_id not in here)


async def forfeit(connection: AsyncConnection, player_id: int) -> None:
    """For a player who deletes their data: those who are beating them still get their points."""
    begun = select(games.c.contest_id).where(games.c.player_id == player_id, games.c.progress.is_not(None))
    unsettled = update(races).where(races.c.stage.in_(UNDER_WAY), races.c.id.in_(begun))
    await connection.execute(unsettled.values(forfeits=races.c.forfeits + 1))
