"""Which puzzle a player gets: one that suits their rating, the day's, the next of their climb, or a miss."""

from collections.abc import Sequence
from datetime import date

from bot.errors import Refusal
from bot.language import _, refused
from bot.model import days, puzzle_rating
from bot.model.game import SavedGame
from bot.model.modes.casual import FromEscapeMode
from bot.model.modes.puzzles import (
    ClimbMode,
    DailyPuzzleMode,
    MissedMode,
    OnlookerPuzzleMode,
    RatedPuzzleMode,
)
from bot.model.player import Asker
from bot.model.puzzles import Puzzle, PuzzleKind, StockPuzzle, WinIn
from bot.model.standings import CLIMBS, PUZZLES
from bot.model.state import Status
from bot.service.account.servers import Servers
from bot.service.capacity.resources import Resources, Service
from bot.service.coach.exercises import Exercises
from bot.service.coach.misses import Misses
from bot.service.play.playing import Playing, Started
from bot.store import exercises, misses
from bot.store.reports import stats
from engine.phrase import say
from engine.puzzles import LENGTHS

_MOST_REPLAYED = 50  # games, to count a player's tries; each older one counts as one


class FirstTryOpen(Refusal):
    def __init__(self, puzzle: SavedGame) -> None:
        self.puzzle = puzzle
        super().__init__(
            _(
                "You are on your first try at a puzzle ({title}). Giving it up costs puzzle rating.",
                title=puzzle.mode.title,
            )
        )


class NoMissLeft(Refusal):
    message = say(
        "**No misses left.** A puzzle that you fail comes back here, and so does the moment at which you "
        "lost a game that you resigned. A ranked game waits until its deal has closed."
    )


