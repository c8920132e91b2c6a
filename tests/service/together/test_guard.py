import asyncio
from dataclasses import replace

import pytest

from bot.model.shared import Someone, Streak
from bot.service.together.guard import Guard
from bot.store.shared_games import SharedGames
from engine.deals import Deal
from engine.solver.answers import Ruling
from engine.typed import play_text


@pytest.fixture
async def versions(db, clock):
    """After a sound move, and after a losing one that follows it."""
    shared, found = await SharedGames(db).begin(None, 1, None, "en", Deal(617, 4), Streak(), clock()), []
    for move in ("2a", "3b"):
        found.append(shared := shared.moved(play_text(shared.game, move), Someone(1, "one"), clock()))
    return found


@pytest.mark.parametrize("order", [1, -1])
async def test_only_the_newest_position_is_ruled_on_whichever_is_asked_first(worker, versions, order):
    rulings = await asyncio.gather(*map(Guard(worker).in_the_end, versions[::order]))
    assert rulings[::order] == [None, Ruling(1, 2)]


@pytest.mark.full
async def test_more_channels_than_the_worker_queues_all_get_their_ruling(worker, versions):
    games = [replace(versions[channel % 2], channel_id=channel) for channel in range(300)]
    assert await asyncio.gather(*map(Guard(worker).in_the_end, games)) == [Ruling(1), Ruling(1, 2)] * 150
