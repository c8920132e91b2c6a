"""Keeping players' lines on the leaderboards up to date.

Wins, streaks and points are counted afresh from games and entries, never added to, so they cannot drift.
"""

from collections.abc import Sequence
from datetime import date, datetime

from sqlalchemy import exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import days
from bot.model.modes.mode import Kind, Tally
from bot.model.outcome import FirstTry
from bot.model.puzzle_rating import PuzzleRecord
from bot.model.standings import CLIMBS, PUZZLES, Standing, event_key, week_and_month
from bot.model.state import Status
from bot.model.streak import DailyTry, History
from bot.store import modes
from bot.store.db.connection import Database, retried
from bot.store.db.tables import contests, entries, games, outages, players, standings
from bot.store.reports.stats import daily_tries


class Standings:
    """One player's, within a transaction that holds that player."""

    def __init__(self, db: Database, connection: AsyncConnection, player_id: int) -> None:
        self._db, self._connection, self._player_id = db, connection, player_id

    async def write(self, standing: Standing) -> None:
        await self._connection.execute(
            self._db.upsert(standings, player_id=self._player_id, **standing._asdict())
        )

    async def recount_wins(self) -> None:
        """A win in a challenge is a secret until that is settled."""
        is_settled = exists().where(contests.c.id == games.c.contest_id, contests.c.settled)
        found = await self._connection.execute(
            select(func.count(), func.max(games.c.finished_at))
            .where(games.c.player_id == self._player_id, games.c.status == Status.WON)
            .where(modes.counted_in(Tally.WINS), ~games.c.assisted, ~games.c.unranked)
            .where((games.c.kind != Kind.CHALLENGE) | is_settled)
        )
        wins, latest = found.one()
        if wins:
            await self.write(Standing.for_wins(wins, latest))

    async def recount_dailies(self, day: date, now: datetime) -> None:
        """The streak, and the week and the month that hold `day`."""
        tries = await self._daily_tries()
        await self._write_streak(tries, now)
        for standing in week_and_month(tries, day):
            await self.write(standing)

    async def recount_streak(self, now: datetime) -> None:
        await self._write_streak(await self._daily_tries(), now)

    async def recount_event(self, event_id: int) -> None:
        found = await self._connection.execute(
            select(func.sum(entries.c.points), func.sum(entries.c.milliseconds))
            .join_from(contests, entries)
            .where(contests.c.event_id == event_id, entries.c.player_id == self._player_id)
        )
        points, milliseconds = map(int, found.one())
        await self.write(Standing.for_points(event_key(event_id), points, milliseconds))

    async def rate_puzzle(self, tried: FirstTry) -> int:
        """Returns the change of rating."""
        before = PuzzleRecord(*await self._stored(PUZZLES))
        after = before.after(tried.puzzle, tried.solved)
        await self.write(Standing.for_puzzles(*after))
        return after.rating - before.rating

    async def note_climb(self, solved: int) -> None:
        """A first climb puts the player on the leaderboard of puzzles, with a newcomer's rating."""
        best, *_ = await self._stored(CLIMBS) or (0,)
        if solved > best:
            await self.write(Standing(CLIMBS, solved))
            await self.write(Standing.for_puzzles(*PuzzleRecord(*await self._stored(PUZZLES))))

    async def _stored(self, leaderboard: str) -> tuple[int, ...]:
        """The score and its tiebreak, or nothing."""
        stored = select(standings.c.score, standings.c.tiebreak)
        found = await self._connection.execute(
            stored.filter_by(player_id=self._player_id, leaderboard=leaderboard)
        )
        return tuple(found.first() or ())

    async def _daily_tries(self) -> list[DailyTry]:
        return [DailyTry(*row) for row in await self._connection.execute(daily_tries(self._player_id))]

    async def _write_streak(self, tries: Sequence[DailyTry], now: datetime) -> None:
        streak = History.of(tries, set(await self._connection.scalars(select(outages.c.day)))).streak(now)
        if streak.longest:
            await self.write(Standing.for_streak(streak))
        recount_at = days.closing(streak.pending) if streak.pending else None
        await self._connection.execute(
            update(players).filter_by(id=self._player_id).values(recount_at=recount_at)
        )


@retried
async def recount_streaks(db: Database, now: datetime) -> None:
    """Recount the streaks that were waiting on a daily which has now closed, or that met an outage."""
    for row in await db.all(select(players.c.id).where(players.c.recount_at <= now)):
        async with db.transaction() as connection:
            await connection.execute(select(players.c.id).filter_by(id=row.id).with_for_update())
            await Standings(db, connection, row.id).recount_streak(now)
