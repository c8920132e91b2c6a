"""Finding a challenge, and calling one. `challenge_endings` has how they end."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Refusal
from bot.language import refused
from bot.model.challenge import LIFE, MOST_A_DAY, Challenge, RunningScore, Side, Stage, Venue
from bot.model.days import moment
from bot.model.modes.mode import Kind
from bot.model.notice import Topic
from bot.store import players, spent_tries
from bot.store.contests import CONTEST, contest_in
from bot.store.db.connection import Database, retried, run_on
from bot.store.db.prepared import AnyRow, Prepared
from bot.store.db.tables import challenges, contests, entries, outbox
from bot.store.reports.leaderboards import name_in
from engine.phrase import say

_LOCK = b"calls"


class AlreadyOpen(Refusal):
    message = say("You two already have a challenge open, and can have one at a time.")

    def __init__(self, challenge: Challenge) -> None:
        super().__init__()
        self.challenge = challenge


def _with_both_sides() -> Select[*tuple[Any, ...]]:
    """The newest first."""
    query = select(*CONTEST, *challenges.c[("stage", "message_id", *Venue._fields, *RunningScore._fields)])
    query = query.join_from(challenges, contests)
    for side, player_id in (("challenger", challenges.c.challenger_id), ("friend", challenges.c.friend_id)):
        entry = entries.alias()
        query = query.outerjoin(
            entry, (entry.c.contest_id == challenges.c.id) & (entry.c.player_id == player_id)
        )
        columns = player_id, name_in(challenges.c.guild_id, player_id), *entry.c[Side._fields[2:]]
        query = query.add_columns(
            *(one.label(f"{side}_{name}") for one, name in zip(columns, Side._fields, strict=True))
        )
    return query.order_by(challenges.c.id.desc())


def _last_called(by: str, friend: str) -> ColumnElement[int]:
    called = challenges.alias()
    pair = (called.c.challenger_id == bindparam(by)) & (called.c.friend_id == bindparam(friend))
    return select(func.max(called.c.id)).where(pair).scalar_subquery()


_WHOLE = _with_both_sides()
_BY_ID = Prepared(_WHOLE.where(challenges.c.id == bindparam("challenge")))
_LAST_BETWEEN = Prepared(
    _WHOLE.where(challenges.c.id.in_([_last_called("one", "other"), _last_called("other", "one")]))
)


def involves(player_id: int) -> ColumnElement[bool]:
    return (challenges.c.challenger_id == player_id) | (challenges.c.friend_id == player_id)


async def load(connection: AsyncConnection, *which: ColumnElement[bool]) -> list[Challenge]:
    return list(map(_challenge, await connection.execute(_WHOLE.where(*which))))


async def find(connection: AsyncConnection, challenge_id: int) -> Challenge | None:
    """Within a transaction."""
    return _if_found(await run_on(connection, _BY_ID, {"challenge": challenge_id}))


async def by_id(db: Database, challenge_id: int) -> Challenge | None:
    return _if_found(await db.run(_BY_ID, {"challenge": challenge_id}))


async def called_in(db: Database, message_id: int) -> Challenge | None:
    return _if_found(await db.first(_WHOLE.where(challenges.c.message_id == message_id)))


async def last_between(db: Database, player_id: int, other_id: int) -> Challenge | None:
    return _if_found(await db.run(_LAST_BETWEEN, {"one": player_id, "other": other_id}))


async def among(db: Database, challenge_ids: Collection[int]) -> list[Challenge]:
    return list(map(_challenge, await db.all(_WHOLE.where(challenges.c.id.in_(challenge_ids)))))


async def open_of(db: Database, player_id: int, now: datetime) -> list[Challenge]:
    found = _WHOLE.where(involves(player_id), challenges.c.stage == Stage.OPEN, contests.c.closes_at > now)
    return list(map(_challenge, await db.all(found)))


async def result_is_in_the_outbox(db: Database, challenge: Challenge) -> bool:
    notice = exists().where(
        outbox.c.topic == Topic.CHALLENGE_RESULT,
        outbox.c.guild_id == (challenge.venue.guild_id or 0),
        outbox.c.subject == challenge.id,
    )
    return bool(await db.value(select(notice)))


@retried
async def add(
    db: Database, challenger_id: int, friend_id: int, cells: int, venue: Venue, now: datetime
) -> int:
    """It takes over the running score, so that reading that never means counting challenges."""
    async with db.transaction() as connection:
        await db.lock(connection, _LOCK)
        await players.hold(db, connection, challenger_id)
        last = _if_found(await run_on(connection, _LAST_BETWEEN, {"one": challenger_id, "other": friend_id}))
        if last and last.stage is Stage.OPEN:
            raise AlreadyOpen(last)
        await _require_a_call_left(connection, challenger_id, now)
        contest = insert(contests).values(kind=Kind.CHALLENGE, closes_at=now + LIFE, cells=cells)
        challenge_id: int = (await connection.execute(contest.returning(contests.c.id))).scalar_one()
        score = last.score_of(challenger_id) if last else RunningScore()
        await connection.execute(
            insert(challenges)
            .values(id=challenge_id, stage=Stage.OPEN, called_at=now, **venue._asdict(), **score._asdict())
            .values(challenger_id=challenger_id, friend_id=friend_id)
        )
    return challenge_id


async def note_deal(db: Database, challenge_id: int, number: int, par: int) -> None:
    """If both begin at once, the first deal stands."""
    await db.write(update(contests).filter_by(id=challenge_id, deal=None).values(deal=number, par=par))


async def note_message(db: Database, challenge_id: int, message_id: int) -> None:
    await db.write(update(challenges).filter_by(id=challenge_id).values(message_id=message_id))


async def note_announced(db: Database, challenge_id: int) -> bool:
    """Whether its result was still owed. Of several callers, only one is told so."""
    decided = update(challenges).filter_by(id=challenge_id, stage=Stage.DECIDED)
    return bool((await db.write(decided.values(stage=Stage.ANNOUNCED))).rowcount)


async def note_owed(db: Database, challenge_id: int) -> None:
    """For a result that has not reached its channel after all."""
    await db.write(update(challenges).filter_by(id=challenge_id).values(stage=Stage.DECIDED))


async def _require_a_call_left(connection: AsyncConnection, challenger_id: int, now: datetime) -> None:
    count_until = await spent_tries.calls(connection, challenger_id, now)
    if len(count_until) >= MOST_A_DAY:
        raise refused(
            "That is the limit of {most} challenges a day. You can issue another {when}.",
            most=MOST_A_DAY,
            when=moment(min(count_until)),
        )


def _if_found(row: AnyRow | None) -> Challenge | None:
    return _challenge(row) if row else None


def _challenge(row: AnyRow) -> Challenge:
    width = len(Side._fields)
    return Challenge(
        contest_in(row),
        Stage(row.stage),
        Venue(row.guild_id, row.channel_id, row.can_post, row.language),
        row.message_id,
        Side(*row[-2 * width : -width]),
        Side(*row[-width:]),
        RunningScore(row.wins, row.losses, row.in_a_row),
    )
