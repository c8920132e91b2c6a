"""A server's results of a daily, written straight to the store, since a crowd takes long to play."""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from bot.model.feat import Feat
from bot.model.modes.daily import POINTS_WITH_HINTS, DailyMode
from bot.model.outcome import Outcome
from bot.store import dailies, saving
from bot.store.db.tables import entries, games, members, players
from bot.store.standings import Standings
from engine.deals import MILLION
from engine.game import Game
from engine.squares import CLEAN

HINTS, GAVE_UP = "hints", "gave up"


class Try(NamedTuple):
    player_id: int
    name: str
    result: int | str  # a win's moves, HINTS or GAVE_UP
    squares: str | None = CLEAN
    feat: str | None = None
    hour: int = 12  # in UTC, from the start of the daily's date


async def enter(db, guild_id, day, tries):
    """Later ones in the list take longer."""
    daily = await dailies.add(db, day, MILLION + 1, 38)
    mode, game = DailyMode(daily, day), Game.begin(daily.deal.start)
    async with db.transaction() as connection:
        for place, (player_id, name, result, squares, feat, hour) in enumerate(tries):
            took = timedelta(seconds=197 + 43 * place)
            ended = datetime.combine(day, time(), UTC) + timedelta(hours=hour, seconds=place)
            await connection.execute(db.upsert(players, id=player_id, name=name))
            await connection.execute(db.upsert(members, guild_id=guild_id, player_id=player_id, name=name))
            row = saving.new_row(player_id, mode, game, Outcome.of_opening(game, ended), ended - took)
            row |= {"status": "resigned" if result == GAVE_UP else "won", "finished_at": ended}
            game_id = await connection.scalar(games.insert().values(row).returning(games.c.id))
            entry = {"contest_id": daily.id, "player_id": player_id, "game_id": game_id, "is_news": True}
            if result == HINTS:
                entry |= {"points": POINTS_WITH_HINTS, "squares": squares}
            elif result != GAVE_UP:
                entry |= {"moves": result, "milliseconds": took.seconds * 1000, "points": mode.points(result)}
                entry |= {"squares": squares, "feat": feat}
            await connection.execute(entries.insert().values(entry))
            if result != GAVE_UP:
                await Standings(db, connection, player_id).recount_dailies(day, ended)


async def a_dozen(db, guild_id, day):
    """What a server of twelve has played by the morning of that date."""
    results = [
        (41, CLEAN),
        (43, "🟩🟩🟩🟨🟩🟩🟩🟩🟩🟩"),
        (46, "🟩🟨🟨🟩🟩🟩🟨🟩🟩🟩"),
        *((moves, "🟨" * 10) for moves in (49, 52, 58)),
        (71, "🟨" * 10, Feat.FIRST_WIN),
        (74, "🟨" * 10),
        *[(HINTS, "🟦" * 10)] * 2,
        *[(GAVE_UP,)] * 2,
    ]
    numbers = (3, 8, 5, 12, 4, 9, 7, 11, 6, 10, 13, 14)
    tries = [Try(n, f"Player {n}", *result) for n, result in zip(numbers, results, strict=True)]
    for before in range(5, 1, -1):
        await enter(db, guild_id, day - timedelta(before), tries[:1])
    await enter(db, guild_id, day - timedelta(1), tries)
    await enter(db, guild_id, day, [one._replace(hour=0) for one in (tries[1], tries[3], tries[-1])])
