"""What every handler can reach."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from cachetools import LRUCache

from bot.dealer import Dealer
from bot.store.db import Database
from bot.ui.allowance import Allowance
from bot.ui.live_boards import LiveBoards
from bot.ui.servers import Servers
from bot.ui.traffic import Traffic
from bot.ui.turns import Turns
from bot.worker import Worker
from engine.plan import Plan


@dataclass
class App:
    db: Database
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    chance: random.Random = field(default_factory=random.SystemRandom)
    worker: Worker = field(default_factory=Worker)
    allowance: Allowance = field(default_factory=Allowance)
    plans: LRUCache[int, Plan] = field(default_factory=lambda: LRUCache(1000))  # hinted lines, by game
    traffic: Traffic = field(default_factory=Traffic)
    turns: Turns = field(default_factory=Turns)
    shared: LRUCache[int, int] = field(default_factory=lambda: LRUCache(1000))  # the channel, by game
    race_texts: LRUCache[int, str] = field(default_factory=lambda: LRUCache(1000))  # as last shown, by race
    countdown: timedelta = timedelta(seconds=3)
    servers: Servers = field(init=False)
    dealer: Dealer = field(init=False)
    boards: LiveBoards = field(init=False)

    def __post_init__(self) -> None:
        self.servers = Servers(self.db)
        self.dealer = Dealer(self.db, self.worker, self.chance)
        self.boards = LiveBoards(self.db)

    async def close(self) -> None:
        self.worker.close()
        await self.db.close()
