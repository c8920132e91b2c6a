"""A player's record. Each mode says whether its games count, and a game without a move never does."""

from datetime import date, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import BigInteger, Select, exists, func, select, type_coerce

from bot.model.feat import Feat
from bot.model.modes.mode import Kind, Tally
from bot.model.standings import PUZZLES, RACES, WINS
from bot.model.state import Status
from bot.model.streak import DailyTry, History, Streak
from bot.store import modes
from bot.store.db.tables import (
    IS_DAILY,
    MILLISECOND,
    challenges,
    entries,
    games,
    members,
    outages,
    players,
    standings,
    titles,
)
from bot.store.reports.reader import Reader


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
    scores: dict[str, int]  # on the leaderboards of wins, races and puzzles
    titles: list[str]


def daily_tries(player_id: int) -> Select[date, int, int]:
    """The query for a player's `DailyTry`s, in the order of their dates."""
    has_ended = exists().where(games.c.id == entries.c.game_id, games.c.status != Status.OPEN)
    return (
        select(challenges.c.day, entries.c.points, entries.c.milliseconds)
        .join_from(entries, challenges)
        .where(entries.c.player_id == player_id, IS_DAILY, entries.c.points.is_not(None) | has_ended)
        .order_by(challenges.c.day)
    )


async def dates_off(db: Reader) -> set[date]:
    """Whose daily nobody could play."""
    return {row.day for row in await db.all(select(outages))}


async def history(db: Reader, player_id: int) -> History:
    return History.of([DailyTry(*row) for row in await db.all(daily_tries(player_id))], await dates_off(db))


async def feat(db: Reader, player_id: int, challenge_id: int) -> Feat | None:
    row = await db.first(select(entries.c.feat).filter_by(challenge_id=challenge_id, player_id=player_id))
    return Feat(row.feat) if row and row.feat else None


async def rating(db: Reader, player_id: int, leaderboard: str) -> int | None:
    row = await db.first(select(standings.c.score).filter_by(player_id=player_id, leaderboard=leaderboard))
    return row.score if row else None


async def record(db: Reader, player_id: int, guild_id: int | None, now: datetime) -> Record:
    won = (games.c.status == Status.WON) & ~games.c.unranked
    unassisted = won & ~games.c.assisted
    duration = type_coerce(games.c.finished_at, BigInteger) - type_coerce(games.c.started_at, BigInteger)
    # A ranked game that was left lying until its close counts as given up.
    abandoned = select(challenges.c.id).where(
        challenges.c.id == games.c.challenge_id, challenges.c.closes_at <= now
    )
    counted = (
        games.c.player_id == player_id,
        modes.counted_in(Tally.STATS),
        games.c.played,
        # Not a race's game whose first move came after the end.
        ~(modes.where(lambda mode: mode.kind is Kind.RACE) & games.c.progress.is_(None)),
        (games.c.status != Status.OPEN) | abandoned.exists(),
    )
    totals = select(
        func.count(),
        func.count().filter(won),
        func.count().filter(won & games.c.assisted),
        func.count(games.c.deal.distinct()).filter(won),
    ).where(*counted)
    played, wins, assisted, deals_won = (await db.all(totals))[0]
    by_cells = await db.all(
        select(
            games.c.cells,
            func.count().label("wins"),
            func.min(games.c.moves).filter(unassisted).label("moves"),
            # A duration is negative if the clock was set back meanwhile.
            func.min(duration).filter(unassisted, duration >= 0).label("time"),
        )
        .where(*counted, won)
        .group_by(games.c.cells)
        .order_by(games.c.cells.desc())
    )
    casual = select(games.c.status).where(*counted, modes.counted_in(Tally.CASUAL_STREAK))
    endings = [
        row.status for row in await db.all(casual.order_by(games.c.finished_at.desc(), games.c.id.desc()))
    ]
    runs = [len(list(run)) if status == Status.WON else 0 for status, run in groupby(endings)] or [0]
    scores = select(standings.c.leaderboard, standings.c.score).where(
        standings.c.player_id == player_id, standings.c.leaderboard.in_([WINS, RACES, PUZZLES])
    )
    dailies = await history(db, player_id)
    return Record(
        played,
        wins,
        assisted,
        deals_won,
        {row.cells: row.wins for row in by_cells},
        {row.cells: Bests(row.moves, row.time * MILLISECOND) for row in by_cells if row.time is not None},
        runs[0],
        max(runs),
        dailies,
        dailies.streak(now),
        {row.leaderboard: row.score for row in await db.all(scores)},
        await _titles(db, player_id, guild_id),
    )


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
