"""Reading the leaderboards. A global one walks an index in order, and a server's looks up its members."""

from datetime import date, datetime
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import Column, ColumnElement, FromClause, Select, exists, func, null, select, tuple_

from bot.model import days
from bot.model.days import DAY
from bot.model.period import Unit
from bot.model.standings import CLIMBS, PUZZLES, STREAKS, event_key, month_key, week_key
from bot.store.db.tables import IS_WON, contests, entries, games, members, players, standings, titles
from bot.store.reports.reader import Reader

LeaderboardName: TypeAlias = Literal[
    "today", "fastest", "week", "month", "streaks", "wins", "races", "puzzles", "event"
]
DATED: dict[LeaderboardName, Unit] = {"today": "day", "fastest": "day", "week": "week", "month": "month"}
PAGE = 10
_NONE = -(2**31)  # no score is this


class Line(NamedTuple):
    rank: int
    player_id: int
    name: str | None
    score: int  # what the order goes by: moves, milliseconds, points, days, wins or rating
    tiebreak: int  # for one day, the time beside the moves or the reverse; else a `Standing`'s
    squares: str | None = None  # only for one day
    best_climb: int | None = None  # only beside a puzzle rating


class Leaders(NamedTuple):
    lines: list[Line]
    more: int  # who tie with the last of those


class Leaderboard:
    """One leaderboard, for a server or, without one, for everybody who is neither hiding nor banned."""

    def __init__(
        self,
        db: Reader,
        name: LeaderboardName,
        key: list[Column[int]],
        which: ColumnElement[bool],
        guild_id: int | None,
    ) -> None:
        """`key` is the score, its tiebreak and the player; `which` picks the leaderboard's rows."""
        self._db, self._name, self._key, self._which, self._player_id = db, name, key, which, key[-1]
        player_id = self._player_id
        self._source: FromClause = player_id.table
        self._shown_name: ColumnElement[Any] = (
            select(players.c.name).where(players.c.id == player_id).scalar_subquery()
        )
        if guild_id is None:
            hiding = exists().where(players.c.id == player_id, players.c.hidden | players.c.banned)
            self._filters = [which, ~hiding, key[0].is_not(None)]
        else:
            # SQLite can't reorder this outer join, so it begins with the server's members, not all players.
            self._source = members.outerjoin(self._source, which & (player_id == members.c.player_id))
            self._filters = [
                members.c.guild_id == guild_id,
                ~members.c.struck,
                func.coalesce(key[0], _NONE) != _NONE,
            ]
            self._shown_name = func.coalesce(members.c.name, self._shown_name)

    @classmethod
    def of_day(cls, db: Reader, name: LeaderboardName, day: date, guild_id: int | None) -> "Leaderboard":
        """`name` is one of DATED."""
        if name in ("week", "month"):
            return cls._of_standings(
                db,
                name,
                standings.c.leaderboard == (week_key if name == "week" else month_key)(day),
                guild_id,
            )
        measures = [entries.c.moves, entries.c.milliseconds]
        key: list[Column[int]] = [*(measures if name == "today" else reversed(measures)), entries.c.player_id]
        return cls(db, name, key, entries.c.contest_id == _daily_id(day), guild_id)

    @classmethod
    def running(cls, db: Reader, name: LeaderboardName, now: datetime, guild_id: int | None) -> "Leaderboard":
        """Streaks, wins or ratings."""
        which = standings.c.leaderboard == name
        if name == STREAKS:
            which &= standings.c.last_day >= days.first_open(now) - DAY
        return cls._of_standings(db, name, which, guild_id)

    @classmethod
    def of_event(cls, db: Reader, event_id: int, guild_id: int) -> "Leaderboard":
        return cls._of_standings(db, "event", standings.c.leaderboard == event_key(event_id), guild_id)

    @classmethod
    def of_champions(cls, db: Reader, name: LeaderboardName, key: str, guild_id: int) -> "Leaderboard":
        """Only those who were awarded the title of that week, month or event."""
        holds_it = exists().where(
            titles.c.player_id == standings.c.player_id,
            titles.c.guild_id == guild_id,
            titles.c.leaderboard == key,
        )
        return cls._of_standings(db, name, (standings.c.leaderboard == key) & holds_it, guild_id)

    @classmethod
    def _of_standings(
        cls, db: Reader, name: LeaderboardName, which: ColumnElement[bool], guild_id: int | None
    ) -> "Leaderboard":
        return cls(
            db, name, [standings.c.score, standings.c.tiebreak, standings.c.player_id], which, guild_id
        )

    async def top(self, count: int, skip: int = 0) -> list[Line]:
        """Results that read the same share a place."""
        order = [
            column.asc() if self._name in ("today", "fastest") else column.desc() for column in self._key
        ]
        lines: list[Line] = []
        for place, row in enumerate(
            await self._db.all(self._lines().order_by(*order).limit(count).offset(skip)), skip + 1
        ):
            line = Line(place, *row)
            if lines and self._as_shown(line) == self._as_shown(lines[-1]):
                line = line._replace(rank=lines[-1].rank)
            lines.append(line if lines or not skip else await self._ranked(line))
        return lines

    async def leaders(self, places: int = 1, most: int = 5) -> Leaders:
        """The lines in the first `places`, of which there must be no more than `most`."""
        lines = [line for line in await self.top(most + 1) if line.rank <= places]
        if len(lines) <= most:
            return Leaders(lines, 0)
        return Leaders(lines[:most], lines[-1].rank - 1 + await self.size(*self._tied_with(lines[-1])) - most)

    async def line_of(self, player_id: int) -> Line | None:
        row = await self._db.first(self._lines().where(self._player_id == player_id))
        return await self._ranked(Line(0, *row)) if row else None

    async def size(self, *among: ColumnElement[bool]) -> int:
        counted: int = await self._db.value(
            select(func.count()).select_from(self._source).where(*self._filters, *among)
        )
        return counted

    async def has_hidden_lines(self) -> bool:
        hiding = exists().where(players.c.id == self._player_id, players.c.hidden)
        hidden = select(self._player_id).where(self._which, self._key[0].is_not(None), hiding)
        return bool(await self._db.first(hidden.limit(1)))

    def _as_shown(self, line: Line) -> tuple[int, ...]:
        """Times are shown in whole seconds, and other tiebreaks not at all."""
        if self._name == "today":
            return line.score, line.tiebreak - line.tiebreak % 1000
        return (line.score - line.score % 1000,) if self._name == "fastest" else (line.score,)

    def _tied_with(self, line: Line) -> list[ColumnElement[bool]]:
        shown = self._as_shown(line)
        second = 999 * (self._name in ("today", "fastest"))  # the time comes last
        *exact, (column, value) = zip(self._key, shown, strict=False)
        return [*(one == own for one, own in exact), column.between(value, value + second)]

    async def _ranked(self, line: Line) -> Line:
        shown = self._as_shown(line)
        key = self._key[: len(shown)]
        theirs, own = tuple_(*key), tuple_(*shown, types=[column.type for column in key])
        return line._replace(
            rank=1 + await self.size(theirs < own if self._name in ("today", "fastest") else theirs > own)
        )

    def _lines(self) -> Select[*tuple[Any, ...]]:
        beside: list[ColumnElement[Any]] = [entries.c.squares] if self._name in ("today", "fastest") else []
        if self._name == PUZZLES:
            climbs = standings.alias()
            best = select(climbs.c.score).where(
                climbs.c.player_id == self._player_id, climbs.c.leaderboard == CLIMBS
            )
            beside = [null(), best.scalar_subquery()]
        return (
            select(self._player_id, self._shown_name, *self._key[:2], *beside)
            .select_from(self._source)
            .where(*self._filters)
        )


