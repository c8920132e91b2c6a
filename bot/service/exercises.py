"""Puzzles and lessons: short positions from a stock, which leave a player's other games as they are."""

import random
from contextlib import suppress
from typing import NamedTuple

from bot.errors import Damaged, Refusal
from bot.language import _
from bot.model import puzzle_rating
from bot.model.game import SavedGame
from bot.model.lessons import LESSONS
from bot.model.modes.casual import RandomDealMode
from bot.model.modes.exercises import LessonMode, PuzzleMode
from bot.model.modes.mode import Kind
from bot.model.modes.onward import NextLesson
from bot.model.player import Asker
from bot.model.standings import PUZZLES
from bot.service.playing import Playing, Started
from bot.service.servers import Servers
from bot.store import exercises
from bot.store.db.connection import Database
from bot.store.games import Games
from bot.store.reports import stats
from engine import puzzles
from engine.board import Move
from engine.deals import deal
from engine.difficulty import easiest_deal
from engine.game import Game
from engine.plan import Plan


class Revealed(NamedTuple):
    saved: SavedGame
    rest: tuple[Move, ...]  # of the solution, from where the game now stands


class Exercises:
    def __init__(
        self, db: Database, games: Games, playing: Playing, servers: Servers, chance: random.Random
    ) -> None:
        self._db, self._games, self._playing = db, games, playing
        self._servers, self._chance = servers, chance

    async def puzzle(self, asker: Asker, moves: int | None = None) -> Started:
        """By default it suits their rating, unless a rated try is under way, which they would lose."""
        if moves is None:
            last = await self._open_game(asker, Kind.PUZZLE)
            if last and last.game.steps and last.rating_change is None:
                return await self._playing.resume(asker, last.id)
            rating = await stats.rating(self._db, asker.id, PUZZLES) or puzzle_rating.NEWCOMER
            moves = self._chance.choice(puzzle_rating.suitable_lengths(rating))
        elif moves not in puzzles.LENGTHS:
            least, most = min(puzzles.LENGTHS), max(puzzles.LENGTHS)
            raise Refusal(_("Puzzles take from {least} to {most} moves.", least=least, most=most))
        stock = puzzles.count(moves)
        recent = (await exercises.puzzles_seen(self._db, asker.id, moves))[::-1][: stock - 1]
        index = self._chance.choice(sorted(set(range(stock)).difference(recent)))
        return await self._start(asker, PuzzleMode(moves, index))

    async def lesson(self, asker: Asker, index: int = 0) -> Started:
        """After the last comes an easy deal, unless that would set a game of theirs aside."""
        if index < len(LESSONS):
            return await self._start(asker, LessonMode(index), private=True)
        if (last := await self._open_game(asker, Kind.CASUAL)) and last.game.steps:
            return await self._playing.resume(asker, last.id)
        number = easiest_deal(self._chance)
        return await self._playing.start(asker, RandomDealMode(number), Game.begin(deal(number)))

    async def after(self, asker: Asker, last: SavedGame) -> Started:
        """The exercise that follows `last`. If it has been begun already, a double tap must not skip it."""
        if (newer := await self._open_game(asker, last.mode.kind)) and newer.id > last.id:
            return await self._playing.resume(asker, newer.id)
        match last.mode.onward(last):
            case NextLesson(index):
                return await self.lesson(asker, index)
        return await self.puzzle(asker)

    async def reveal(self, asker: Asker, saved: SavedGame) -> Revealed:
        """A puzzle's solution, from its start if the player has strayed from it."""
        puzzle = saved.mode
        assert isinstance(puzzle, PuzzleMode)
        rest = Plan(saved.game.start, True, puzzle.solution).rest(saved.game)
        on_track = saved.game.moves + len(rest) == puzzle.goal and rest
        game = saved.game if on_track else saved.game.restart()
        saved = await self._playing.play(asker, saved, game if game.assisted else game.with_hint())
        return Revealed(saved, rest if on_track else puzzle.solution)

    async def _open_game(self, asker: Asker, kind: Kind) -> SavedGame | None:
        """A damaged one does not count, so that it keeps nobody from a new one."""
        with suppress(Damaged):
            if (last := await self._games.latest(asker.id, kind, asker.now)) and last.is_open:
                return last
        return None

    async def _start(
        self, asker: Asker, mode: PuzzleMode | LessonMode, private: bool | None = None
    ) -> Started:
        left = None
        for left in await exercises.open_ids(self._db, asker.id, mode.kind):
            try:
                await self._playing.resign(asker, await self._games.reload(left))
            except Damaged:
                await exercises.close_damaged(self._db, left, asker.now)
        game = Game.begin(mode.start)
        game_id = await exercises.start(self._db, asker.id, mode, game, asker.now, private)
        await self._servers.enrol(asker, game_id)
        return Started(await self._games.reload(game_id, game), discarded_id=left)
