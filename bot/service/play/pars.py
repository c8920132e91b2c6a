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
from engine.deals import Deal

# Seconds to wait for it: before a winning board is shown, before a review, and to add it to that board later.
GLANCE, PATIENCE, LONG_WAIT = 0.3, 2.0, 25.0


class Pars:
    def __init__(self, db: Database, worker: Worker, allowance: Allowance) -> None:
        self._db, self._worker, self._allowance = db, worker, allowance
        self._found: LRUCache[Deal, asyncio.Task[int | None]] = LRUCache(5000)

    async def of(self, saved: SavedGame, seconds: float = PATIENCE) -> int | None:
        """None if the solver is too busy; its search goes on, for the next to ask. Par counts on autoplay."""
        if saved.mode.challenge:
            return saved.mode.challenge.par
        if not (deal := saved.mode.deal) or not saved.is_won or not saved.game.autoplay:
            return None
        if deal not in self._found:
            self._found[deal] = asyncio.create_task(self._find(deal, saved.player_id))
        done, _ = await asyncio.wait([self._found[deal]], timeout=seconds)
        return done.pop().result() if done else None

    async def _find(self, deal: Deal, player_id: int) -> int | None:
        with suppress(Refusal):
            if par := await dailies.par_of_deal(self._db, deal):
                return par
            self._allowance.spend_aside(player_id, PAR)
            return await self._worker.run(Urgency.SLOW, player_id, jobs.par, *deal)
        self._found.pop(deal, None)
        return None
