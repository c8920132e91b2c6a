"""Asking the solver about shared games, without ever holding up their play."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from cachetools import LRUCache

from bot.errors import Refusal
from bot.model.danger import Danger, buttons
from bot.model.shared import SharedGame, Stamp
from bot.service.capacity import jobs
from bot.service.capacity.worker import Urgency, Worker
from engine.board import Board
from engine.solver.answers import Ruling

log = logging.getLogger(__name__)


RULING_PATIENCE = 1.0  # seconds that a move waits for its ruling
DANGER_PATIENCE = 0.05  # and a board for its danger: too short to feel, and it mostly spares an edit
MOST_AT_ONCE = 50  # games in one job
_SLICE_SECONDS = 0.05  # after which a job begins no further question, so that hints get their turn


class _Case(NamedTuple):
    stamp: Stamp
    board: Board
    questions: Sequence[Any]
    answers: list[Any]  # so far
    settled: asyncio.Future[bool]  # whether all are answered


class _Docket:
    """The cases for one of the worker's jobs. A channel has one waiting at most."""

    def __init__(self, job: Callable[[list[tuple[Board, Any]], float], list[Any]]) -> None:
        self.job = job
        self.waiting: dict[int, _Case] = {}  # by channel, like the next
        self._asked: LRUCache[int, _Case] = LRUCache(1000)

    def add(self, shared: SharedGame, questions: Sequence[Any]) -> _Case:
        board, known = shared.game.board, self._asked.get(shared.channel_id)
        is_usable = known and (not known.settled.done() or known.settled.result())
        if known and is_usable and (known.board, known.questions) == (board, questions):
            return known
        case = _Case(shared.stamp, board, questions, [], asyncio.get_running_loop().create_future())
        # A newer position goes first. It may never be stored, so the older can be asked about afterwards.
        if not questions or (known and known.stamp > case.stamp and not known.settled.done()):
            case.settled.set_result(not questions)
            return case
        if overtaken := self.waiting.get(shared.channel_id):
            overtaken.settled.set_result(False)
        self.waiting[shared.channel_id] = self._asked[shared.channel_id] = case
        return case

    def open_questions(self) -> list[tuple[int, _Case, Any]]:
        cases = islice(self.waiting.items(), MOST_AT_ONCE)
        return [
            (channel, case, one) for channel, case in cases for one in case.questions[len(case.answers) :]
        ]

    def record(self, channel_id: int, case: _Case, answer: object) -> None:
        """None if the worker failed."""
        if self.waiting.get(channel_id) is not case:  # a newer move has overtaken it
            return
        del self.waiting[channel_id]
        case.answers.append(answer)
        if answer is None or len(case.answers) == len(case.questions):
            case.settled.set_result(answer is not None)
        else:  # to the back, so that a position with slow verdicts holds up no other
            self.waiting[channel_id] = case


class Guard:
    """All channels share one job at a time, so together they take one place in the worker's queue.

    An answer is None if the worker fails, if the game has gone on, or if `at_once` it does not come in time.
    """

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._rulings, self._dangers = _Docket(jobs.guard), _Docket(jobs.look_ahead)
        self._working: asyncio.Task[None] | None = None
        self._job_since: float | None = None

    async def ruling(self, shared: SharedGame, at_once: bool = False) -> Ruling | None:
        case = self._rulings.add(shared, [shared.game.steps[shared.winnable_after : shared.game.moves]])
        return case.answers[0] if await self._hear(case, RULING_PATIENCE if at_once else None) else None

    async def danger(self, shared: SharedGame, at_once: bool = False) -> Danger | None:
        case = self._dangers.add(shared, buttons(shared.game.board))
        is_answered = await self._hear(case, DANGER_PATIENCE if at_once else None)
        return Danger(dict(zip(case.questions, case.answers, strict=True))) if is_answered else None

    async def _hear(self, case: _Case, patience: float | None) -> bool:
        """A worker that has taken longer than `patience` already is not waited for."""
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        if patience is None or self._job_since is None or time.monotonic() < self._job_since + patience:
            await asyncio.wait([case.settled], timeout=patience)
        return case.settled.done() and case.settled.result()

    async def _work(self) -> None:
        """Rulings go first, since moves wait for them."""
        while (docket := self._rulings if self._rulings.waiting else self._dangers).waiting:
            asked = docket.open_questions()
            answers = await self._run(docket, [(case.board, question) for _, case, question in asked])
            for (channel_id, case, _), answer in zip(asked, answers, strict=False):  # the job may end early
                docket.record(channel_id, case, answer)

    async def _run(self, docket: _Docket, questions: list[tuple[Board, Any]]) -> list[Any]:
        self._job_since = time.monotonic()
        try:
            return await self._worker.run(Urgency.HINT, None, docket.job, questions, _SLICE_SECONDS)
        except Refusal:  # the worker is down, so the answers stay owed
            pass
        except Exception:
            log.exception("Fault in the guard of shared games")
        finally:
            self._job_since = None
        return [None] * len(questions)
