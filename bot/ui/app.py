"""What every handler can reach."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.store.db import Database
from bot.ui.live_boards import LiveBoards
from bot.ui.turns import Turns


@dataclass
class App:
    db: Database
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    chance: random.Random = field(default_factory=random.SystemRandom)
    turns: Turns = field(default_factory=Turns)
    boards: LiveBoards = field(init=False)

    def __post_init__(self) -> None:
        self.boards = LiveBoards(self.db)
