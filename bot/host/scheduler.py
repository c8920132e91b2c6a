"""What happens without anyone asking. It polls, so a restart or a missed turn loses nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.chat.client import FreeCellBot
from bot.errors import Refusal
from bot.model.days import DAY
from bot.store.db.connection import in_the_background

log = logging.getLogger(__name__)

_LAST_DELIVERIES_SECONDS = 2


class Scheduler:
    def __init__(self, bot: FreeCellBot, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep) -> None:
        """Each chore calls `sleep` before each of its turns."""
        self._app, self._client, self._sleep = bot.app, bot, sleep

    async def run(self) -> None:
        """Until cancelled. Each chore has its own loop, so that a slow one holds up no other."""
        try:
            with in_the_background():
                await self._run_chores()
        finally:
            await self._client.outbox.stop(_LAST_DELIVERIES_SECONDS)

    async def _run_chores(self) -> None:
        async with asyncio.TaskGroup() as chores:
            chores.create_task(self.keep_the_solver_busy())
            chores.create_task(self._every(1, self.queue_posts))
            chores.create_task(self._every(2, self.watch_races))
            chores.create_task(self._every(2, self.watch_events))
            if 0 in self._client.own_shards.ids:  # one process is enough
                chores.create_task(self._every(1, self._app.chores.follow_the_clock))
                chores.create_task(self._every(2, self._app.challenges.watch))
                chores.create_task(self._every(15, self.spread_news))
                chores.create_task(self._every(5, self._app.chores.index_secret_deals))
                chores.create_task(self._every(30, self._app.chores.after_a_close))
                chores.create_task(self._every(3600, self.forget_old_offers))
                chores.create_task(self._every(600, self._app.chores.remove_old_copies))
                chores.create_task(self._every(5, self._app.scrubber.scrub))
            await self._client.wait_until_ready()  # the rest must know the servers
            chores.create_task(self._every(0, self.deliver))
            chores.create_task(self._settle_rulings())
            chores.create_task(self._every(600, self.forget_places))

    async def keep_the_solver_busy(self) -> None:
        """With work done ahead of time, so that no player waits for it."""
        async with asyncio.TaskGroup() as chores:
            chores.create_task(self._every(60, self.deal_ahead))
            chores.create_task(self._every(10, self._app.dealer.stock_up))
            chores.create_task(self._every(60, self._app.proving.compile, after_a_failure=3600))
            if 0 in self._client.own_shards.ids:  # one process is enough
                chores.create_task(self._every(20, self._app.proving.prove_pars))
                chores.create_task(self._every(5, self._app.misses.examine))

    async def deliver(self) -> None:
        await self._client.membership.call_the_roll()  # first, so that nothing goes to a server that has left
        if self._client.is_connected:
            await self._app.chores.note_on()  # a post must know of an outage, such as a laptop's sleep
        await self._client.outbox.turn()

    async def _settle_rulings(self) -> None:
        async def start_rulings() -> None:
            await self._client.rulings.start_due(rulings)

        async with asyncio.TaskGroup() as rulings:
            await self._every(1, start_rulings)

    async def forget_places(self) -> None:
        # A server may have added the bot again while it was off.
        await self._client.membership.call_the_roll()
        await self._app.servers.forget_removed(self._client.own_shards, self._app.clock())
        await self._app.together.forget_idle(self._client.own_shards)

    async def deal_ahead(self) -> None:
        # Somewhere it is already tomorrow, and somewhere still yesterday. The rest leaves time to prove par.
        today = self._app.clock().date()
        for offset in (0, 1, -1, 2, 3):
            await self._app.dealer.daily(today + offset * DAY)

    async def queue_posts(self) -> None:
        while await self._app.chores.queue_posts(self._client.own_shards):
            self._client.context.wake_outbox()

    async def watch_races(self) -> None:
        await self._app.races.watch(self._client.own_shards)
        self._client.context.wake_outbox()

    async def watch_events(self) -> None:
        await self._app.events.watch(self._client.own_shards)

    async def spread_news(self) -> None:
        while await self._app.chores.spread_news():
            self._client.context.wake_outbox()

    async def forget_old_offers(self) -> None:
        await self._app.exchange.forget_old_offers(self._app.clock())

    async def _every(
        self, seconds: float, chore: Callable[[], Awaitable[None]], after_a_failure: float = 2
    ) -> None:
        task, pause = asyncio.current_task(), 0.0
        # In Python 3.11 the connection pool's `wait_for` can swallow a cancellation.
        while not (task and task.cancelling()):
            await self._sleep(pause)
            pause = max(seconds, after_a_failure)
            try:
                await chore()
                pause = seconds
            except Refusal as delay:
                log.warning("%s has to wait: %s", chore.__name__, type(delay).__name__)
            except Exception:
                log.exception("Fault in %s", chore.__name__)
