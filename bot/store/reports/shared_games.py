"""Who has played how much of a shared game, and who gave it up."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, or_, select

from bot.model.shared import COSTS, MOVES, Deed, SharedGame, Someone
from bot.store.db.tables import credits, members, shared_games
from bot.store.reports.leaderboards import name_in
from bot.store.reports.reader import Query, Reader


def is_struck(player_id: ColumnElement[int]) -> ColumnElement[bool]:
    """For a query that has that player and a shared game."""
    return (
        exists()
        .where(members.c.guild_id == shared_games.c.guild_id, members.c.player_id == player_id)
        .where(members.c.struck)
        .correlate_except(members)
    )


IS_STRUCK = is_struck(credits.c.player_id)
# Whether a credit is for a move, also one that was taken back.
IS_FOR_A_MOVE = or_(*(credits.c.deed == deed for deed in (*MOVES, Deed.LOST_A_LIFE, Deed.LOST)))
IS_FOR_A_LIFE = or_(*(credits.c.deed == deed for deed in COSTS))


class Contribution(NamedTuple):
    player_id: int
    name: str | None
    moves: int  # of the line that stands; none, if all of theirs were taken back
    saves: int  # among those


async def contributions(db: Reader, shared: SharedGame) -> list[Contribution]:
    """Everyone who has moved. The most saves come first, and then the most moves."""
    moves = func.count(credits.c.move)
    saves = moves.filter(credits.c.deed == Deed.SAVED)
    rows = await db.all(
        _credited(shared)
        .add_columns(moves, saves)
        .where(IS_FOR_A_MOVE)
        .group_by(credits.c.player_id)
        .order_by(saves.desc(), moves.desc(), func.min(credits.c.version))
    )
    return [Contribution(*row) for row in rows]


async def quitters(db: Reader, given_up: SharedGame) -> list[Someone]:
    """Whoever asked to give up, and whoever then agreed."""
    rows = await db.all(
        _credited(given_up)
        .where(credits.c.version >= given_up.version - 1)
        .where(credits.c.deed.in_([Deed.ASKED_TO_GIVE_UP, Deed.GAVE_UP]))
        .order_by(credits.c.version)
    )
    return list(dict.fromkeys(Someone(*row) for row in rows))


def _credited(shared: SharedGame) -> Query:
    return (
        select(credits.c.player_id, name_in(shared.guild_id or 0, credits.c.player_id))
        .join(shared_games)
        .where(credits.c.game_id == shared.id, ~IS_STRUCK)
    )
