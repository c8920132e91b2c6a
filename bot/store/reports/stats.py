"""A player's record. Each mode says whether its games count, and a game without a move never does."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Integer,
    Row,
    Select,
    and_,
    cast,
    exists,
    func,
    literal,
    select,
    type_coerce,
    union_all,
)

from bot.model.feat import Feat
from bot.model.modes.mode import Kind, Tally
from bot.model.standings import CLIMBS, PUZZLES, RACES, WINS
from bot.model.state import Status
from bot.model.streak import DailyTry, History, Streak
from bot.store import modes
from bot.store.db.tables import (
    MILLISECOND,
    challenge_totals,
    contests,
    entries,
    games,
    members,
    outages,
    players,
    standings,
    titles,
)
from bot.store.reports.reader import Reader

_WON = (games.c.status == Status.WON) & ~games.c.unranked


class Bests(NamedTuple):
    """Of wins without help, and not always of the same one."""

    moves: int
    time: timedelta


class Record(NamedTuple):
    games: int  # finished or given up
    wins: int
    assisted_wins: int
    deals_won: int  # different ones, whatever their cells
    wins_by_cells: dict[int, int]  # the most cells first
    bests_by_cells: dict[int, Bests]
    casual_streak: int
    longest_casual_streak: int
    history: History
    streak: Streak
    scores: dict[str, int]  # on the leaderboards of wins, races and puzzles, and the best climb
    rated_races: int
    titles: list[str]


def daily_tries(player_id: int) -> Select[date, int, int]:
    """The query for a player's `DailyTry`s, in the order of their dates."""
    has_ended = exists().where(games.c.id == entries.c.game_id, games.c.status != Status.OPEN)
    theirs = (entries.c.contest_id == contests.c.id) & (entries.c.player_id == player_id)
    return (
        select(contests.c.day, entries.c.points, entries.c.milliseconds)
        # SQLite can't reorder this outer join, so it goes by the dates and reads none of their other entries.
        .select_from(contests.outerjoin(entries, theirs))
        .where(contests.c.day.is_not(None), entries.c.points.is_not(None) | has_ended)
        .order_by(contests.c.day)
    )


async def dates_off(db: Reader) -> set[date]:
    """Whose daily nobody could play."""
    return {row.day for row in await db.all(select(outages))}


async def history(db: Reader, player_id: int) -> History:
    return History.of([DailyTry(*row) for row in await db.all(daily_tries(player_id))], await dates_off(db))


async def feat(db: Reader, player_id: int, contest_id: int) -> Feat | None:
    row = await db.first(select(entries.c.feat).filter_by(contest_id=contest_id, player_id=player_id))
    return Feat(row.feat) if row and row.feat else None


async def rating(db: Reader, player_id: int, leaderboard: str) -> int | None:
    row = await db.first(select(standings.c.score).filter_by(player_id=player_id, leaderboard=leaderboard))
    return row.score if row else None


async def record(db: Reader, player_id: int, guild_id: int | None, now: datetime) -> Record:
    counted = _counted(player_id, now)
    by_cells = await _by_cells(db, player_id, counted)
    wins_by_cells = {row.cells: row.wins for row in by_cells if row.wins}
    casual = select(games.c.status).where(counted, modes.counted_in(Tally.CASUAL_STREAK))
    endings = [
        row.status for row in await db.all(casual.order_by(games.c.finished_at.desc(), games.c.id.desc()))
    ]
    runs = [len(list(run)) if status == Status.WON else 0 for status, run in groupby(endings)] or [0]
    lines = await db.all(
        select(standings).where(
            standings.c.player_id == player_id, standings.c.leaderboard.in_([WINS, RACES, PUZZLES, CLIMBS])
        )
    )
    dailies = await history(db, player_id)
    return Record(
        sum(row.games for row in by_cells),
        sum(wins_by_cells.values()),
        sum(row.assisted for row in by_cells),
        await _deals_won(db, player_id, counted),
        wins_by_cells,
        {row.cells: Bests(row.moves, row.time * MILLISECOND) for row in by_cells if row.time is not None},
        runs[0],
        max(runs),
        dailies,
        dailies.streak(now),
        {row.leaderboard: row.score for row in lines},
        next((row.tiebreak for row in lines if row.leaderboard == RACES), 0),
        await _titles(db, player_id, guild_id),
    )


