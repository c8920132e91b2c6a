"""`/metrics` and `/healthz`."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot import metrics
from bot.chat.client import FreeCellBot
from bot.errors import HostError, Unavailable
from bot.store.db.connection import Database

_LAG_INTERVAL = 0.5
_DATABASE_SECONDS = 3


@asynccontextmanager
async def monitored(bot: FreeCellBot, db: Database, host: str, port: int) -> AsyncIterator[None]:
    async def health(_request: web.Request) -> web.Response:
        trouble = await _trouble(bot)
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    metrics.QUEUES.labels("requests").set_function(lambda: bot.app.traffic.in_flight)
    metrics.QUEUES.labels("database").set_function(lambda: db.waiting_writers)
    metrics.QUEUES.labels("worker").set_function(lambda: bot.app.worker.queued)
    metrics.QUEUES.labels("outbox").set_function(lambda: bot.outbox.under_way)
    logging.getLogger().addHandler(metrics.ErrorCounter(logging.WARNING))
    site = web.Application()
    site.add_routes([web.get("/metrics", make_aiohttp_handler()), web.get("/healthz", health)])
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        raise HostError(f"Can't serve METRICS_PORT {port} on METRICS_HOST {host}: {error}") from None
    lag = asyncio.create_task(_measure_lag())
    try:
        yield
    finally:
        lag.cancel()
        await runner.cleanup()


async def _trouble(bot: FreeCellBot) -> str | None:
    """The solver is left out: play goes on without it, and it comes back by itself."""
    if not bot.is_connected:
        return "not connected to Discord"
    try:
        await asyncio.wait_for(bot.app.installation.registered_commands(), _DATABASE_SECONDS)
    except (Unavailable, TimeoutError):
        return "the database does not answer"
    return None


async def _measure_lag() -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + _LAG_INTERVAL
        await asyncio.sleep(_LAG_INTERVAL)
        metrics.LOOP_LAG.observe(max(loop.time() - due, 0))
