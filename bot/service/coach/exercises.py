"""Puzzles and lessons: short positions from a stock, which leave a player's other games as they are."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from bot.errors import Damaged, Refusal
from bot.language import _, refused
from bot.model import days, puzzle_rating
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.lessons import LESSONS
from bot.model.modes.casual import RandomDealMode
from bot.model.modes.exercises import (
    DailyPuzzleMode,
    ExerciseMode,
    LessonMode,
    OnlookerPuzzleMode,
    PuzzleMode,
)
from bot.model.modes.mode import Kind
from bot.model.modes.onward import NextLesson
from bot.model.player import Asker
from bot.model.standings import PUZZLES
from bot.model.state import Status
from bot.service.account.servers import Servers
from bot.service.capacity.allowance import NEW_GAME
from bot.service.capacity.resources import Resources, Service
from bot.service.coach.helping import Helping
from bot.service.play.dealer import Dealer
from bot.service.play.playing import Playing, Started
from bot.store import exercises, helped
from bot.store.reports import stats
from engine import puzzles
from engine.board import Move
from engine.game import Game
from engine.plan import Plan


class Revealed(NamedTuple):
    saved: SavedGame
    rest: tuple[Move, ...]  # of the solution, from where the game now stands
    restarted: bool


class FirstTryOpen(Refusal):
    def __init__(self, puzzle: SavedGame) -> None:
        self.puzzle = puzzle
        super().__init__(
            _(
                "You are on your first try at a puzzle ({title}). Giving it up costs puzzle rating.",
                title=puzzle.mode.title,
            )
        )


class Exercises(Service):
    def __init__(
        self, resources: Resources, playing: Playing, servers: Servers, dealer: Dealer, helping: Helping
    ) -> None:
        super().__init__(resources)
        self._playing, self._servers, self._dealer, self._helping = playing, servers, dealer, helping

    async def puzzle(self, asker: Asker, moves: int | None = None) -> Started:
        """Their unfinished one comes back. Another length replaces it only once its first try is over."""
        if moves is not None and moves not in puzzles.LENGTHS:
            least, most = min(puzzles.LENGTHS), max(puzzles.LENGTHS)
            raise refused("Puzzles take from {least} to {most} moves.", least=least, most=most)
        last = await self._open_exercise(asker, PuzzleMode)
        if last and moves in (None, last.mode.move_limit):
            return await self._playing.resume(asker, last.id)
        if last and last.is_first_try:
            raise FirstTryOpen(last)
        return await self._new_puzzle(asker, moves)

    async def swap(self, asker: Asker, left: SavedGame, moves: int) -> tuple[Started, int | None]:
        """Give up a first try for a puzzle of that length. Also returns what that did to the rating."""
        rated = await self._open_exercise(asker, PuzzleMode)
        if not (rated and rated.id == left.id and left.is_first_try and moves in puzzles.LENGTHS):
            return await self.puzzle(asker, moves), None
        return await self._new_puzzle(asker, moves), (await self._games.reload(left.id)).rating_change

    async def daily_puzzle(self, asker: Asker, day: date | None = None) -> Started:
        """Today's by default. One that was given up begins again."""
        day = day or (await self._servers.settings(asker.guild_id)).today(asker.now)
        if day > days.newest(asker.now):
            raise refused("That date is in the future here.")
        last_id = await exercises.daily_puzzle_id(self._db, asker.id, day)
        last = await self._playing.peek(asker.id, last_id) if last_id else None
        if last and last.status is not Status.RESIGNED:
            await self._servers.enrol(asker, last.id)
            return await self._playing.resume(asker, last.id)
        return await self._start(asker, DailyPuzzleMode.of(day), private=True)

    async def try_puzzle(self, asker: Asker, moves: int, index: int) -> Started:
        """An onlooker's own try. It is private, so that it gives the first player's answer away to nobody."""
        mode = OnlookerPuzzleMode(moves, index)
        if (last := await self._open_exercise(asker, OnlookerPuzzleMode)) and last.mode == mode:
            return await self._playing.resume(asker, last.id)
        return await self._start(asker, mode, private=True)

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

    async def after(self, asker: Asker, last: SavedGame) -> Started:
        """The exercise that follows `last`. If it has been begun already, a double tap must not skip it."""
        onward = last.mode.onward(last)
        newer = await self._open_exercise(asker, LessonMode if isinstance(onward, NextLesson) else PuzzleMode)
        if newer and newer.id > last.id:
            return await self._playing.resume(asker, newer.id)
        if isinstance(onward, NextLesson):
            return await self._lesson(asker, onward.lesson)
        is_left = newer and newer.id == last.id and not last.is_first_try
        return await (self._new_puzzle(asker) if is_left else self.puzzle(asker))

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
            return await self._start(asker, LessonMode(index), private=True)
        with suppress(Damaged):
            last = await self._games.latest(asker.id, Kind.CASUAL, asker.now)
            if last and last.is_open and last.game.steps:
                return await self._playing.resume(asker, last.id)
        deal = self._dealer.after_the_lessons()
        return await self._playing.start(asker, RandomDealMode(*deal), Game.begin(deal.start))

    async def _new_puzzle(self, asker: Asker, moves: int | None = None) -> Started:
        """By default it suits their rating."""
        if moves is None:
            rating = await stats.rating(self._db, asker.id, PUZZLES) or puzzle_rating.NEWCOMER
            moves = self._chance.choice(puzzle_rating.suitable_lengths(rating))
        stock = puzzles.count(moves)
        recent = (await exercises.puzzles_seen(self._db, asker.id, moves))[::-1][: stock - 1]
        index = self._chance.choice(sorted(set(range(stock)).difference(recent)))
        return await self._start(asker, PuzzleMode(moves, index))

    async def _open_exercise(self, asker: Asker, mode: type[ExerciseMode]) -> SavedGame | None:
        """A damaged game does not count, so that it keeps nobody from a new one."""
        open_ids = await exercises.open_ids(self._db, asker.id, mode)
        return await self._playing.peek(asker.id, open_ids[-1]) if open_ids else None

    async def _start(self, asker: Asker, mode: ExerciseMode, private: bool | None = None) -> Started:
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
        is_first_try = bool(mode.solution) and not await helped.find(self._db, asker.id, game.start)
        game_id = await exercises.start(
            self._db, asker.id, mode, game, asker.now, private, is_first_try, spared
        )
        await self._servers.enrol(asker, game_id)
        return Started(await self._games.reload(game_id, game.saved()), discarded_id=left)
