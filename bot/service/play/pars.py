"""The par of a casual deal, which is worked out only once someone has won it."""

import asyncio
from contextlib import suppress

from cachetools import LRUCache

from bot.errors import Refusal
from bot.model.game import SavedGame
from bot.service.capacity import jobs
from bot.service.capacity.allowance import PAR, Allowance
from bot.service.capacity.worker import Urgency, Worker
from bot.store import dailies
from bot.store.db.connection import Database

# Seconds to wait for it: before a winning board is shown, before a review, and to add it to that board later.
GLANCE, PATIENCE, LONG_WAIT = 0.3, 2.0, 25.0


class Pars:
    def __init__(self, db: Database, worker: Worker, allowance: Allowance) -> None:
        self._db, self._worker, self._allowance = db, worker, allowance
        self._found: LRUCache[tuple[int, int], asyncio.Task[int | None]] = LRUCache(5000)  # by deal and cells

    async def of_win(self, saved: SavedGame, seconds: float = PATIENCE) -> int | None:
        """None if the solver is too busy; its search goes on, for the next to ask. Par counts on autoplay."""
        if not (deal := saved.mode.deal) or not saved.is_won or not saved.game.autoplay:
            return None
        if (key := (deal, saved.mode.cells)) not in self._found:
            self._found[key] = asyncio.create_task(self._find(*key, saved.player_id))
        done, _ = await asyncio.wait([self._found[key]], timeout=seconds)
        return done.pop().result() if done else None

    async def _find(self, deal: int, cells: int, player_id: int) -> int | None:
        with suppress(Refusal):
            if par := await dailies.par_of_deal(self._db, deal, cells):
                return par
            self._allowance.spend_aside(player_id, PAR)
            return await self._worker.run(Urgency.SLOW, player_id, jobs.par, deal, cells)
        self._found.pop((deal, cells), None)
        return None