def _counted(player_id: int, now: datetime) -> ColumnElement[bool]:
    """The player's games that are over. Those of challenges are left to `challenge_totals`."""
    # A ranked game that was left lying until its close counts as given up.
    abandoned = exists().where(contests.c.id == games.c.contest_id, contests.c.closes_at <= now)
    return and_(
        games.c.player_id == player_id,
        modes.where(lambda mode: Tally.STATS in mode.tallies and mode.kind is not Kind.CHALLENGE),
        games.c.played,
        # Not a race's game whose first move came after the end.
        ~((games.c.kind == Kind.RACE) & games.c.progress.is_(None)),
        (games.c.status != Status.OPEN) | abandoned,
    )


async def _by_cells(
    db: Reader, player_id: int, counted: ColumnElement[bool]
) -> Sequence[Row[*tuple[Any, ...]]]:
    """The most cells first."""
    unassisted = _WON & ~games.c.assisted
    duration = type_coerce(games.c.finished_at, BigInteger) - type_coerce(games.c.started_at, BigInteger)
    parts = union_all(
        select(
            games.c.cells,
            func.count().label("games"),
            func.count().filter(_WON).label("wins"),
            func.min(games.c.moves).filter(unassisted).label("moves"),
            # A duration is negative if the clock was set back meanwhile.
            func.min(duration).filter(unassisted, duration >= 0).label("time"),
            func.count().filter(_WON, games.c.assisted).label("assisted"),
        )
        .where(counted)
        .group_by(games.c.cells),
        select(*challenge_totals.c["cells", "games", "wins", "moves", "milliseconds"], literal(0)).where(
            challenge_totals.c.player_id == player_id
        ),
    ).subquery()
    sums = (cast(func.sum(one), Integer).label(one.name) for one in parts.c["games", "wins", "assisted"])
    bests = (func.min(one).label(one.name) for one in parts.c["moves", "time"])
    return await db.all(
        select(parts.c.cells, *sums, *bests).group_by(parts.c.cells).order_by(parts.c.cells.desc())
    )


async def _deals_won(db: Reader, player_id: int, counted: ColumnElement[bool]) -> int:
    """Each challenge has a deal of its own, which its player may win again afterwards."""
    in_a_challenge = exists().where(
        contests.c.deal == games.c.deal,
        contests.c.kind == Kind.CHALLENGE,
        contests.c.settled,
        exists()
        .where(entries.c.contest_id == contests.c.id, entries.c.player_id == player_id)
        .where(entries.c.moves.is_not(None)),
    )
    others = select(func.count(games.c.deal.distinct())).where(counted, _WON, ~in_a_challenge)
    challenges = select(func.coalesce(func.sum(challenge_totals.c.wins), 0)).filter_by(player_id=player_id)
    return int(await db.value(select(others.scalar_subquery() + challenges.scalar_subquery())))


async def known_as(db: Reader, player_id: int, guild_id: int | None) -> str | None:
    """Their name, as that server's leaderboards show it."""
    here = (members.c.player_id == players.c.id) & (members.c.guild_id == guild_id)
    name = func.coalesce(members.c.name, players.c.name).label("name")
    row = await db.first(
        select(name).select_from(players.outerjoin(members, here)).where(players.c.id == player_id)
    )
    return row.name if row else None


async def _titles(db: Reader, player_id: int, guild_id: int | None) -> list[str]:
    """A "week", "month" or "event" for each title won in that server or, without one, in any."""
    won = select(titles.c.leaderboard).filter_by(player_id=player_id).distinct()
    return [
        row.leaderboard.split()[0]
        for row in await db.all(won.filter_by(guild_id=guild_id) if guild_id else won)
    ]
