"""Drawing the secret deals of ranked games."""

import asyncio
import random
from datetime import date

from cachetools import LRUCache

from bot.model.challenge import Challenge
from bot.service import jobs
from bot.service.worker import Urgency, Worker
from bot.store import dailies
from bot.store.db.connection import Database
from engine.deals import LAST_DEAL, MILLION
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
RACES_READY = 5


class Dealer:
    def __init__(self, db: Database, worker: Worker, chance: random.Random) -> None:
        self._db, self._worker, self._chance = db, worker, chance
        self._dealing = asyncio.Lock()
        self._known: LRUCache[date, Challenge] = LRUCache(8)  # a daily's deal never changes
        self._ready: list[tuple[int, int]] = []  # for races

    async def daily(self, day: date) -> Challenge:
        """Normally made days ahead, so that this only reads."""
        if day not in self._known:
            self._known[day] = await dailies.of_day(self._db, day) or await self._deal(day)
        return self._known[day]

    async def _deal(self, day: date) -> Challenge:
        async with self._dealing:
            if found := await dailies.of_day(self._db, day):
                return found
            number, par = await self._draw(DAILY_EASE[day.weekday()], Effort.PAR, Urgency.DEAL)
            return await dailies.add(self._db, day, number, par)

    async def race(self) -> tuple[int, int]:
        """A deal and its par."""
        return self._ready.pop() if self._ready else await self._draw(RACE_EASE, Effort.HINT, Urgency.DEAL)

    async def event(self) -> tuple[int, int]:
        """A deal and its par. The solver works harder on it than for a race, since points depend on par."""
        return await self._draw(RACE_EASE, Effort.PAR, Urgency.SLOW)

    async def stock_up(self) -> None:
        """Draw race deals ahead, so that a start need not wait for the solver."""
        while len(self._ready) < RACES_READY:
            self._ready.append(await self._draw(RACE_EASE, Effort.HINT, Urgency.SPARE_TIME))

    async def _draw(self, ease: range, effort: Effort, urgency: Urgency) -> tuple[int, int]:
        while True:
            numbers = [self._chance.randint(MILLION + 1, LAST_DEAL) for _ in range(100)]
            if found := await self._worker.run(urgency, jobs.first_fitting, numbers, ease, effort):
                return found