def name_in(guild_id: int | ColumnElement[int], player_id: ColumnElement[int]) -> Any:
    """The name that the server shows, or else the player's own."""
    member, player = members.alias(), players.alias()
    there = select(member.c.name).where(member.c.guild_id == guild_id, member.c.player_id == player_id)
    anywhere = select(player.c.name).where(player.c.id == player_id)
    return func.coalesce(
        there.correlate_except(member).scalar_subquery(), anywhere.correlate_except(player).scalar_subquery()
    )


async def puzzle_solvers(db: Reader, guild_id: int, day: date) -> int:
    """How many of the server's players have solved that date's puzzle without being shown how."""
    solved = exists().where(
        games.c.puzzle_day == day, games.c.player_id == members.c.player_id, IS_WON, ~games.c.assisted
    )
    counted: int = await db.value(
        select(func.count()).where(members.c.guild_id == guild_id, ~members.c.struck, solved)
    )
    return counted


async def event_entrants(db: Reader, event_id: int, guild_id: int) -> int:
    """How many of the server's players have begun one of its deals."""
    entered = select(entries.c.player_id).join_from(contests, entries).where(contests.c.event_id == event_id)
    counted: int = await db.value(
        select(func.count()).where(
            members.c.guild_id == guild_id, ~members.c.struck, members.c.player_id.in_(entered)
        )
    )
    return counted


async def days_finished(db: Reader, guild_id: int, first: date, last: date) -> set[date]:
    """The dates whose daily someone in the server has finished, with or without hints."""
    someone_has = exists().where(
        members.c.guild_id == guild_id,
        ~members.c.struck,
        exists()
        .where(entries.c.contest_id == contests.c.id, entries.c.player_id == members.c.player_id)
        .where(entries.c.points.is_not(None))
        .correlate(contests, members),
    )
    dated = select(contests.c.day).where(contests.c.day.between(first, last))
    return {row.day for row in await db.all(dated.where(someone_has))}


def _daily_id(day: date) -> Any:
    return select(contests.c.id).where(contests.c.day == day).scalar_subquery()