class Puzzles(Service):
    def __init__(
        self, resources: Resources, playing: Playing, servers: Servers, exercises: Exercises, misses: Misses
    ) -> None:
        super().__init__(resources)
        self._playing, self._servers, self._exercises, self._misses = playing, servers, exercises, misses

    async def of_kind(self, asker: Asker, kind: PuzzleKind | None = None) -> Started:
        """By default, the player's last of the two rated kinds. An unfinished puzzle comes back."""
        match kind := kind or await exercises.puzzle_kind(self._db, asker.id):
            case PuzzleKind.CLIMB:
                return await self._climb(asker)
            case PuzzleKind.MISSED:
                if not (puzzle := await self._misses.newest(asker)):
                    raise NoMissLeft
                return await self._exercises.open_or_start(asker, MissedMode(puzzle), private=True)
        if last := await self._open_rated(asker, kind):
            return await self._back_to(asker, last, kind)
        return await self._suitable(asker, kind)

    async def win_in(self, asker: Asker, moves: int) -> Started:
        """It replaces an open puzzle of another length only once that one's first try is over."""
        if moves not in LENGTHS:
            raise refused("Puzzles take from {least} to {most} moves.", least=LENGTHS[0], most=LENGTHS[-1])
        last = await self._open_rated(asker, PuzzleKind.WIN)
        if last and last.mode.move_limit == moves:
            return await self._back_to(asker, last, PuzzleKind.WIN)
        if last and last.is_first_try:
            raise FirstTryOpen(last)
        return await self._rated(asker, WinIn.shelf(moves))

    async def swap(self, asker: Asker, left: SavedGame, moves: int) -> tuple[Started, int | None]:
        """Give up a first try for a puzzle of that length. Also returns what that did to the rating."""
        rated = await self._open_rated(asker, PuzzleKind.WIN)
        if not (rated and rated.id == left.id and left.is_first_try and moves in LENGTHS):
            return await self.win_in(asker, moves), None
        return await self._rated(asker, WinIn.shelf(moves)), (await self._games.reload(left.id)).rating_change

    async def daily(self, asker: Asker, day: date | None = None) -> Started:
        """Today's by default. One that was given up begins again."""
        day = day or (await self._servers.settings(asker.guild_id)).today(asker.now)
        if day > days.newest(asker.now):
            raise refused("That date is in the future here.")
        last_id = await exercises.daily_puzzle_id(self._db, asker.id, day)
        last = await self._playing.peek(asker.id, last_id) if last_id else None
        if last and last.status is not Status.RESIGNED:
            await self._servers.enrol(asker, last.id)
            return await self._playing.resume(asker, last.id)
        return await self._exercises.start(asker, DailyPuzzleMode.of(day), private=True)

    async def tries(self, solved: SavedGame) -> int:
        """How many tries the player has needed, in all their games of this puzzle, also as a miss."""
        game_ids = await exercises.ids_of_the_same(self._db, solved)
        newest = [await self._playing.peek(solved.player_id, one) for one in game_ids[-_MOST_REPLAYED:]]
        return len(game_ids) + sum(one.game.fresh_starts for one in newest if one)

    async def for_an_onlooker(self, asker: Asker, puzzle: Puzzle) -> Started:
        """It is private, so that it gives the first player's answer away to nobody."""
        return await self._exercises.open_or_start(asker, OnlookerPuzzleMode(puzzle), private=True)

    async def from_a_review(self, asker: Asker, reviewed: SavedGame) -> Started:
        puzzle = await self._misses.of_a_game(asker, reviewed)
        return await self._exercises.open_or_start(asker, MissedMode(puzzle), private=True)

    async def after(self, asker: Asker, last: SavedGame, kind: PuzzleKind | None) -> Started:
        """The puzzle that follows `last`. If it has been begun already, a double tap must not skip it."""
        if kind is PuzzleKind.MISSED and last.mode.puzzle:
            if all(one.id <= last.id for one in await self._exercises.open_ones(asker, MissedMode)):
                await misses.put_last(self._db, asker.id, last.mode.puzzle)
        elif kind and last.is_open and isinstance(last.mode, RatedPuzzleMode) and not last.is_first_try:
            return await self._suitable(asker, kind)
        return await self.of_kind(asker, kind)

    async def rest_of_a_climb(self, asker: Asker) -> SavedGame | None:
        """The next puzzle, to be resigned, if the current game is the one that was last solved in a climb."""
        current = await self._playing.peek(asker.id)
        if not (current and current.is_won and isinstance(current.mode, ClimbMode)):
            return None
        is_the_last = current.id == await exercises.newest_id(self._db, asker.id, ClimbMode)
        return (await self._climb(asker, is_tried=False)).saved if is_the_last else None

    async def play_on(self, asker: Asker, escape: SavedGame) -> Started:
        """As a casual game, from where the escape was solved, or else from its start."""
        game = escape.game.copy_up_to(escape.game.moves if escape.is_won else 0)
        mode = FromEscapeMode(None, escape.mode.cells)
        for one in await self._playing.all_in_progress(asker):  # a double tap makes no second copy
            begun = await self._playing.peek(asker.id, one.id) if one.mode == mode else None
            if begun and begun.game.start == game.start:
                return await self._playing.resume(asker, begun.id)
        return await self._playing.start(asker, mode, game, escape.private)

    async def _climb(self, asker: Asker, is_tried: bool = True) -> Started:
        last_id = await exercises.newest_id(self._db, asker.id, ClimbMode)
        last = await self._playing.peek(asker.id, last_id) if last_id else None
        if last and last.is_open:
            return await self._playing.resume(asker, last.id)
        if last and last.is_won and isinstance(last.mode, ClimbMode):
            solved, best = last.mode.solved_before + 1, last.mode.to_beat
        else:
            solved, best = 0, await stats.rating(self._db, asker.id, CLIMBS) or 0
        puzzle = await self._unseen(asker, puzzle_rating.for_a_climb(solved))
        return await self._exercises.start(asker, ClimbMode(puzzle, solved, best), is_tried=is_tried)

    async def _open_rated(self, asker: Asker, kind: PuzzleKind) -> SavedGame | None:
        rated = await self._exercises.open_ones(asker, RatedPuzzleMode)
        return next((one for one in rated if one.mode.puzzle and one.mode.puzzle.kind is kind), None)

    async def _back_to(self, asker: Asker, rated: SavedGame, kind: PuzzleKind) -> Started:
        await exercises.note_puzzle_kind(self._db, asker.id, kind)
        return await self._playing.resume(asker, rated.id)

    async def _suitable(self, asker: Asker, kind: PuzzleKind) -> Started:
        rating = await stats.rating(self._db, asker.id, PUZZLES)
        shelves = puzzle_rating.suitable(kind, puzzle_rating.NEWCOMER if rating is None else rating)
        return await self._rated(asker, self._chance.choice(shelves))

    async def _rated(self, asker: Asker, shelf: Sequence[StockPuzzle]) -> Started:
        started = await self._exercises.start(asker, RatedPuzzleMode(await self._unseen(asker, shelf)))
        await exercises.note_puzzle_kind(self._db, asker.id, shelf[0].kind)
        return started

    async def _unseen(self, asker: Asker, shelf: Sequence[StockPuzzle]) -> Puzzle:
        """Or else the one that the player has not seen for longest."""
        last_seen = await exercises.puzzles_seen(self._db, asker.id)
        unseen = [puzzle for puzzle in shelf if puzzle.name not in last_seen]
        return self._chance.choice(unseen) if unseen else min(shelf, key=lambda one: last_seen[one.name])
