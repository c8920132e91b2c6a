"""What others have done on a deal or in a ranked game."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from bot.model.game import SavedGame
from bot.model.modes.mode import Tally
from bot.store import modes
from bot.store.db.tables import IS_DAILY, IS_WON, challenges, contests, events, games, members, races
from bot.store.reports.leaderboards import name_in
from bot.store.reports.reader import Reader
from engine import log
from engine.deals import Deal


class Best(NamedTuple):
    moves: int
    player_id: int
    name: str | None
    game_id: int


class Timing(NamedTuple):
    game_id: int
    milliseconds: list[int]  # from the start to each move


async def best_on(
    db: Reader,
    deal: Deal,
    *,
    player_id: int | None = None,
    guild_id: int | None = None,
    before: SavedGame | None = None,
) -> Best | None:
    """The shortest win without help, of a player or in a server. Whoever got there first holds it.

    With `before`, it is the record as that game's win found it.
    """
    wins = select(
        games.c.moves, games.c.player_id, name_in(guild_id or 0, games.c.player_id), games.c.id
    ).where(
        IS_WON,
        games.c.deal == deal.number,
        games.c.cells == deal.cells,
        modes.counted_in(Tally.DEAL_RECORDS),
        ~games.c.assisted,
        ~games.c.unranked,
    )
    here = (
        select(members)
        .filter_by(guild_id=guild_id, struck=False)
        .where(members.c.player_id == games.c.player_id)
    )
    theirs = wins.where(here.exists() if guild_id else games.c.player_id == player_id)
    if before:
        theirs = theirs.where(games.c.id != before.id, games.c.finished_at <= before.finished_at)
    row = await db.first(theirs.order_by(games.c.moves, games.c.finished_at, games.c.id).limit(1))
    return Best(*row) if row else None


async def timing(db: Reader, guild_id: int, player_id: int, day: date | None) -> Timing | None:
    """The timing of a member's daily of that date, or else of their latest game that this server ranks."""
    ours = (
        IS_DAILY
        | contests.c.id.in_(select(races.c.id).filter_by(guild_id=guild_id))
        | contests.c.event_id.in_(select(events.c.id).filter_by(guild_id=guild_id))
        # Until a challenge is settled, its timing would tell a manager who is in it the moves to beat.
        | (contests.c.settled & contests.c.id.in_(select(challenges.c.id).filter_by(guild_id=guild_id)))
    )
    row = await db.first(
        select(games.c.id, games.c.log)
        .join_from(games, contests, contests.c.id == games.c.contest_id)
        .where(games.c.player_id == player_id, games.c.played, contests.c.day == day if day else ours)
        .where(select(members).filter_by(guild_id=guild_id, player_id=player_id).exists())
        .order_by(games.c.id.desc())
        .limit(1)
    )
    return Timing(row.id, log.times_of_moves(row.log)) if row else None
