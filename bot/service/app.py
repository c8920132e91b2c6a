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
from bot.service.capacity.resources import Resources
from bot.service.capacity.traffic import Traffic
from bot.service.capacity.worker import Worker
from bot.service.coach.best_lines import BestLines
from bot.service.coach.coaching import Coaching
from bot.service.coach.exchange import Exchange
from bot.service.coach.exercises import Exercises
from bot.service.coach.helping import Helping
from bot.service.coach.misses import Misses
from bot.service.coach.puzzles import Puzzles
from bot.service.compete.challenges import Challenges
from bot.service.compete.dailies import Dailies
from bot.service.compete.events import Events
from bot.service.compete.posts import Posts
from bot.service.compete.proving import Proving
from bot.service.compete.races import Races
from bot.service.play.dealer import Dealer
from bot.service.play.pars import Pars
from bot.service.play.playing import Playing
from bot.service.play.sharing import Sharing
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
        self.allowance, self.scrubber = Allowance(stopwatch), Scrubber(db, stopwatch)
        common = Resources(db, Games(db), clock, stopwatch, self.chance, self.worker, self.allowance)

        self.servers = servers = Servers(common)
        self.accounts, self.downloads = Accounts(common, self.scrubber), Downloads(common)
        self.installation, self.notices, self.chores = Installation(common), Notices(common), Chores(common)

        self.dealer, self.pars = Dealer(common), Pars(common)
        self.playing = playing = Playing(common, servers, self.dealer)
        self.sharing = Sharing(common, servers)

        self.helping = helping = Helping(common, playing)
        self.coaching = Coaching(common, playing, helping, self.pars)
        self.best_lines = BestLines(common, self.playing, helping, self.pars)
        self.exchange = Exchange(common)
        self.exercises = Exercises(common, playing, servers, self.dealer, helping)
        self.misses = Misses(common, playing)
        self.puzzles = Puzzles(common, playing, servers, self.exercises, self.misses)

        self.posts, self.proving = Posts(common, servers), Proving(common, self.traffic)
        self.dailies = Dailies(common, playing, servers, self.dealer)
        self.events = Events(common, playing, servers, self.dealer, self.queues)
        self.races = Races(common, playing, servers, self.dealer, self.queues, countdown)
        self.challenges = Challenges(common, playing, servers, self.dealer, self.queues)

        shared_games = SharedGames(db)
        self.together = Together(common, shared_games, servers)
        self.turns = Turns(common, self.together, shared_games, self.dealer)

    async def close(self) -> None:
        self.worker.close()
        await self._db.close()
