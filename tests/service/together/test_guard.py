import asyncio
from dataclasses import replace

import pytest

from bot.model.level import ChannelRecord
from bot.model.shared import Place, Someone
from bot.service.capacity import jobs
from bot.service.together import guard
from bot.service.together.guard import Guard
from bot.store.shared_games import SharedGames
from engine.deals import Deal
from engine.solver.answers import Ruling
from engine.typed import play_text


@pytest.fixture
async def versions(db, clock):
    """After a sound move, and after a losing one that follows it."""
    found, shared = (
        [],
        await SharedGames(db).begin(Place(None, 1, None, "en"), Deal(617, 4), ChannelRecord(), None, clock()),
    )
    for move in ("2a", "3b"):
        found.append(shared := shared.moved(play_text(shared.game, move), Someone(1, "one"), clock()))
    return found


@pytest.mark.parametrize("order", [1, -1])
async def test_only_the_newest_position_is_ruled_on_whichever_is_asked_first(worker, versions, order):
    rulings = await asyncio.gather(*map(Guard(worker).ruling, versions[::order]))
    assert rulings[::order] == [None, Ruling(1, 2)]


@pytest.mark.full
async def test_more_channels_than_the_worker_queues_all_get_their_ruling(worker, versions):
    games = [replace(versions[channel % 2], channel_id=channel) for channel in range(300)]
    assert await asyncio.gather(*map(Guard(worker).ruling, games)) == [Ruling(1), Ruling(1, 2)] * 150


async def test_channels_take_turns_at_their_buttons_and_a_ruling_passes_them_all(
    worker, versions, monkeypatch
):
    monkeypatch.setattr(guard, "_SLICE_SECONDS", 0)  # one question a job, as if each were slow
    sound, lost = versions
    watching, asked, run, rulings = Guard(worker), [], worker.run, []

    async def noting(urgency, player_id, job, questions, seconds):
        asked.append((job, questions[0][0]))
        if len(asked) == 2:
            rulings.append(asyncio.create_task(watching.ruling(replace(lost, channel_id=3))))
        return await run(urgency, player_id, job, questions, seconds)

    monkeypatch.setattr(worker, "run", noting)
    dangers = await asyncio.gather(watching.danger(sound), watching.danger(replace(lost, channel_id=2)))
    assert [(one.losing, one.buttons) for one in dangers] == [(1, 8), (8, 8)] and await rulings[0] == (1, 2)
    first, second = ((jobs.look_ahead, one.game.board) for one in versions)
    assert asked[:5] == [first, second, (jobs.guard, lost.game.board), first, second]
