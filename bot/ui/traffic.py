"""How many requests are under way, for turning some away in a rush and for stopping without a loss."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.errors import Refusal

MOST_IN_FLIGHT = 1200


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "I'm too busy just now, so I skipped that. Your game is as it was: try again shortly."
        )


class Traffic:
    def __init__(self) -> None:
        self.in_flight = 0

    @contextmanager
    def counted(self) -> Iterator[None]:
        self.in_flight += 1
        try:
            yield
        finally:
            self.in_flight -= 1

    def require_room(self) -> None:
        if self.in_flight > MOST_IN_FLIGHT:
            raise Busy

    async def lull(self, seconds: float) -> None:
        """Wait until nothing is under way, or the time is up."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.sleep(0.1)  # what has just arrived is not counted yet
                while self.in_flight:  # noqa: ASYNC110  # an Event would cost every request something
                    await asyncio.sleep(0.02)
