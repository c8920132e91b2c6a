"""`freecell-bot run`: the bot's life from login to shutdown."""

import asyncio

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.client import FreeCellBot
from bot.config import Settings
from bot.errors import HostError
from bot.scheduler import Scheduler
from bot.store.db import Database
from bot.ui.app import App


async def run(settings: Settings) -> None:
    token = settings.require_token()
    point_at_discord(settings)
    app = App(Database(settings.database_url))
    try:
        async with FreeCellBot(app) as bot:
            await _log_in(bot, token)
            print(f"Logged in as {bot.user}. Add it to a server: {bot.invite_link}", flush=True)
            app.worker.warm_up()
            chores = asyncio.create_task(Scheduler(app, bot).run())
            try:
                await bot.connect()
            finally:
                chores.cancel()
    finally:
        await app.close()


def point_at_discord(settings: Settings) -> None:
    """discord.py takes its addresses from class attributes, and from nowhere else."""
    if settings.api_url:
        Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


async def _log_in(bot: discord.Client, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise HostError("Discord refused DISCORD_TOKEN. Reset it on the application's Bot page.") from None
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise HostError(f"Can't log in to Discord: {error}") from None
