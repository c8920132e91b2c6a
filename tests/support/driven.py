"""A bot on loopback whose time the test drives. The test speaks to its `Driver` through the gateway."""

import asyncio
import json
import shutil
import time
import traceback
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from bot.host import run
from bot.host.scheduler import Scheduler
from bot.service.app import App
from tests.support.forks import JOBS_IN_A_THREAD, Fork
from tests.support.loopback import NO_SOLVER_CHORES, Loopback


class DrivenLoopback(Loopback):
    """Its bots skip the solver's chores. One that is started with THE_BOT is left as it is."""

    def __init__(self, migrated_file):
        super().__init__()
        self.preamble = NO_SOLVER_CHORES
        self.ahead = timedelta()  # of real time, for each bot that starts
        self.cold = False  # whether a bot is a new interpreter, with a worker, that makes its own database
        self.awaits_servers = False  # whether a login takes discord.py's two seconds for them to arrive
        self._migrated_file, self._orders = migrated_file, []

    async def tick(self, **span):
        """Put the bots' clocks forward, and wait until each of their chores has had a whole turn since."""
        self.ahead += timedelta(**span)
        await self._order("tick", timedelta(**span).total_seconds())

    async def settle(self):
        """Let the requests end, tick, and let the outbox send all that is due. Then no more is coming."""
        await self._order("settle")

    async def until_inside(self, condition):
        """For what Discord can't see. The condition is an expression about `bot`, the client."""
        await self._order("until", condition)

    def changed(self, change=""):
        driver = f"Driver({self.ahead.total_seconds()}, {self.awaits_servers}).install()"
        return super().changed(f"from tests.support.driven import Driver; {driver}\n{change}")

    @asynccontextmanager
    async def bot(self, folder, program=(), **settings):
        program = program or self.changed()
        async with super().bot(folder, program, **settings) as process:
            if "-c" in program and not self.awaits_servers:
                # discord.py can lose a server that arrives just as it stops waiting for them.
                await self._order("until", "bot.is_ready()", shard=int(settings.get("SHARD_IDS", 0)))
            yield process

    def _start(self, program, folder, environment):
        if self.cold or "-c" not in program:
            return super()._start(program, folder, environment)
        if not (file := folder / "games.db").exists():
            shutil.copy(self._migrated_file, file)
        statements = JOBS_IN_A_THREAD + program[-1]
        return Fork(statements, folder=folder, environment=environment, output=folder / "log")

    async def _order(self, *order, shard=None):
        async with asyncio.timeout(60):
            for socket in list(self.shards.values()) if shard is None else [self.shards[shard]]:
                self._orders.append(fault := asyncio.get_running_loop().create_future())
                await self._send(socket, "ORDER", [len(self._orders) - 1, *order])
                assert not await fault, fault.result()

    def _hear(self, frame):
        if "done" in frame:
            self._orders[frame["done"]].set_result(frame["fault"])


class Driver:
    """In the bot's process. Time passes as usual there, and a tick cuts the scheduler's pauses short."""

    def __init__(self, ahead, awaits_servers):
        self._ahead, self._awaits_servers = ahead, awaits_servers
        self._ticks, self._ticked = 0, asyncio.Event()
        self._begun, self._done = {}, {}  # by chore: the ticks before its newest turn, and its last whole one
        self._obeying = set()

    def install(self):
        run.App = partial(
            App,
            clock=lambda: datetime.now(UTC) + timedelta(seconds=self._ahead),
            stopwatch=lambda: time.monotonic() + self._ahead,
        )
        run.Scheduler = self._scheduler

    async def tick(self, seconds=0):
        await self._bot.wait_until_ready()
        self._ahead, self._ticks = self._ahead + seconds, self._ticks + 1
        self._ticked.set()
        self._ticked.clear()
        while min(self._done.values()) < self._ticks:
            self._bot.context.wake_outbox()  # which ends its turn
            await asyncio.sleep(0.01)

    async def settle(self):
        await self.until("not bot.app.traffic.in_flight")
        await self.tick()
        # A notice stays due until it has been sent or put off.
        while await self._bot.app.notices.due(self._bot.own_shards, (), 1):  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def until(self, condition):
        while not eval(condition, {"bot": self._bot}):  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    def _scheduler(self, bot):
        self._bot = bot
        bot._connection.parsers["ORDER"] = lambda order: self._obeying.add(
            asyncio.create_task(self._obey(*order))
        )
        if not self._awaits_servers:
            bot._connection.guild_ready_timeout = 0
        return Scheduler(bot, self._sleep)

    async def _obey(self, number, order, *details):
        fault = None
        try:
            await getattr(self, order)(*details)
        except Exception:
            fault = traceback.format_exc()
        socket = self._bot._get_websocket(shard_id=self._bot.own_shards.ids[0]).socket
        await socket.send_str(json.dumps({"done": number, "fault": fault}))

    async def _sleep(self, seconds):
        chore = asyncio.current_task()
        self._done[chore] = self._begun.get(chore, 0)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds if self._done[chore] == self._ticks else 0):
                await self._ticked.wait()
        self._begun[chore] = self._ticks
