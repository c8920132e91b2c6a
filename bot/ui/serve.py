"""The one place that tells a player's mistake from our fault, and sees that both get an answer."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress

import discord

from bot.errors import Refusal
from bot.ui.reply import DISCORD_TROUBLE, shorten
from bot.ui.request import Request
from engine.errors import FreeCellError

log = logging.getLogger(__name__)

# Unknown interaction, already answered, unknown webhook, dead token: nothing more can be said.
_OUT_OF_REACH = (10062, 40060, 10015, 50027)


async def serve(
    request: Request, name: str, work: Callable[[], Awaitable[None]], in_turn: bool = True
) -> None:
    try:
        async with request.app.turns.of(request.user.id) if in_turn else nullcontext():
            await work()
    except (Refusal, FreeCellError) as refusal:
        await _say(request, str(refusal))
    except DISCORD_TROUBLE as trouble:
        # Only the kind and the code: the text of a network error can hold an interaction's token.
        code = trouble.code if isinstance(trouble, discord.HTTPException) else None
        log.warning("Discord did not take the answer to %s: %s %s", name, type(trouble).__name__, code or "")
        if code not in _OUT_OF_REACH:
            await _say(request, "Discord didn't take my answer. Your game is safe, and `/board` shows it.")
    except Exception:
        reference = secrets.token_hex(4)
        log.exception("Fault %s in %s", reference, name)
        await _say(
            request,
            "Something went wrong on my side. `/board` shows where your game stands. "
            f"If it happens again, give the bot's host this reference: `{reference}`",
        )
    for chore in (request.close, *request.afterwards):
        with suppress(Refusal, *DISCORD_TROUBLE):  # often the message is gone already
            await chore()


async def _say(request: Request, text: str) -> None:
    with suppress(*DISCORD_TROUBLE):
        await request.tell(shorten(text, 2000))
