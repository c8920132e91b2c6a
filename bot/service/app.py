"""The use cases, put together."""

import random
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from bot.model.race import COUNTDOWN
from bot.service.account.accounts import Accounts
from bot.service.account.download import Downloads
from bot.service.account.servers import Servers
from bot.service.capacity.allowance import Allowance
from bot.service.capacity.queues import Queues
from bot.service.capacity.traffic import Traffic
from bot.service.capacity.worker import Worker
from bot.service.coach.best_lines import BestLines
from bot.service.coach.coaching import Coaching
from bot.service.coach.exchange import Exchange
from bot.service.coach.exercises import Exercises
from bot.service.coach.helping import Helping
from bot.service.compete.dailies import Dailies
from bot.service.compete.events import Events
from bot.service.compete.posts import Posts
from bot.service.compete.proving import Proving
from bot.service.compete.races import Races
from bot.service.play.board_messages import BoardMessages
from bot.service.play.dealer import Dealer
from bot.service.play.pars import Pars
from bot.service.play.playing import Playing
from bot.service.together.shared_games import Together
from bot.service.together.turns import Turns
from bot.service.upkeep.chores import Chores
from bot.service.upkeep.installation import Installation
from bot.service.upkeep.notices import Notices
from bot.store.db.connection import Database
from bot.store.db.scrub import Scrubber
from bot.store.games import Games
from bot.store.reports.reader import Reader
from bot.store.shared_games import SharedGames


class App:
    def __init__(
        self,
        db: Database,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        chance: random.Random | None = None,
        worker: Worker | None = None,
        countdown: timedelta = COUNTDOWN,
        stopwatch: Callable[[], float] = lambda: time.monotonic(),
    ) -> None:
        """The clock tells dates, and may be set back. The stopwatch measures waits, in seconds."""
        self._db, self.clock, self.stopwatch = db, clock, stopwatch
        self.db: Reader = db  # for reports; every write goes through one of the services below
        self.chance, self.worker = chance or random.SystemRandom(), worker or Worker()
        self.traffic, self.queues = Traffic(), Queues()
        self.allowance = allowance = Allowance(stopwatch)
        games, self.servers = Games(db), Servers(db)
        self.scrubber = Scrubber(db, stopwatch)
        self.accounts, self.board_messages = Accounts(db, self.scrubber), BoardMessages(db)
        self.installation, self.notices = Installation(db, clock), Notices(db, clock)
        self.posts, self.chores = Posts(db, self.servers), Chores(db, clock, stopwatch)
        self.dealer = Dealer(db, self.worker, self.chance)
        self.playing = Playing(db, games, self.servers, allowance, self.dealer)
        self.pars = Pars(db, self.worker, allowance)
        self.downloads = Downloads(db, allowance)
        helping = Helping(db, games, self.playing)
        self.coaching = Coaching(db, games, self.playing, helping, self.worker, allowance, self.pars)
        self.best_lines = BestLines(db, helping, self.worker, allowance, self.pars)
        self.exchange = Exchange(db, self.worker, allowance)
        self.exercises = Exercises(
            db, games, self.playing, self.servers, self.dealer, helping, allowance, self.chance
        )
        self.proving = Proving(db, self.worker, self.traffic, clock)
        self.dailies = Dailies(db, games, self.playing, self.servers, self.dealer, clock)
        self.events = Events(db, self.playing, self.servers, self.dealer, self.queues, allowance, clock)
        self.races = Races(
            db, games, self.playing, self.servers, self.dealer, self.queues, allowance, clock, countdown
        )
        shared_games = SharedGames(db)
        self.together = Together(db, shared_games, self.servers, clock)
        self.turns = Turns(self.together, shared_games, self.dealer, self.worker, allowance, clock)

    async def close(self) -> None:
        self.worker.close()
        await self._db.close()
