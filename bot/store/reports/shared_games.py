"""Who has played how much of a shared game."""

from typing import NamedTuple

from sqlalchemy import exists, func, or_, select

from bot.model.shared import Deed
from bot.store.db.tables import credits, members, shared_games
from bot.store.reports.leaderboards import name_in
from bot.store.reports.reader import Reader

# For a query that has a credit and its game.
IS_STRUCK = (
    exists()
    .where(members.c.guild_id == shared_games.c.guild_id, members.c.player_id == credits.c.player_id)
    .where(members.c.struck)
    .correlate_except(members)
)
# Whether a credit is for a move, also one that was taken back.
IS_FOR_A_MOVE = or_(*(credits.c.deed == deed for deed in (Deed.MOVED, Deed.LOST_A_LIFE, Deed.WON)))


class Contribution(NamedTuple):
    player_id: int
    name: str | None
    moves: int  # of the line that stands; none, if all of theirs were taken back


async def contributions(db: Reader, game_id: int, guild_id: int | None) -> list[Contribution]:
    """Everyone who has moved. The most moves come first."""
    moves = func.count(credits.c.move)
    rows = await db.all(
        select(credits.c.player_id, name_in(guild_id or 0, credits.c.player_id), moves)
        .join(shared_games)
        .where(credits.c.game_id == game_id, IS_FOR_A_MOVE, ~IS_STRUCK)
        .group_by(credits.c.player_id)
        .order_by(moves.desc(), func.min(credits.c.version))
    )
    return [Contribution(*row) for row in rows]
