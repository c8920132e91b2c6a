import pytest

from bot.service.capacity import jobs
from bot.service.capacity.worker import WorkerDown


class Solver:
    """The guard's worker, which a test can stop."""

    def __init__(self, worker, monkeypatch):
        self.is_down, self.rulings = False, 0
        run = worker.run

        async def run_or_not(urgency, player_id, job, *arguments):
            self.rulings += job is jobs.guard
            if job in (jobs.guard, jobs.look_ahead) and self.is_down:
                raise WorkerDown
            return await run(urgency, player_id, job, *arguments)

        monkeypatch.setattr(worker, "run", run_or_not)


@pytest.fixture
def solver(worker, monkeypatch):
    return Solver(worker, monkeypatch)
