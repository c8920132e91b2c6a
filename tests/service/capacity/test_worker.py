import asyncio
import os
import subprocess
import sys
import time

import pytest

from bot.service.capacity import jobs
from bot.service.capacity.worker import MOST_QUEUED, Urgency, Worker, WorkerDown


@pytest.mark.full
async def test_a_worker_that_is_busy_dies_or_hangs_says_so_and_comes_back(monkeypatch):
    monkeypatch.setattr(jobs, "warm_up", os.getpid)
    worker = Worker(most_queued=1, job_seconds=5)
    try:
        first, second = await asyncio.gather(
            worker.run(Urgency.HINT, 1, os.getpid),
            worker.run(Urgency.HINT, 2, os.getpid),
            return_exceptions=True,
        )
        assert "busy" in str(second)
        for job, argument in ((os._exit, 1), (time.sleep, 60)):
            with pytest.raises(WorkerDown):
                await worker.run(Urgency.HINT, 1, job, argument)
        with pytest.raises(RuntimeError, match="ValueError"):
            await worker.run(Urgency.HINT, 1, int, "x")
        assert await worker.run(Urgency.HINT, 1, os.getpid) not in (first, os.getpid())
    finally:
        worker.close()


async def order_of(worker, asked):
    """In which order these jobs end, each of which is an urgency and a player."""
    done = []

    async def job(claim):
        await worker.run(*claim, os.getpid)
        done.append(claim)

    await asyncio.gather(*map(job, asked))
    return done


async def test_hints_go_first_however_many_others_wait(worker):
    slow, start, hint = (
        [(Urgency.SLOW, one) for one in range(MOST_QUEUED)],
        (Urgency.START, 50),
        (Urgency.HINT, 51),
    )
    assert await order_of(worker, [*slow, start, hint]) == [slow[0], hint, start, *slow[1:]]


async def test_a_player_has_one_place_in_the_queue_however_much_they_ask(worker):
    greedy, second, third = ((Urgency.SLOW, player) for player in (1, 2, 3))
    assert await order_of(worker, [*[greedy] * 40, second, third]) == [greedy, second, third, *[greedy] * 39]


async def test_a_queue_that_is_full_of_hints_takes_the_guard(worker):
    asked = [*((Urgency.HINT, player) for player in range(MOST_QUEUED)), (Urgency.HINT, None)]
    assert await order_of(worker, asked) == asked


def test_the_main_process_does_not_load_the_workers_libraries():
    script = "import sys, bot.host.run; print({'numba', 'numpy', 'chardet', 'ftfy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
