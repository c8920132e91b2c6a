"""`freecell-bot doctor`: a check of settings, database, token and solver. It changes no data."""

import asyncio
import os
import shutil
from pathlib import Path

import discord

from bot.config import Settings
from bot.errors import HostError, Refusal
from bot.host.login import logging_in, point_at_discord
from bot.service.capacity import jobs
from bot.service.capacity.worker import Urgency, Worker
from bot.store.db import checkup
from bot.store.db.connection import Database

_LEAST_FREE_MIB = 50


async def examine(settings: Settings) -> None:
    failed = []
    checks = {"settings": _settings, "database": _database, "token": _token, "solver": _solver}
    for name, check in checks.items():
        try:
            print(f"ok    {name}: {await check(settings)}", flush=True)
        except HostError as fault:
            print(f"FAIL  {name}: {fault}", flush=True)
            failed.append(f"{name}: {fault}")
    if failed:
        raise HostError(f"{len(failed)} of {len(checks)} checks failed, first the {failed[0]}")


async def _settings(settings: Settings) -> str:
    """Loading them was the check."""
    shards = ", ".join(map(str, settings.shard_ids or range(settings.shard_count)))
    metrics = f"on {settings.metrics_host}:{settings.metrics_port}" if settings.metrics_port else "off"
    return f"shard {shards} of {settings.shard_count}; metrics {metrics}"


async def _database(settings: Settings) -> str:
    db = Database(settings.database_url)
    if db.file and not await asyncio.to_thread(_is_there_with_room, db.file):
        return f"{db} will be made at the first start"
    return f"{db}, {await checkup.describe(db)}"


def _is_there_with_room(file: Path) -> bool:
    nearest = next(path for path in (file, *file.absolute().parents) if os.path.lexists(path))
    if nearest != file and not nearest.is_dir():
        raise HostError(f"{file} can't be made, because {nearest} is not a folder.")
    for path in (file, file.parent) if nearest == file else (nearest,):
        if not os.access(path, os.W_OK):
            raise HostError(f"This user may not write to {path}.")
    if (free := shutil.disk_usage(nearest).free // 2**20) < _LEAST_FREE_MIB:
        raise HostError(f"The disk of {file} has only {free} MiB free.")
    return nearest == file


async def _token(settings: Settings) -> str:
    """Only the web API is asked, so a running bot is not disturbed and no gateway login is used up."""
    token = settings.require_token()
    point_at_discord(settings)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with logging_in():
            await client.login(token)
            shards, _, logins = await client.http.get_bot_gateway()
    if client.application and client.application.interactions_endpoint_url:
        raise HostError("Clear the application's Interactions Endpoint URL, or no command reaches the bot.")
    if client.application and _adds_only_commands(client.application):
        raise HostError(
            "Add App leaves the bot itself out. Under Installation, add the scope `bot` to Guild Install."
        )
    if not logins["remaining"]:
        raise HostError("Today's logins are used up. Something is restarting the bot in a loop.")
    who = "on, so anyone" if client.application and client.application.bot_public else "off, so only you"
    return (
        f"{client.user}; Public Bot is {who} can add it to a server; "
        f"{logins['remaining']} logins left today; Discord advises SHARD_COUNT={shards}"
    )


def _adds_only_commands(application: discord.AppInfo) -> bool:
    to_servers = application.guild_integration_config
    defaults = to_servers.oauth2_install_params if to_servers else application.install_params
    return bool(defaults and not application.custom_install_url and "bot" not in defaults.scopes)


async def _solver(_settings: Settings) -> str:
    worker = Worker()
    try:
        await worker.run(Urgency.HINT, None, jobs.warm_up)
    except (Refusal, RuntimeError) as error:
        raise HostError(f"It does not start: {str(error).strip().splitlines()[-1]}") from None
    finally:
        worker.close()
    return "compiles and solves"
