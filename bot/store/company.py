"""Who else plays a channel's shared game: what its credits tell, and who moved in the game before."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import bindparam, exists, func, insert, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.company import COMPANY, MOST_LIVES_SPENT, Company
from bot.model.shared import LIVES, Deed, SharedGame, Someone
from bot.store import spent_tries
from bot.store.db.connection import Database
from bot.store.db.prepared import Prepared
from bot.store.db.tables import credits, earlier_movers, players, shared_games
from bot.store.reports.leaderboards import name_in
from bot.store.reports.shared_games import IS_FOR_A_LIFE, IS_FOR_A_MOVE, IS_STRUCK, is_struck

_OF_THE_GAME = credits.c.game_id == bindparam("game")
_THEIRS = credits.c.player_id == bindparam("player")
_THE_MOVE = _OF_THE_GAME & (credits.c.move == bindparam("number"))
_LAST_OF_OTHERS = (
    select(credits.c.at)
    .join(shared_games)
    .where(_OF_THE_GAME, ~_THEIRS, IS_FOR_A_MOVE, ~IS_STRUCK)
    .order_by(credits.c.version.desc())
    .limit(1)
)
_LAST_BEFORE = (
    select(func.max(earlier_movers.c.moved_at))
    .join(shared_games)
    .where(shared_games.c.id == bindparam("game"), earlier_movers.c.player_id != bindparam("player"))
    .where(~is_struck(earlier_movers.c.player_id))
)
_COMPANY = Prepared(
    select(
        exists().where(_OF_THE_GAME, _THEIRS, IS_FOR_A_MOVE).label("has_moved"),
        exists().where(_THE_MOVE, _THEIRS).label("follows_themselves"),
        _LAST_OF_OTHERS.where(credits.c.player_id != bindparam("sitting_out")).label("turn_taken_at"),
        func.coalesce(_LAST_OF_OTHERS.scalar_subquery(), _LAST_BEFORE.scalar_subquery()).label(
            "others_moved_at"
        ),
    )
)
# A game that goes on has lost two lives at most, so one row holds who cost them.
_SPENDERS = Prepared(
    select(
        func.count().label("lives"),
        func.min(credits.c.player_id).label("one"),
        func.max(credits.c.player_id).label("other"),
    ).where(_OF_THE_GAME, IS_FOR_A_LIFE)
)
_FIRST_MOVE_SINCE = Prepared(
    select(func.min(credits.c.move).label("move")).where(
        _OF_THE_GAME, ~_THEIRS, credits.c.at > bindparam("since")
    )
)
_MOVER = Prepared(
    select(credits.c.player_id, name_in(shared_games.c.guild_id, credits.c.player_id).label("name"))
    .join(shared_games)
    .where(_THE_MOVE, ~IS_STRUCK)
)


async def of(db: Database, shared: SharedGame, player_id: int) -> Company:
    spenders = await _spenders(db, shared, player_id)
    sitting_out = next((one for one in spenders if spenders.count(one) >= MOST_LIVES_SPENT), 0)
    asked = {"game": shared.id, "player": player_id, "number": shared.game.moves, "sitting_out": sitting_out}
    row = await db.run(_COMPANY, asked)
    assert row
    return Company(spenders.count(player_id), *row)


async def _spenders(db: Database, shared: SharedGame, player_id: int) -> list[int]:
    """Who has cost each life that is gone. Only this player is recognised across a deletion."""
    if shared.lives == LIVES:
        return []
    row = await db.run(_SPENDERS, {"game": shared.id})
    assert row
    spenders = [row.one, row.other][: row.lives]
    if nobodys := LIVES - shared.lives - row.lives:
        spenders += [player_id] * min(await spent_tries.lives(db.run, player_id, shared.id), nobodys)
    return spenders


async def first_move_since(db: Database, shared: SharedGame, since: datetime, besides: int) -> int | None:
    """The number of the first move after that time, among those of other players that stand."""
    row = await db.run(_FIRST_MOVE_SINCE, {"game": shared.id, "player": besides, "since": since})
    return row.move if row else None


async def mover(db: Database, shared: SharedGame, number: int) -> Someone | None:
    """Who made that move of the line that stands."""
    row = await db.run(_MOVER, {"game": shared.id, "number": number})
    return Someone(*row) if row else None


async def to_carry_over(connection: AsyncConnection, channel_id: int, now: datetime) -> dict[int, datetime]:
    """When each player last moved in the channel's game, if that still makes them company.

    A game with no move or for practice passes its own earlier movers on, since it can be had for the asking.
    """
    here = shared_games.c.channel_id == channel_id
    is_passed_over = shared_games.c.is_practice | (shared_games.c.latest == Deed.DEALT)
    moves = union_all(
        select(credits.c.player_id, credits.c.at).join(shared_games).where(here, IS_FOR_A_MOVE),
        select(*earlier_movers.c["player_id", "moved_at"]).join(shared_games).where(here, is_passed_over),
    ).subquery()
    recent = select(moves.c.player_id, func.max(moves.c.at)).where(moves.c.at > now - COMPANY)
    latest = {row[0]: row[1] for row in await connection.execute(recent.group_by(moves.c.player_id))}
    # Their rows are held before the game's, and one who has just deleted their data is left out.
    stored = select(players.c.id).where(players.c.id.in_(select(moves.c.player_id))).order_by(players.c.id)
    held = await connection.scalars(stored.with_for_update(read=True, key_share=True))
    return {player_id: latest[player_id] for player_id in held if player_id in latest}


async def carry_over(connection: AsyncConnection, game_id: int, movers: Mapping[int, datetime]) -> None:
    if movers:
        rows = [{"game_id": game_id, "player_id": one, "moved_at": at} for one, at in movers.items()]
        await connection.execute(insert(earlier_movers), rows)
