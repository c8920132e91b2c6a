import asyncio
import random
from datetime import date

import pytest

from bot.service.app import App
from bot.service.play.dealer import DAILY_EASE, Dealer
from bot.store import dailies
from engine.deals import MILLION, deal
from engine.solver.rating import ease
from engine.solver.solve import solve


async def test_dailies_are_drawn_by_chance_to_suit_the_weekday(db, worker):
    monday, sunday = date(2032, 1, 5), date(2032, 1, 11)
    for day in (monday, sunday):
        made = await App(db, chance=random.Random(day.day), worker=worker).dealer.daily(day)
        assert made.deal.number > MILLION and made.par > 15
        assert ease(made.deal.start) in DAILY_EASE[day.weekday()]
    assert await dailies.add(db, sunday, 5, 5) == made


async def test_nothing_but_the_systems_randomness_picks_a_daily(db, worker, monkeypatch):
    drawn = []

    def system_bits(_, bits):
        drawn.append(seeded.getrandbits(bits))
        return drawn[-1]

    seeded = random.Random(1)
    monkeypatch.setattr(random.SystemRandom, "getrandbits", system_bits)
    daily = await App(db, worker=worker).dealer.daily(date(2032, 1, 5))
    assert any(0 <= daily.deal.number - (MILLION + 1) - bits < 2000 for bits in drawn)


@pytest.mark.parametrize("cells", range(5))
async def test_a_races_deal_is_fresh_and_can_be_won_with_its_cells(app, cells):
    (first, par), (second, _) = await app.dealer.race(1, cells), await app.dealer.race(1, cells)
    assert MILLION < first != second
    assert 15 < par <= len(solve(deal(first, cells)).line)


async def test_a_deal_is_kept_ready_for_each_number_of_cells(app, monkeypatch):
    await app.dealer.stock_up()
    monkeypatch.setattr(Dealer, "_draw", None)
    assert len({await app.dealer.race(1, cells) for cells in range(5)}) == 5


async def test_an_events_deals_are_fresh(app):
    (first, _), (second, _) = await app.dealer.event(1), await app.dealer.event(1)
    assert MILLION < first != second


async def test_a_burst_of_challenges_takes_one_place_in_the_workers_queue(app):
    burst = asyncio.gather(*(app.dealer.challenge(2) for _ in range(4)))
    await asyncio.sleep(0)
    assert app.worker.queued == 1
    assert len(set(await burst)) == 4
