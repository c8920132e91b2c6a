"""Reaching Discord, and saying in one line why not."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat.dispatch.codes import DISCORD_TROUBLE
from bot.config import Settings
from bot.errors import HostError, Unavailable

if TYPE_CHECKING:
    from bot.chat.client import FreeCellBot

log = logging.getLogger(__name__)


def point_at_discord(settings: Settings) -> None:
    """discord.py takes its addresses from class attributes, and from nowhere else."""
    if settings.api_url:
        Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


@contextmanager
def logging_in() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError("Discord refused DISCORD_TOKEN. Reset it on the application's Bot page.") from None
    except DISCORD_TROUBLE as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__  # a proxy may send a whole page
        raise HostError(f"Can't log in to Discord: {cause}") from None
    except Unavailable:
        raise HostError("Can't start: the database is held, full or out of reach.") from None


async def ration_logins(bot: "FreeCellBot") -> None:
    """Discord resets the token once a day's logins are used up, as a supervisor's restarts can do."""
    _, _, logins = await bot.http.get_bot_gateway()
    bot.logins_at_once = logins["max_concurrency"]
    if seconds := login_delay(
        logins["remaining"], logins["total"], logins["reset_after"] / 1000, bot.own_shards.total
    ):
        log.warning(
            "Only %d logins are left today, so I wait %.0f s. Why so many restarts?",
            logins["remaining"],
            seconds,
        )
        await asyncio.sleep(seconds)


def login_delay(left: int, allowed: int, seconds_to_reset: float, shards: int) -> float:
    """Once half are gone, half of the rest are spread over the time to the reset. So some always remain."""
    return 0 if 2 * left > allowed else seconds_to_reset / max(left // (2 * shards), 1)
