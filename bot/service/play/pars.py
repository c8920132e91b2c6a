"""A game's par. A contest has promised its own, and a casual deal gets one when someone first wins it."""

import asyncio
from contextlib import suppress

from bot.errors import Refusal
from bot.model.best_line import BestLine
from bot.model.game import SavedGame
from bot.service.capacity import jobs
from bot.service.capacity.allowance import PAR
from bot.service.capacity.resources import Resources, Service
from bot.service.capacity.worker import Urgency
from bot.store import best_lines, dailies
from engine.deals import Deal

# Seconds to wait for it: before a winning board is shown, before a review, and to add it to that board later.
GLANCE, PATIENCE, LONG_WAIT = 0.3, 2.0, 25.0


class Pars(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._searches: dict[Deal, asyncio.Task[int | None]] = {}

    async def of(self, saved: SavedGame, seconds: float = PATIENCE) -> int | None:
        """None if the solver is too busy; its search goes on, for the next to ask. Par counts on autoplay."""
        if saved.mode.contest:
            return saved.mode.contest.par
        if not (deal := saved.mode.deal) or not saved.is_won or not saved.game.autoplay:
            return None
        known = await best_lines.known(self._db, saved.game.start)
        if par := await dailies.par_of_deal(self._db, deal) or (known.par if known else None):
            return par
        if deal not in self._searches:
            self._searches[deal] = asyncio.create_task(self._find(deal, saved.player_id, known))
            self._searches[deal].add_done_callback(lambda _: self._searches.pop(deal))
        done, _ = await asyncio.wait([self._searches[deal]], timeout=seconds)
        return done.pop().result() if done else None

    async def _find(self, deal: Deal, player_id: int, known: BestLine | None) -> int | None:
        with suppress(Refusal):
            self._allowance.spend_aside(player_id, PAR)
            found = await self._worker.run(Urgency.SLOW, player_id, jobs.best_line, deal.start, None)
            if found.line:
                if not known:
                    await best_lines.offer(self._db, deal.start, BestLine.of(found))
                await best_lines.note_par(self._db, deal.start, len(found.line))
                return len(found.line)
        return None
