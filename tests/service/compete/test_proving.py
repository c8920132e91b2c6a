import os

import pytest

from bot.service.app import App
from bot.service.capacity.worker import Urgency, Worker, WorkerDown
from bot.service.compete import proving
from bot.store import best_lines, dailies
from engine.deals import deal


@pytest.mark.full
async def test_par_is_proved_in_spare_time(app, db, clock, monkeypatch):
    monkeypatch.setattr(proving, "QUIET_SECONDS", 0)
    await dailies.add(db, clock().date(), 8, 60)  # the beam wins it in 31, and only the proof in 30
    await app.proving.prove_pars()
    daily = await dailies.of_day(db, clock().date())
    assert (daily.par, daily.par_proved) == (30, True)
    line = await best_lines.known(db, deal(8))
    assert line.proved and line.as_game(deal(8), autoplay=True).board.won and len(line.moves) == 30


def has_the_exact_search():
    from engine.solver.exhaustive import _advance

    return bool(_advance.signatures)


@pytest.mark.full
async def test_the_exact_search_reaches_the_worker_compiled_and_is_withheld_after_a_death(db, app):
    """So it needs no cache, for which a host may have no room."""
    worker = Worker()
    try:
        assert not await worker.run(Urgency.HINT, None, has_the_exact_search)
        await App(db, app.clock, worker=worker).proving.compile()
        assert worker.has_exact_search and await worker.run(Urgency.HINT, None, has_the_exact_search)
        with pytest.raises(WorkerDown):
            await worker.run(Urgency.HINT, None, os._exit, 1)
        assert not worker.has_exact_search
    finally:
        worker.close()
