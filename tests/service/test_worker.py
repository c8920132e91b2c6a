import asyncio
import os
import subprocess
import sys
import time

import pytest

from bot.service import jobs
from bot.service.worker import MOST_QUEUED, Urgency, Worker, WorkerDown


async def test_a_worker_that_is_busy_dies_or_hangs_says_so_and_comes_back(monkeypatch):
    monkeypatch.setattr(jobs, "warm_up", os.getpid)
    worker = Worker(most_queued=1, job_seconds=5)
    try:
        first, second = await asyncio.gather(
            worker.run(Urgency.QUICK, os.getpid), worker.run(Urgency.QUICK, os.getpid), return_exceptions=True
        )
        assert "busy" in str(second)
        for job, argument in ((os._exit, 1), (time.sleep, 60)):
            with pytest.raises(WorkerDown):
                await worker.run(Urgency.QUICK, job, argument)
        with pytest.raises(RuntimeError, match="ValueError"):
            await worker.run(Urgency.QUICK, int, "x")
        assert await worker.run(Urgency.QUICK, os.getpid) not in (first, os.getpid())
    finally:
        worker.close()


async def test_the_most_urgent_job_goes_first_however_many_others_wait(worker):
    done = []

    async def job(urgency):
        await worker.run(urgency, os.getpid)
        done.append(urgency)

    await asyncio.gather(*map(job, [Urgency.SLOW] * MOST_QUEUED + [Urgency.QUICK, Urgency.DEAL]))
    assert done[:4] == [Urgency.SLOW, Urgency.DEAL, Urgency.QUICK, Urgency.SLOW]


def test_the_main_process_does_not_load_numba():
    script = "import sys, bot.host.run; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
