"""How a challenge ends. Its contest's row is the lock, so of two tries that end at once one decides it."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.challenge import Challenge, NoResult, Stage
from bot.model.contest import Contest
from bot.model.outcome import EndOfTry
from bot.store import challenge_totals, outbox
from bot.store.challenges import find, involves, load
from bot.store.contests import CONTEST, contest_in
from bot.store.db.connection import Database, retried
from bot.store.db.tables import IS_UNSETTLED_CHALLENGE, challenges, contests, entries, games

_AT_ONCE = 100


async def end_try(
    db: Database, connection: AsyncConnection, player_id: int, ended: EndOfTry, now: datetime
) -> bool:
    """False if the contest has been settled, and so has ended this try itself."""
    if not await _hold(connection, ended.contest_id):
        return False
    await _enter(connection, player_id, ended)
    challenge = await find(connection, ended.contest_id)
    if challenge and challenge.stage is Stage.OPEN:
        if _is_played_out(challenge):  # then the deal need be no secret any more
            theirs = games.c.id.in_([side.game_id for side in challenge.sides])
            last_move_at = select(func.max(games.c.finished_at)).where(theirs).scalar_subquery()
            await connection.execute(
                update(contests).filter_by(id=challenge.id).values(closes_at=last_move_at)
            )
            await _settle(db, connection, challenge.id, now)
        else:
            await _queue_notices(db, connection, [challenge], now)
    return True


async def overdue(db: Database, now: datetime) -> list[Contest]:
    """Also those whose challenge is gone, since a try may still be running."""
    due = select(*CONTEST).where(IS_UNSETTLED_CHALLENGE, contests.c.closes_at <= now)
    return list(map(contest_in, await db.all(due.order_by(contests.c.closes_at).limit(_AT_ONCE))))


async def running_tries(db: Database, contest_id: int) -> dict[int, int]:
    """Their games' ids, by player."""
    running = await db.all(select(entries).filter_by(contest_id=contest_id, squares=None))
    return {row.player_id: row.game_id for row in running}


@retried
async def close(db: Database, contest_id: int, tries: Mapping[int, EndOfTry], now: datetime) -> None:
    """`tries` are those that the close ends, by player."""
    async with db.transaction() as connection:
        if await _hold(connection, contest_id):
            for player_id, ended in tries.items():
                await _enter(connection, player_id, ended)
            await _settle(db, connection, contest_id, now)


@retried
async def decline(db: Database, challenge_id: int, player_id: int, now: datetime) -> Challenge:
    """The contest stays open, so that a game under way still counts as its player's own win."""
    async with db.transaction() as connection:
        await _hold(connection, challenge_id)
        if (challenge := await find(connection, challenge_id)) is None:
            raise NoResult
        challenge.require_declinable(player_id, now)
        await connection.execute(update(challenges).filter_by(id=challenge_id).values(stage=Stage.DECLINED))
        await _queue_notices(db, connection, [challenge], now)  # should the answer to the tap be lost
    return challenge._replace(stage=Stage.DECLINED)


async def withdraw(db: Database, challenge_id: int) -> None:
    """For one whose call nobody has seen."""
    await db.write(delete(challenges).filter_by(id=challenge_id, stage=Stage.OPEN, message_id=None))


async def remove_player(
    db: Database, connection: AsyncConnection, player_id: int, now: datetime, struck_in: int | None = None
) -> None:
    """All of a player's challenges or, for one who is struck, the unannounced ones in that server."""
    which = involves(player_id)
    if struck_in:
        which &= (challenges.c.guild_id == struck_in) & (challenges.c.stage != Stage.ANNOUNCED)
    await _remove(db, connection, which, now)


async def _hold(connection: AsyncConnection, contest_id: int) -> bool:
    """Keep the contest from other writers until the transaction ends. False if it has been settled."""
    settled = select(contests.c.settled).filter_by(id=contest_id).with_for_update(key_share=True)
    return not await connection.scalar(settled)


def _is_played_out(challenge: Challenge) -> bool:
    return challenge.stage is Stage.OPEN and all(side.is_done for side in challenge.sides)


async def _enter(connection: AsyncConnection, player_id: int, ended: EndOfTry) -> None:
    running = update(entries).filter_by(contest_id=ended.contest_id, player_id=player_id, squares=None)
    figures = {name: getattr(ended, name) for name in ("moves", "milliseconds", "progress", "squares")}
    await connection.execute(running.values(figures))


async def _settle(db: Database, connection: AsyncConnection, contest_id: int, now: datetime) -> None:
    await connection.execute(update(contests).filter_by(id=contest_id).values(settled=True))
    await challenge_totals.add_games(db, connection, contest_id)
    if (challenge := await find(connection, contest_id)) and _is_played_out(challenge):
        await connection.execute(update(challenges).filter_by(id=contest_id).values(stage=Stage.DECIDED))
        await _queue_notices(db, connection, [challenge._replace(stage=Stage.DECIDED)], now)
    else:
        await _remove(db, connection, challenges.c.id == contest_id, now)


async def _remove(
    db: Database, connection: AsyncConnection, which: ColumnElement[bool], now: datetime
) -> None:
    """A call that looks open is edited to say that it is not."""
    hanging = await load(connection, which, challenges.c.stage == Stage.OPEN)
    await connection.execute(delete(challenges).where(which))
    await _queue_notices(db, connection, hanging, now)


async def _queue_notices(
    db: Database, connection: AsyncConnection, changed: list[Challenge], now: datetime
) -> None:
    await outbox.add(db, connection, ((notice, now) for one in changed for notice in one.notices(now)))
