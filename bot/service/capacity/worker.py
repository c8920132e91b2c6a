"""One process for slow work, so that moves never wait for it. Run as a module, this is that process."""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, ParamSpec, TypeVar

from bot.errors import Refusal
from bot.language import refused
from bot.service.capacity import jobs
from engine.errors import Unreadable
from engine.phrase import say

log = logging.getLogger(__name__)

P = ParamSpec("P")
Result = TypeVar("Result")

MOST_QUEUED = 32  # players, at each urgency
JOB_SECONDS = 90  # generous, for the first compilation on a small machine


class Urgency(IntEnum):
    HINT = 0  # also the guard of shared games
    START = 1  # a game waits to begin: for its deal, or for its import to be read
    SLOW = 2
    SPARE_TIME = 3  # nobody is waiting


class WorkerDown(Refusal):
    message = say("Working that out went wrong on my side. Your game is fine: try once more.")


@dataclass(eq=False)
class _Ticket:
    urgency: Urgency
    player_id: int | None
    called: asyncio.Event = field(default_factory=asyncio.Event)


class Worker:
    """A thread hands the jobs over, the most urgent first. The process is started whenever it is missing.

    A player has one place in the queue: when a job of theirs ends, their other jobs go to the back.
    """

    def __init__(self, most_queued: int = MOST_QUEUED, job_seconds: float = JOB_SECONDS) -> None:
        self._tickets: list[_Ticket] = []  # also that of the job under way
        self._most_queued, self._job_seconds = most_queued, job_seconds
        self._courier = ThreadPoolExecutor(1, "worker")
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self.has_exact_search = False  # compiled, so that a job may use it without holding up the rest

    @property
    def queued(self) -> int:
        return len(self._tickets)

    def warm_up(self) -> None:
        """Start the process and compile the solver, without waiting for either."""
        if not self._closed:
            self._courier.submit(self._hand_over, jobs.warm_up, (), {})

    async def run(
        self,
        urgency: Urgency,
        player_id: int | None,
        job: Callable[P, Result],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Result:
        """Without a player the job is the bot's own, and a full queue does not refuse it."""
        try:
            async with self._turn(_Ticket(urgency, player_id)):
                loop = asyncio.get_running_loop()
                result: Result = await loop.run_in_executor(self._courier, self._hand_over, job, args, kwargs)
                return result
        except WorkerDown:
            self.warm_up()
            raise

    async def take_over(self, compiler: "Worker") -> None:
        """Swap processes, between two jobs, with one that has the exact search. That needs no cache."""

        def swap() -> None:
            self._process, compiler._process = compiler._process, self._process
            self.has_exact_search = True

        await asyncio.get_running_loop().run_in_executor(self._courier, swap)

    @asynccontextmanager
    async def _turn(self, ticket: _Ticket) -> AsyncIterator[None]:
        players = {one.player_id for one in self._tickets if one.urgency is ticket.urgency}
        if ticket.player_id is not None and len(players - {ticket.player_id, None}) >= self._most_queued:
            raise refused(
                "I'm busy working out other players' games. Try again in a moment; moves work as usual."
            )
        if not self._tickets:
            ticket.called.set()
        self._tickets.append(ticket)
        try:
            await ticket.called.wait()
            yield
        finally:
            self._tickets.remove(ticket)
            if ticket.called.is_set() and self._tickets:
                self._tickets.sort(key=lambda one: one.player_id == ticket.player_id)
                min(self._tickets, key=lambda one: one.urgency).called.set()

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()
        self._courier.shutdown()
        self._bury()

    def _hand_over(self, *job: Any) -> Any:
        try:
            failure, result = self._exchange(self._living_process(), job)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            if not self._closed:
                log.warning("The worker died or overran during %s", job[0].__name__)
            self._bury()
            raise WorkerDown from error
        if failure:
            raise failure
        return result

    def _exchange(self, process: subprocess.Popen[bytes], job: object) -> Any:
        assert process.stdin and process.stdout
        watchdog = threading.Timer(self._job_seconds, process.kill)
        watchdog.start()
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            watchdog.cancel()

    def _living_process(self) -> subprocess.Popen[bytes]:
        if self._closed:
            raise EOFError
        if self._process is None or self._process.poll() is not None:
            self._bury()
            # -P keeps the working folder off the path, where it could shadow our generic package names.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"DISCORD_TOKEN": "", "OPENBLAS_NUM_THREADS": "1"},
            )
        return self._process

    def _bury(self) -> None:
        process, self._process = self._process, None
        if process:
            self.has_exact_search = False
            with suppress(OSError), process:  # closes the pipes and waits
                process.kill()


def _work() -> None:
    """Ends when its input does, so it never outlives the bot, however that dies."""
    for stop in (signal.SIGINT, signal.SIGTERM):  # sent to the whole group; the bot decides when we go
        signal.signal(stop, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    outcome: tuple[Exception | None, Any]
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                outcome = None, job(*args, **kwargs)
            except Unreadable as mistake:
                outcome = mistake, None
            except Exception:
                outcome = RuntimeError(f"a job failed in the worker:\n{traceback.format_exc()}"), None
            pickle.dump(outcome, answers)
            answers.flush()


if __name__ == "__main__":
    _work()
