"""Proving the dailies' par, in time that nobody else wants."""

from bot.model.best_line import BestLine
from bot.service.capacity import jobs
from bot.service.capacity.resources import Resources, Service
from bot.service.capacity.traffic import Traffic
from bot.service.capacity.worker import Urgency, Worker
from bot.store import best_lines, dailies
from engine.deals import deal
from engine.game import Game

SLICE_SECONDS = 0.1  # the longest that a hint waits for it
MOST_SLICES = 6000  # for one daily
QUIET_SECONDS = 5  # while people play, it takes one slice in this time


class Proving(Service):
    def __init__(self, resources: Resources, traffic: Traffic) -> None:
        super().__init__(resources)
        self._traffic = traffic

    async def prove_pars(self) -> None:
        while self._worker.has_exact_search and (
            daily := await dailies.next_to_prove(self._db, self._clock())
        ):
            for slices_left in reversed(range(MOST_SLICES)):
                await self._traffic.give_way(QUIET_SECONDS)
                found = await self._worker.run(
                    Urgency.SPARE_TIME, None, jobs.prove, daily.deal.number, SLICE_SECONDS, not slices_left
                )
                if found:
                    await best_lines.offer(self._db, daily.deal.start, BestLine.of(found))
                    await dailies.settle_par(self._db, daily, len(found.line), found.is_shortest)
                    break

    async def compile(self) -> None:
        """Compile the exact search in another process, so that no hint waits. That becomes the worker's."""
        if not self._worker.has_exact_search:
            compiler = Worker()
            try:
                await compiler.run(Urgency.SPARE_TIME, None, jobs.advise, Game.begin(deal(1)), True)
                await self._worker.take_over(compiler)
            finally:
                compiler.close()
