"""The one place that tells a player's mistake from our fault, and sees that both get an answer."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from bot import metrics
from bot.chat.dispatch.codes import DISCORD_TROUBLE, DM_REFUSED, EXPIRED, code_of
from bot.chat.dispatch.reply import Rows
from bot.chat.dispatch.request import Request
from bot.errors import Refusal, Unavailable
from bot.language import _, translated
from bot.service.capacity.traffic import Busy
from engine.errors import FreeCellError

log = logging.getLogger(__name__)

Work: TypeAlias = Callable[[], Awaitable[None]]
_TIDYING_SECONDS = 30


class RefusalWithButtons(Refusal):
    """A refusal that offers a way on."""

    def __init__(self, text: str, rows: Rows) -> None:
        super().__init__(text)
        self.rows = rows


async def serve(request: Request, name: str, work: Work, queued: bool = True) -> None:
    with request.app.traffic.counted():
        began = time.perf_counter()
        metrics.REQUESTS.labels(await _answer(request, name, work, queued)).inc()
        metrics.LATENCY.labels(name).observe(time.perf_counter() - began)
        for chore in (request.close, *request.afterwards):
            with suppress(Refusal, *DISCORD_TROUBLE):  # often the message is gone already
                async with asyncio.timeout(_TIDYING_SECONDS):
                    await chore()


async def _answer(request: Request, name: str, work: Work, queued: bool) -> str:
    """Returns how it ended."""
    try:
        with request.app.traffic.admitted():
            if queued:
                async with request.in_turn():
                    await work()
            else:
                await request.load_viewer()
                await work()
    except (Refusal, FreeCellError) as refusal:
        rows = refusal.rows if isinstance(refusal, RefusalWithButtons) else ()
        await _say(request, translated(refusal.args[0]), rows)
        return "busy" if isinstance(refusal, Busy | Unavailable) else "refused"
    except DISCORD_TROUBLE as trouble:
        code = code_of(trouble)
        log.warning("Discord did not take the answer to %s: %s %s", name, type(trouble).__name__, code or "")
        if code not in (*EXPIRED, *DM_REFUSED):
            await _say(request, _("Discord didn't take my answer. Your game is safe, and `/board` shows it."))
        return "undelivered"
    except Exception:
        reference = secrets.token_hex(4)
        log.exception("Fault %s in %s", reference, name)
        await _say(
            request,
            _(
                "Something went wrong on my side. `/board` shows where your game stands. "
                "If it happens again, give the bot's host this reference: `{reference}`",
                reference=reference,
            ),
        )
        return "fault"
    return "answered"


async def _say(request: Request, text: str, rows: Rows = ()) -> None:
    with suppress(*DISCORD_TROUBLE):
        await request.tell(text, rows)
