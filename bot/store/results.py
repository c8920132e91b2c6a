"""Recording the results that a mode has decided, in the transaction of the action that earned them."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import assert_never

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.feat import Feat
from bot.model.game import SavedGame
from bot.model.outcome import (
    Climbed,
    EndOfTry,
    FirstTry,
    HasWon,
    JudgeFeat,
    MendedMiss,
    RecountDailies,
    RecountEvent,
    RecountStreak,
    RecountWins,
    Resignation,
    Result,
    Score,
    SolvedDailyPuzzle,
)
from bot.store import challenge_endings, misses, news
from bot.store.db.connection import Database
from bot.store.db.tables import IS_DAILY, contests, entries, games, players
from bot.store.standings import Standings


class PlacesAreFinal(Exception):
    """The contest has been settled, so it takes no further score."""


async def record(
    db: Database, connection: AsyncConnection, saved: SavedGame, results: Iterable[Result], now: datetime
) -> SavedGame:
    """Returns the game as it is stored afterwards."""
    standings = Standings(db, connection, saved.player_id)
    for result in results:
        match result:
            case HasWon():
                newcomer = update(players).filter_by(id=saved.player_id, has_won=False)
                await connection.execute(newcomer.values(has_won=True))
            case Score():
                await _enter_score(connection, saved.player_id, result)
            case EndOfTry():
                is_in_time = await challenge_endings.end_try(db, connection, saved.player_id, result, now)
                if result.moves and not is_in_time:
                    raise PlacesAreFinal
            case JudgeFeat():
                await _judge_feat(connection, saved.player_id, result)
            case RecountStreak():
                await standings.recount_streak(now)
            case RecountWins():
                await standings.recount_wins()
            case RecountDailies(day):
                await standings.recount_dailies(day, now)
            case RecountEvent(event_id):
                await standings.recount_event(event_id)
            case FirstTry():
                change = await standings.rate_puzzle(result) if result.rated else 0
                over = update(games).filter_by(id=saved.id).values(first_try=False, rating_change=change)
                await connection.execute(over)
                saved = replace(saved, is_first_try=False, rating_change=change)
                if not result.solved:
                    await misses.add_puzzle(connection, saved.player_id, result.puzzle)
            case Climbed(solved):
                await standings.note_climb(solved)
            case Resignation():
                await misses.add_candidate(connection, saved.player_id, saved.id)
            case MendedMiss(puzzle):
                await misses.remove(connection, saved.player_id, puzzle)
            case SolvedDailyPuzzle(day):
                await news.count_solver(db, connection, saved.player_id, day, now)
            case _:
                assert_never(result)
    return saved


async def _enter_score(connection: AsyncConnection, player_id: int, score: Score) -> None:
    # The lock keeps the contest from being settled until this transaction ends.
    settled = select(contests.c.settled).filter_by(id=score.contest_id).with_for_update(read=True)
    if await connection.scalar(settled):
        raise PlacesAreFinal
    await connection.execute(
        update(entries)
        .filter_by(contest_id=score.contest_id, player_id=player_id)
        .values(moves=score.moves, milliseconds=score.milliseconds, points=score.points)
        .values(squares=score.squares, is_news=True)
    )


async def _judge_feat(connection: AsyncConnection, player_id: int, win: JudgeFeat) -> None:
    best_before = await connection.scalar(
        select(func.min(entries.c.moves - contests.c.par))
        .join_from(entries, contests)
        .where(entries.c.player_id == player_id, IS_DAILY, contests.c.id != win.contest_id)
    )
    if feat := Feat.of(win.over_par, best_before):
        theirs = update(entries).filter_by(contest_id=win.contest_id, player_id=player_id)
        await connection.execute(theirs.values(feat=feat))
