from unittest.mock import patch

from bot.service.capacity import jobs
from bot.service.capacity.worker import Worker
from engine.solver.answers import Effort
from render.replay import replay_gif


def review_patiently(*arguments):
    """With time enough that a busy machine finds the same mistakes, and less of the dearest searches."""
    with (
        patch.multiple("engine.solver.review", SECONDS=60, _MOST_MISSES=1),
        patch.dict("engine.solver.ladder.WIDTHS", {Effort.PAR: (240, 512)}),
    ):
        return jobs.review(*arguments)


class RememberingWorker(Worker):
    """Tests look back at the same few games again and again, so it does each of those slow jobs once."""

    def __init__(self):
        super().__init__()
        self._results = {}

    async def run(self, urgency, player_id, job, *arguments):
        if job not in (jobs.review, replay_gif, jobs.best_line):
            return await super().run(urgency, player_id, job, *arguments)
        if job is jobs.review:
            job = review_patiently
        if (job, arguments) not in self._results:
            self._results[job, arguments] = await super().run(urgency, player_id, job, *arguments)
        return self._results[job, arguments]
