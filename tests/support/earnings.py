"""What a player's games have earned, counted without the standings that the bot keeps."""

from sqlalchemy import select

from bot.model.streak import History
from bot.store.db.tables import contests, entries, games, outages

FIRST_RATING = 1000


async def earned_by(db, player_id, now):
    """The score on each running leaderboard, or 0 for a player who is not on it."""
    theirs = await db.all(
        select(games, contests.c.day, contests.c.closes_at, contests.c.settled)
        .outerjoin(contests, contests.c.id == games.c.contest_id)
        .where(games.c.player_id == player_id)
    )
    wins = [game for game in theirs if game.status == "won" and not game.unranked]
    wins = [win for win in wins if win.kind != "challenge" or win.settled]
    raced = await db.all(select(entries).filter_by(player_id=player_id).where(entries.c.place.is_not(None)))
    off = {row.day for row in await db.all(select(outages))}
    ended = {game.day for game in theirs if game.day and game.status != "open"}
    hinted = [game for game in theirs if game.day and game.status == "won" and "hint" in game.log]
    finished = {game.day for game in (*wins, *hinted) if game.day and game.finished_at <= game.closes_at}
    climbed = [0 for game in theirs if (game.origin, game.status) == ("climb", "won")]
    return {
        "streaks": History(sorted(finished), ended - finished, off).streak(now).current,
        "wins": sum(win.origin == "bot" and not win.assisted for win in wins),
        "races": _rating([entry.rating_change for entry in raced if entry.rating_change is not None]),
        "puzzles": _rating([game.rating_change for game in theirs if game.rating_change] + climbed),
    }


def _rating(changes):
    return FIRST_RATING + sum(changes) if changes else 0
