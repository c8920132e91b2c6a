"""Rulings and warnings that came too late for their move's answer, and their way onto the board."""

import asyncio
import logging
from typing import NamedTuple

from bot.chat.dispatch.codes import DISCORD_TROUBLE, code_of
from bot.chat.dispatch.context import Context
from bot.chat.together import live_board
from bot.errors import Refusal
from bot.model.shared import Owed, Stamp

log = logging.getLogger(__name__)

_AT_ONCE = 50  # games
_LONGEST_WAIT = 900  # seconds between two tries


class _Retry(NamedTuple):
    at: float = 0  # by the stopwatch
    wait: float = 1  # in seconds; it doubles with each try


class OwedRulings:
    """What is owed is stored with its game, so neither a kill nor a dead worker drops it."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._retries: dict[tuple[Stamp, Owed], _Retry] = {}
        self._busy: set[int] = set()  # channels

    async def start_due(self, tasks: asyncio.TaskGroup) -> None:
        """Each channel has a task of its own, so that a slow one holds up no other."""
        app = self._context.app
        owing = await app.together.owing(self._context.shards)
        self._retries = {debt: self._retries.get(debt, _Retry()) for debt in owing.values()}
        for channel_id, (stamp, owed) in owing.items():
            at, wait = self._retries[stamp, owed]
            if at <= app.stopwatch() and channel_id not in self._busy and len(self._busy) < _AT_ONCE:
                self._retries[stamp, owed] = _Retry(app.stopwatch() + wait, min(2 * wait, _LONGEST_WAIT))
                self._busy.add(channel_id)
                tasks.create_task(self._settle(channel_id, stamp.game_id))

    async def _settle(self, channel_id: int, game_id: int) -> None:
        try:
            async with self._context.app.turns.catching_up(channel_id) as shared:
                if shared.is_owed_an_edit:
                    await live_board.show_unasked(self._context, shared)
        except (Refusal, *DISCORD_TROUBLE) as trouble:
            cause = code_of(trouble) or type(trouble).__name__
            log.warning("The board of shared game %s has to wait: %s", game_id, cause)
        except Exception:
            log.exception("Fault in the ruling on shared game %s", game_id)
        finally:
            self._busy.remove(channel_id)
