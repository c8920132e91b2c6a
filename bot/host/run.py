"""`freecell-bot run`: the bot's life from login to shutdown."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress

import discord

from bot.chat.client import FreeCellBot
from bot.chat.dispatch.channels import PacedConnector
from bot.chat.dispatch.presence import invite_link
from bot.config import Settings
from bot.errors import HostError
from bot.host.login import logging_in, point_at_discord, ration_logins
from bot.host.monitor import monitored
from bot.host.scheduler import Scheduler
from bot.service.app import App
from bot.store.db import migrate
from bot.store.db.connection import Database

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)

_LULL_SECONDS, _FINISH_SECONDS = 2, 20
# Enough that a rush need not queue for one, and within the usual limit of 1,024 open files.
_CONNECTIONS = 500
_CLOSE_CODES = {
    4004: "Discord refused DISCORD_TOKEN. Was it reset?",
    4010: "Discord refused SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its SHARD_COUNT. `doctor` says how many shards it needs.",
}


def run(settings: Settings) -> None:
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_run(settings))


async def _run(settings: Settings) -> None:
    token = settings.require_token()
    point_at_discord(settings)
    stopping = _on_signal()
    db = Database(settings.database_url)
    app = App(db)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(app.close)
        # Before the login, of which Discord allows only so many a day.
        await migrate.migrate(db)
        share = len(settings.shard_ids) / settings.shard_count if settings.shard_ids else 1
        connector = PacedConnector(share, _CONNECTIONS + settings.shard_count)
        stack.push_async_callback(connector.close)
        bot = FreeCellBot(app, settings.shard_count, settings.shard_ids, connector)
        await stack.enter_async_context(bot)
        if settings.metrics_port:
            await stack.enter_async_context(monitored(bot, db, settings.metrics_host, settings.metrics_port))
        serving = asyncio.create_task(_serve(bot, token))
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        if not serving.done():
            await _finish(bot)
            serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving


async def _serve(bot: FreeCellBot, token: str) -> None:
    with logging_in():
        await bot.login(token)
        await ration_logins(bot)
        await bot.app.chores.note_on()  # before any player sees a streak that an outage must not end
    print(f"Logged in as {bot.user}. Add it to a server: {invite_link(bot)}", flush=True)
    bot.app.worker.warm_up()
    gc.collect()
    gc.freeze()  # what start-up made lives for ever, and collections need not walk it
    gc.set_threshold(2000)  # as from Python 3.13 on, so that requests in flight are walked less often
    chores = asyncio.create_task(Scheduler(bot).run())
    try:
        await bot.connect()
    except discord.ConnectionClosed as closed:
        raise HostError(_CLOSE_CODES.get(closed.code, f"Discord closed the gateway: {closed}")) from None
    finally:
        chores.cancel()
        await asyncio.wait([chores])  # or the database is closed under them


async def _finish(bot: FreeCellBot) -> None:
    """Hang up, in a quiet moment if one comes, and answer what has been asked."""
    log.info("Stopping")
    await bot.app.traffic.lull(_LULL_SECONDS)
    await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    await bot.app.traffic.lull(_FINISH_SECONDS)


def _on_signal() -> asyncio.Future[None]:
    loop = asyncio.get_running_loop()
    asked: asyncio.Future[None] = loop.create_future()
    for stop in (signal.SIGTERM, signal.SIGINT):  # the loop's own `add_signal_handler` is missing on Windows
        signal.signal(stop, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(asked.cancel))
    return asked
