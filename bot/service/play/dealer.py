"""Choosing deals: from the first million for anyone to see, and secret ones beyond it for ranked games."""

import asyncio
from collections.abc import Callable
from datetime import date

from cachetools import LRUCache

from bot.model.contest import Contest
from bot.model.level import Rung
from bot.service.capacity import jobs
from bot.service.capacity.resources import Resources, Service
from bot.service.capacity.worker import Urgency
from bot.store import dailies
from engine import stock
from engine.board import ALL_CELLS, CELL_COUNTS
from engine.deals import LAST_DEAL, MILLION, Deal
from engine.difficulty import Difficulty
from engine.solver.answers import Effort

# How easy each weekday's daily is, from Monday to Sunday. See `engine.difficulty`.
DAILY_EASE = (
    range(21, 25),
    range(18, 22),
    range(14, 19),
    range(11, 15),
    range(8, 12),
    range(4, 9),
    range(1, 5),
)
RACE_EASE = range(12, 25)
RACES_READY = 5  # with four cells; one is kept for each smaller number
_A_JOB = 2000  # deals to look through. Without cells, few can be won.


class Dealer(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._dealing, self._challenging = asyncio.Lock(), asyncio.Lock()
        self._known: LRUCache[date, Contest] = LRUCache(8)  # a daily's deal never changes
        self._ready: dict[int, list[tuple[int, int]]] = {cells: [] for cells in CELL_COUNTS}  # for races

    def casual(self, cells: int, difficulty: Difficulty | None) -> Deal:
        return stock.winnable_deal(cells, self._chance, difficulty)

    def after_the_lessons(self) -> Deal:
        return stock.easiest_deal(self._chance)

    def shared(self, rung: Rung) -> Deal:
        """It can't be a ranked one, so the guard gives none away."""
        return stock.winnable_deal(rung.cells, self._chance, rung.difficulty)

    async def daily(self, day: date) -> Contest:
        """Normally made days ahead, so that this only reads."""
        if day not in self._known:
            self._known[day] = await dailies.of_day(self._db, day) or await self._deal(day)
        return self._known[day]

    async def _deal(self, day: date) -> Contest:
        async with self._dealing:
            if found := await dailies.of_day(self._db, day):
                return found
            number, par = await self._draw(
                Urgency.START, None, jobs.first_fitting, DAILY_EASE[day.weekday()], Effort.PAR
            )
            return await dailies.add(self._db, day, number, par)

    async def race(self, host_id: int | None, cells: int) -> tuple[int, int]:
        """A deal that can be won with those cells, and its par."""
        ready = self._ready[cells]
        return ready.pop() if ready else await self._draw_race(Urgency.START, host_id, cells)

    async def challenge(self, cells: int) -> tuple[int, int]:
        """Likewise. However many challenges wait for a deal, they take one place in the worker's queue."""
        async with self._challenging:
            return await self.race(None, cells)

    async def event(self, manager_id: int) -> tuple[int, int]:
        """A deal and its par. The solver works harder on it than for a race, since points depend on par."""
        return await self._draw(Urgency.SLOW, manager_id, jobs.first_fitting, RACE_EASE, Effort.PAR)

    async def stock_up(self) -> None:
        """Draw race deals ahead, so that a start need not wait for the solver."""
        for cells, ready in reversed(self._ready.items()):
            while len(ready) < (RACES_READY if cells == ALL_CELLS else 1):
                ready.append(await self._draw_race(Urgency.SPARE_TIME, None, cells))

    async def _draw_race(self, urgency: Urgency, player_id: int | None, cells: int) -> tuple[int, int]:
        if cells == ALL_CELLS:
            return await self._draw(urgency, player_id, jobs.first_fitting, RACE_EASE, Effort.HINT)
        return await self._draw(urgency, player_id, jobs.first_in_reach, cells)

    async def _draw(
        self,
        urgency: Urgency,
        player_id: int | None,
        job: Callable[..., tuple[int, int] | None],
        *wanted: object,
    ) -> tuple[int, int]:
        while True:
            first = self._chance.randint(MILLION + 1, LAST_DEAL - _A_JOB)
            if found := await self._worker.run(
                urgency, player_id, job, range(first, first + _A_JOB), *wanted
            ):
                return found
