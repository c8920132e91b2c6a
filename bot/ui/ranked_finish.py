"""What a ranked win came to, for its own board and for sharing."""

from bot import days
from bot.store import races, stats
from bot.store.leaderboards import Leaderboard
from bot.store.results import points
from bot.store.saved import Challenge, SavedGame
from bot.ui import words
from bot.ui.request import Request


async def summary(request: Request, saved: SavedGame, challenge: Challenge) -> str:
    """Nothing in it tells the deal or a move."""
    if not saved.won_in_time:
        return f"This {saved.kind} had closed, so the win is not ranked."
    moves = saved.game.moves
    against_par = f"**{words.count(moves, 'move')}**, {words.against_par(moves, challenge.par)}"
    if challenge.day is None:
        winners = [racer.player_id for racer in (await races.by_id(request.db, challenge.id)).racers]
        return f"{against_par} · **{words.place(1 + winners.index(saved.player_id))}** in the race"
    parts = [f"{words.count(points(moves, challenge.par), 'point')}"]
    board = Leaderboard(request.db, "today", challenge.day, request.guild_id)
    if line := await board.line_of(saved.player_id):
        parts.append(
            f"{words.place(line.rank)} of {await board.size():,} {'here' if request.guild_id else 'overall'}"
        )
    if streak := (await stats.streak(request.db, saved.player_id, challenge.day)).current:
        parts.append(f"🔥 {streak}-day streak")
    return f"{against_par}\n{' · '.join(parts)}"


async def shared(request: Request, saved: SavedGame, challenge: Challenge) -> str:
    """The green squares are the share of the moves that par needed."""
    green = min(round(10 * challenge.par / saved.game.moves), 10)
    return "\n".join(
        [
            f"**FreeCell daily · {days.in_words(challenge.day or request.now.date())}**",
            f"{words.mention(saved.player_id)} won in {words.clock(saved.duration)}",
            "🟩" * green + "⬜" * (10 - green),
            await summary(request, saved, challenge),
        ]
    )
