"""Where one of a player's games touches another."""

import pytest
from sqlalchemy import text

from bot.model.modes.casual import OFFER_LIFE
from bot.model.state import Status
from bot.store.games import Games
from tests.support.reading import read_text


async def test_an_offer_is_forgotten_after_its_time_unless_it_was_accepted(app, asker, clock):
    left, accepted = [await app.exchange.offer(asker(), read_text("#1 3a")) for _ in range(2)]
    await app.playing.resume(asker(), accepted)
    await app.playing.deal_at_random(asker(), 4, None, None)
    clock.advance(days=7)
    await app.exchange.forget_old_offers(clock())
    assert (await Games(app.db).by_id(left)).status is Status.OFFERED
    await app.exchange.forget_old_offers(clock() + OFFER_LIFE)
    assert await Games(app.db).by_id(left) is None
    assert (await Games(app.db).by_id(accepted)).status is Status.SET_ASIDE


@pytest.mark.parametrize("exercise", ["puzzle", "learn"])
async def test_a_damaged_exercise_makes_way_for_the_next(app, db, asker, exercise):
    begin = app.exercises.learn if exercise == "learn" else app.puzzles.of_kind
    await begin(asker())
    await db.write(text("UPDATE games SET log = 'nonsense', version = 1"))
    fresh = (await begin(asker())).saved
    assert [one.id for one in await Games(app.db).in_progress(1, asker().now)] == [fresh.id]
