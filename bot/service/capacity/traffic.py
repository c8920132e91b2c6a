"""How many requests are under way, for turning some away in a rush and for stopping without a loss."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from bot.errors import Refusal
from engine.phrase import say

MOST_UNANSWERED = 1200


class Busy(Refusal):
    message = say("I'm too busy just now, so I skipped that. Your game is as it was: try again shortly.")


class Traffic:
    def __init__(self) -> None:
        self.in_flight, self._unanswered, self._last_at = 0, 0, -inf

    @contextmanager
    def counted(self) -> Iterator[None]:
        self.in_flight, self._last_at = self.in_flight + 1, time.monotonic()
        try:
            yield
        finally:
            self.in_flight -= 1

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """Holds a place until the answer. The tidying after it takes none, so that it makes nobody wait."""
        if self._unanswered >= MOST_UNANSWERED:
            raise Busy
        self._unanswered += 1
        try:
            yield
        finally:
            self._unanswered -= 1

    async def give_way(self, seconds: float) -> None:
        """Wait that long if anyone has asked for anything within that time."""
        if time.monotonic() - self._last_at < seconds:
            await asyncio.sleep(seconds)

    async def lull(self, seconds: float) -> None:
        """Wait until nothing is under way, or the time is up."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.sleep(0.1)  # what has just arrived is not counted yet
                while self.in_flight:  # noqa: ASYNC110  # an Event would cost every request something
                    await asyncio.sleep(0.02)
