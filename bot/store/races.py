"""A race, from its lobby to its ratings."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Refusal
from bot.store import players, ratings, tables
from bot.store.db import Database
from bot.store.saved import Challenge, Status
from bot.store.tables import challenges, entries, games, races

FEWEST, MOST = 2, 10
LOBBY_LIFE = timedelta(minutes=10)


class Stage(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called off"


UNDER_WAY = (Stage.COUNTDOWN, Stage.RUNNING)


class Racer(NamedTuple):
    player_id: int
    name: str | None
    status: str | None  # of their game; None until they open it
    cards_home: int
    moves: int | None  # this and the next are set by a win
    milliseconds: int | None
    place: int | None
    rating_change: int | None

    @property
    def done(self) -> bool:
        return self.status not in (None, Status.OPEN)

    @property
    def standing(self) -> tuple[bool, int]:
        """Lower is better: winners by time, then the others by cards home."""
        return (True, -self.cards_home) if self.milliseconds is None else (False, self.milliseconds)


class Race(NamedTuple):
    challenge: Challenge
    stage: Stage
    guild_id: int
    channel_id: int
    message_id: int | None
    host_id: int | None
    minutes: int
    starts_at: datetime | None
    racers: tuple[Racer, ...]  # the leader first

    @property
    def id(self) -> int:
        return self.challenge.id

    def includes(self, player_id: int) -> bool:
        return any(racer.player_id == player_id for racer in self.racers)


async def by_id(db: Database, race_id: int) -> Race:
    async with db.connect() as connection:
        return await _one(connection, race_id)


async def watched(db: Database) -> list[Race]:
    async with db.connect() as connection:
        return await _load(connection, races.c.watched)


async def under_way_for(db: Database, player_id: int, now: datetime) -> Race | None:
    mine = [race for race in await watched(db) if race.includes(player_id) and race.challenge.is_open(now)]
    return next((race for race in reversed(mine) if race.stage in UNDER_WAY), None)


async def rematch_lobby(db: Database, race_id: int) -> int | None:
    row = await db.first(
        select(races.c.id).where(races.c.watched).filter_by(rematch_of=race_id, stage=Stage.LOBBY)
    )
    return row.id if row else None


async def open_lobby(
    db: Database,
    host_id: int,
    guild_id: int,
    channel_id: int,
    minutes: int,
    now: datetime,
    rematch_of: int | None,
) -> Race:
    async with db.transaction() as connection:
        await _free_to_race(db, connection, host_id, now)
        added = await connection.execute(
            insert(challenges).values(closes_at=now + LOBBY_LIFE).returning(challenges.c.id)
        )
        race_id = added.scalar_one()
        await connection.execute(
            insert(races).values(
                id=race_id,
                stage=Stage.LOBBY,
                guild_id=guild_id,
                channel_id=channel_id,
                host_id=host_id,
                minutes=minutes,
                rematch_of=rematch_of,
                watched=True,
            )
        )
        await connection.execute(insert(entries).values(challenge_id=race_id, player_id=host_id))
        return await _one(connection, race_id)


async def join(db: Database, race_id: int, player_id: int, now: datetime) -> Race:
    async with db.transaction() as connection:
        race = await _hold(connection, race_id)
        require_lobby(race, now)
        if race.includes(player_id):
            raise Refusal("You are already in this race.")
        if len(race.racers) >= MOST:
            raise Refusal(f"This race is full: it takes {MOST} players. `/race` opens another.")
        await _free_to_race(db, connection, player_id, now)
        await connection.execute(insert(entries).values(challenge_id=race_id, player_id=player_id))
        return await _one(connection, race_id)


async def leave(db: Database, race_id: int, player_id: int, now: datetime) -> Race:
    async with db.transaction() as connection:
        race = await _hold(connection, race_id)
        require_lobby(race, now)
        if not race.includes(player_id):
            raise Refusal("You are not in this race.")
        await _leave(connection, race, player_id)
        return await _one(connection, race_id)


async def start(db: Database, race_id: int, player_id: int, deal: int, par: int, at: datetime) -> Race:
    async with db.transaction() as connection:
        race = await _hold(connection, race_id)
        require_startable(race, player_id, at)
        closes_at = at + timedelta(minutes=race.minutes)
        await connection.execute(
            update(challenges).filter_by(id=race_id).values(deal=deal, par=par, closes_at=closes_at)
        )
        await connection.execute(
            update(races).filter_by(id=race_id).values(stage=Stage.COUNTDOWN, starts_at=at)
        )
        return await _one(connection, race_id)


async def advance(db: Database, race: Race, now: datetime) -> tuple[Race, bool]:
    """Take the step that is due, if any. Also says whether this call took it."""
    if _next_stage(race, now) is race.stage:
        return race, False
    async with db.transaction() as connection:
        race = await _hold(connection, race.id)
        if (stage := _next_stage(race, now)) is race.stage:
            return race, False
        await connection.execute(update(races).filter_by(id=race.id).values(stage=stage))
        if stage is Stage.FINISHED:
            closed = min(now, race.challenge.closes_at)
            await connection.execute(update(challenges).filter_by(id=race.id).values(closes_at=closed))
            standings = [racer.standing for racer in race.racers]
            places = {racer.player_id: 1 + standings.index(racer.standing) for racer in race.racers}
            await ratings.rate(db, connection, race.id, places)
        return await _one(connection, race.id), True


async def note_message(db: Database, race_id: int, message_id: int | None) -> None:
    await db.write(update(races).filter_by(id=race_id).values(message_id=message_id))


async def stop_watching(db: Database, race_id: int) -> None:
    await db.write(update(races).filter_by(id=race_id).values(watched=False))


def require_lobby(race: Race, now: datetime) -> None:
    if race.stage in UNDER_WAY:
        raise Refusal("This race has already started. `/race` opens another.")
    if race.stage is not Stage.LOBBY or not race.challenge.is_open(now):
        raise Refusal("This lobby has closed. `/race` opens another.")


def require_startable(race: Race, player_id: int, now: datetime) -> None:
    require_lobby(race, now)
    if player_id != race.host_id:
        raise Refusal("Only the host can start the race.")
    if len(race.racers) < FEWEST:
        raise Refusal(f"A race needs at least {FEWEST} players. Wait for someone to join.")


def _next_stage(race: Race, now: datetime) -> Stage:
    over = not race.challenge.is_open(now)
    if race.stage is Stage.LOBBY and (over or race.host_id is None):
        return Stage.CALLED_OFF
    if race.stage in UNDER_WAY and (over or all(racer.done for racer in race.racers)):
        return Stage.FINISHED
    if race.stage is Stage.COUNTDOWN and race.starts_at and race.starts_at <= now:
        return Stage.RUNNING
    return race.stage


async def _free_to_race(db: Database, connection: AsyncConnection, player_id: int, now: datetime) -> None:
    """One race at a time: a running one must be finished first, and another lobby is left."""
    await players.hold(db, connection, player_id)
    for race in await _load(connection, races.c.watched):
        own = next((racer for racer in race.racers if racer.player_id == player_id), None)
        if own and race.stage is Stage.LOBBY:
            race = await _hold(connection, race.id)  # its host may be starting it in another process
        if own and race.stage is Stage.LOBBY:
            await _leave(connection, race, player_id)
        elif own and not own.done and race.stage in UNDER_WAY and race.challenge.is_open(now):
            raise Refusal("You are still in a race. `/board game:race` shows it: finish or resign it first.")


async def _leave(connection: AsyncConnection, race: Race, player_id: int) -> None:
    await connection.execute(delete(entries).filter_by(challenge_id=race.id, player_id=player_id))
    if player_id == race.host_id:
        await connection.execute(update(races).filter_by(id=race.id).values(stage=Stage.CALLED_OFF))


async def _hold(connection: AsyncConnection, race_id: int) -> Race:
    await connection.execute(select(races.c.id).filter_by(id=race_id).with_for_update())
    return await _one(connection, race_id)


async def _one(connection: AsyncConnection, race_id: int) -> Race:
    for race in await _load(connection, races.c.id == race_id):
        return race
    raise Refusal("That race is gone. `/race` opens another.")


async def _load(connection: AsyncConnection, which: ColumnElement[bool]) -> list[Race]:
    about = select(races, challenges.c.deal, challenges.c.par, challenges.c.closes_at).join(challenges)
    rows = (await connection.execute(about.where(which).order_by(races.c.id))).all()
    racers: dict[int, list[Racer]] = {row.id: [] for row in rows}
    entered = (
        select(entries.c.challenge_id, entries.c.player_id, tables.players.c.name, games.c.status)
        .add_columns(func.coalesce(games.c.cards_home, 0), entries.c.moves, entries.c.milliseconds)
        .add_columns(entries.c.place, entries.c.points)
        .select_from(entries.join(tables.players).outerjoin(games, games.c.id == entries.c.game_id))
        .where(entries.c.challenge_id.in_(racers))
        .order_by(entries.c.player_id)
    )
    for race_id, *racer in await connection.execute(entered) if rows else ():
        racers[race_id].append(Racer(*racer))
    return [
        Race(
            Challenge(row.id, None, row.deal or 0, row.par or 0, row.closes_at),
            Stage(row.stage),
            row.guild_id,
            row.channel_id,
            row.message_id,
            row.host_id,
            row.minutes,
            row.starts_at,
            racers=tuple(sorted(racers[row.id], key=lambda racer: (racer.place or 0, racer.standing))),
        )
        for row in rows
    ]
