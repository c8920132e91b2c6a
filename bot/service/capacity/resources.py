"""What one process has for all its use cases."""

import random
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from bot.service.capacity.allowance import Allowance
from bot.service.capacity.worker import Worker
from bot.store.db.connection import Database
from bot.store.games import Games


class Resources(NamedTuple):
    db: Database
    games: Games
    clock: Callable[[], datetime]
    stopwatch: Callable[[], float]
    chance: random.Random
    worker: Worker
    allowance: Allowance


class Service:
    """A feature's use cases. Its constructor names the other services that it calls."""

    def __init__(self, resources: Resources) -> None:
        self._db, self._games, self._chance = resources.db, resources.games, resources.chance
        self._clock, self._stopwatch = resources.clock, resources.stopwatch
        self._worker, self._allowance = resources.worker, resources.allowance
