"""Beginning exercises, which leave a player's other games as they are, and the lessons among them."""

from contextlib import suppress
from typing import NamedTuple

from bot.errors import Damaged
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.lessons import LESSONS
from bot.model.modes.casual import RandomDealMode
from bot.model.modes.exercises import ExerciseMode, LessonMode
from bot.model.modes.mode import Kind
from bot.model.modes.onward import NextLesson
from bot.model.player import Asker
from bot.service.account.servers import Servers
from bot.service.capacity.allowance import NEW_GAME
from bot.service.capacity.resources import Resources, Service
from bot.service.coach.helping import Helping
from bot.service.play.dealer import Dealer
from bot.service.play.playing import Playing, Started
from bot.store import exercises, helped
from engine.board import Move
from engine.game import Game
from engine.plan import Plan


class Revealed(NamedTuple):
    saved: SavedGame
    rest: tuple[Move, ...]  # of the solution, from where the game now stands
    restarted: bool


class Exercises(Service):
    def __init__(
        self, resources: Resources, playing: Playing, servers: Servers, dealer: Dealer, helping: Helping
    ) -> None:
        super().__init__(resources)
        self._playing, self._servers, self._dealer, self._helping = playing, servers, dealer, helping

    async def learn(self, asker: Asker) -> Started:
        """The lessons go on where they were left. After the last, they begin again."""
        index = 0
        with suppress(Damaged):
            if last := await self._games.latest(asker.id, Kind.LESSON, asker.now):
                if last.is_open:
                    return await self._playing.resume(asker, last.id)
                if isinstance(onward := last.mode.onward(last), NextLesson):
                    index = (onward.lesson if last.is_won else onward.lesson - 1) % len(LESSONS)
        return await self._lesson(asker, index)

    async def after_a_lesson(self, asker: Asker, last: SavedGame, onward: NextLesson) -> Started:
        """If the next has been begun already, a double tap must not skip it."""
        if newer := [one for one in await self.open_ones(asker, LessonMode) if one.id > last.id]:
            return await self._playing.resume(asker, newer[-1].id)
        return await self._lesson(asker, onward.lesson)

    async def reveal(self, asker: Asker, saved: SavedGame) -> Revealed:
        """A puzzle's solution, from its start if the player has strayed from it."""
        solution = saved.mode.solution
        rest = Plan(saved.game.start, True, solution).rest(saved.game)
        on_track = saved.game.moves + len(rest) == len(solution) and rest
        restarted = not on_track and saved.game.moves > 0
        game = saved.game.restart() if restarted else saved.game
        rest = rest if on_track else solution
        saved = await self._playing.play(asker, saved, game if game.advised else game.with_hint(rest[0]))
        await self._helping.note(asker, Help.SOLUTION, saved.mode, saved.game.start, is_fresh=False)
        return Revealed(await self._games.reload(saved.id), rest, restarted)

    async def _lesson(self, asker: Asker, index: int) -> Started:
        """After the last comes an easy deal, unless that would set a game of theirs aside."""
        if index < len(LESSONS):
            return await self.start(asker, LessonMode(index), private=True)
        with suppress(Damaged):
            last = await self._games.latest(asker.id, Kind.CASUAL, asker.now)
            if last and last.is_open and last.game.steps:
                return await self._playing.resume(asker, last.id)
        deal = self._dealer.after_the_lessons()
        return await self._playing.start(asker, RandomDealMode(*deal), Game.begin(deal.start))

    async def open_ones(self, asker: Asker, mode: type[ExerciseMode]) -> list[SavedGame]:
        """A damaged game does not count, so that it keeps nobody from a new one."""
        open_ids = await exercises.open_ids(self._db, asker.id, mode)
        return [saved for one in open_ids if (saved := await self._playing.peek(asker.id, one))]

    async def open_or_start(self, asker: Asker, mode: ExerciseMode, private: bool) -> Started:
        if same := [one for one in await self.open_ones(asker, type(mode)) if one.mode == mode]:
            return await self._playing.resume(asker, same[-1].id)
        return await self.start(asker, mode, private)

    async def start(
        self, asker: Asker, mode: ExerciseMode, private: bool | None = None, is_tried: bool = True
    ) -> Started:
        """Without `is_tried` it has no first try, so giving it up is no miss."""
        self._allowance.store(asker.id, NEW_GAME)
        left, spared = None, set()
        for open_id in await exercises.open_ids(self._db, asker.id, type(mode)):
            try:
                if not mode.takes_the_place_of((older := await self._games.reload(open_id)).mode):
                    spared.add(open_id)
                    continue
                await self._playing.resign(asker, older)
            except Damaged:
                await exercises.close_damaged(self._db, open_id, asker.now)
            left = open_id
        game = Game.begin(mode.start)
        is_first_try = (
            is_tried and mode.has_a_first_try and not await helped.find(self._db, asker.id, game.start)
        )
        game_id = await exercises.start(
            self._db, asker.id, mode, game, asker.now, private, is_first_try, spared
        )
        await self._servers.enrol(asker, game_id)
        return Started(await self._games.reload(game_id, game.saved()), discarded_id=left)
