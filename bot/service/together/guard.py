"""Asking the solver whether shared games can still be won, without ever holding up their play."""

import asyncio
import logging
import time
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache

from bot.errors import Refusal
from bot.model.shared import SharedGame, Stamp
from bot.service.capacity import jobs
from bot.service.capacity.worker import Urgency, Worker
from engine.board import Board
from engine.game import Step
from engine.solver.answers import Ruling

log = logging.getLogger(__name__)

PATIENCE = 1.0  # seconds that a move waits for its ruling
MOST_AT_ONCE = 200  # games in one job
_SLICE_SECONDS = 0.1  # after which a job begins no further game, so that hints get their turn


class _Case(NamedTuple):
    stamp: Stamp
    question: tuple[Board, tuple[Step, ...]]
    ruling: asyncio.Future[Ruling | None]


class Guard:
    """All channels share one job at a time, so together they take one place in the worker's queue."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._waiting: dict[int, _Case] = {}  # by channel, like the next
        self._asked: LRUCache[int, _Case] = LRUCache(1000)
        self._working: asyncio.Task[None] | None = None
        self._job_since: float | None = None

    async def at_once(self, shared: SharedGame) -> Ruling | None:
        """None if the solver can't tell in time. A worker that is overdue already is not waited for."""
        ruling = self._ask(shared)
        if self._job_since is None or time.monotonic() < self._job_since + PATIENCE:
            await asyncio.wait([ruling], timeout=PATIENCE)
        return ruling.result() if ruling.done() else None

    async def in_the_end(self, shared: SharedGame) -> Ruling | None:
        """None if the worker fails, or the game has gone on before its turn."""
        return await asyncio.shield(self._ask(shared))

    def _ask(self, shared: SharedGame) -> asyncio.Future[Ruling | None]:
        game, channel_id = shared.game, shared.channel_id
        question = game.board, game.steps[shared.winnable_after : game.moves]
        known = self._asked.get(channel_id)
        if known and known.question == question and (not known.ruling.done() or known.ruling.result()):
            return known.ruling
        case = _Case(shared.stamp, question, asyncio.get_running_loop().create_future())
        # A newer position goes first. It may never be stored, so the older can be asked about afterwards.
        if known and known.stamp > case.stamp and not known.ruling.done():
            case.ruling.set_result(None)
            return case.ruling
        if overtaken := self._waiting.get(channel_id):
            overtaken.ruling.set_result(None)
        self._waiting[channel_id] = self._asked[channel_id] = case
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        return case.ruling

    async def _work(self) -> None:
        while self._waiting:
            cases = dict(islice(self._waiting.items(), MOST_AT_ONCE))
            rulings = await self._rule_on([case.question for case in cases.values()])
            # The job may end before the last of its cases, and a newer move may have overtaken some.
            for (channel_id, case), ruling in zip(cases.items(), rulings, strict=False):
                if self._waiting.get(channel_id) is case:
                    self._waiting.pop(channel_id).ruling.set_result(ruling)

    async def _rule_on(self, questions: list[tuple[Board, tuple[Step, ...]]]) -> list[Ruling] | list[None]:
        self._job_since = time.monotonic()
        try:
            return await self._worker.run(Urgency.HINT, None, jobs.guard, questions, _SLICE_SECONDS)
        except Refusal:  # the worker is down, so the rulings stay owed
            pass
        except Exception:
            log.exception("Fault in the guard of shared games")
        finally:
            self._job_since = None
        return [None] * len(questions)
