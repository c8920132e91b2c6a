"""A player's one ranked try at a contest."""

from datetime import datetime
from functools import lru_cache

from sqlalchemy import bindparam, exists, select

from bot.errors import Refusal
from bot.model.contest import Contest
from bot.model.modes.ranked import RankedMode
from bot.model.outcome import Outcome
from bot.model.player import Asker
from bot.model.state import Status
from bot.store import saving, servers, spent_tries
from bot.store.db import tables
from bot.store.db.connection import Database, retried
from bot.store.db.prepared import Prepared, upsert
from bot.store.db.tables import contests, entries
from engine.deals import Deal
from engine.game import Game
from engine.phrase import say

_CHOOSE = upsert(tables.players, "id", "current_game_id", "seat", update=["current_game_id", "seat"])
_ENTRY = Prepared(
    select(entries.c.game_id).filter_by(contest_id=bindparam("contest_id"), player_id=bindparam("player_id"))
)
_ENTER = upsert(entries, "contest_id", "player_id", "game_id", "is_news", update=["game_id", "is_news"])


class TrySpent(Refusal):
    message = say("You had your one try at this deal before you deleted your data.")


async def game_id(db: Database, contest: Contest, player_id: int) -> int | None:
    entry = await db.run(_ENTRY, {"contest_id": contest.id, "player_id": player_id})
    return entry.game_id if entry else None


@retried
async def enter(db: Database, mode: RankedMode, asker: Asker, now: datetime) -> tuple[int, Game | None]:
    """Make the player's one game in a contest current. Returns its id, and the game if it begins now.

    It enrols them too, so that no write that could wait or fail stands between a clock and its board.
    """
    player_id = asker.id
    key, begun = {"contest_id": mode.contest.id, "player_id": player_id}, None
    async with db.prepared_transaction() as run:
        await servers.enrol(run, asker)  # which makes and locks their row
        if (entry := await run(_ENTRY, key)) and entry.game_id:
            game_id = entry.game_id
        elif await spent_tries.is_spent(run, player_id, mode.try_name):
            raise TrySpent
        else:
            begun = _dealt(mode.contest.deal)
            row = saving.new_row(player_id, mode, begun, Outcome.of_opening(begun, now), now)
            added = await run(saving.ADD, row)
            assert added
            game_id = added.id
        # An entry may exist: a racer's since the lobby, or one that this server's post has yet to show.
        await run(_ENTER, key | {"game_id": game_id, "is_news": True})
        await run(_CHOOSE, {"id": player_id, "current_game_id": game_id, "seat": None})
    return game_id, begun


@lru_cache(16)
def _dealt(deal: Deal) -> Game:
    return Game.begin(deal.start)


async def is_competing(db: Database, player_id: int, now: datetime) -> bool:
    """Whether the player is in the middle of a ranked game."""
    ranked = tables.games.c
    under_way = exists().where(
        contests.c.closes_at > now,
        entries.c.contest_id == contests.c.id,
        entries.c.player_id == player_id,
        ranked.id == entries.c.game_id,
        ranked.status == Status.OPEN,
    )
    return bool(await db.value(select(under_way)))
