"""Finding what a player got wrong, which for a resigned game takes the solver."""

from datetime import datetime, timedelta

from bot.errors import Refusal
from bot.language import refused
from bot.model.game import SavedGame
from bot.model.player import Asker
from bot.model.puzzles import OwnEscape, Puzzle
from bot.service.capacity import jobs
from bot.service.capacity.allowance import HINT
from bot.service.capacity.resources import Resources, Service
from bot.service.capacity.worker import Urgency
from bot.service.play import fair_play
from bot.service.play.playing import Playing
from bot.store import misses
from bot.store.misses import Candidate

PATIENCE = 5  # seconds for which a request looks through games that `examine` has not come to yet
_LOOK_AGAIN = timedelta(minutes=10)  # at a game that the coach may not help with now


class Misses(Service):
    def __init__(self, resources: Resources, playing: Playing) -> None:
        super().__init__(resources)
        self._playing = playing

    async def newest(self, asker: Asker) -> Puzzle | None:
        if isinstance(found := await misses.newest(self._db, asker.id, asker.now), Candidate):
            self._allowance.spend_aside(asker.id, HINT)
        deadline = self._stopwatch() + PATIENCE
        while isinstance(found, Candidate):
            if self._stopwatch() > deadline:
                raise refused("I'm still looking through the games that you resigned. Try again in a moment.")
            await self._settle(found, asker.now, Urgency.START, asker.id)
            found = await misses.newest(self._db, asker.id, asker.now)
        return found

    async def examine(self) -> None:
        """All resigned games, in spare time, so that no request meets a long row of them."""
        while candidate := await misses.any_candidate(self._db, now := self._clock()):
            try:
                await self._settle(candidate, now, Urgency.SPARE_TIME, None)
            except RuntimeError:  # a fault in the job, which must not keep other games waiting
                await misses.hold_back(self._db, candidate, now + _LOOK_AGAIN)
                raise

    async def of_a_game(self, asker: Asker, saved: SavedGame) -> Puzzle:
        await fair_play.allow_copying(self._db, saved, asker.now)
        with self._allowance.spend(asker.id, HINT):
            moment = await self._worker.run(Urgency.START, asker.id, jobs.losing_moment, saved.game)
        if not moment:
            raise refused(
                "I couldn't find the move that lost this game quickly enough to make a puzzle of it."
            )
        await misses.settle(self._db, Candidate(asker.id, saved.id), OwnEscape(moment))
        return OwnEscape(moment)

    async def _settle(
        self, candidate: Candidate, now: datetime, urgency: Urgency, asker_id: int | None
    ) -> None:
        moment = None
        if saved := await self._playing.peek(*candidate):
            try:
                await fair_play.allow_copying(self._db, saved, now)
            except Refusal:
                await misses.hold_back(self._db, candidate, now + _LOOK_AGAIN)
                return
            moment = await self._worker.run(urgency, asker_id, jobs.losing_moment, saved.game.in_retrospect())
        await misses.settle(self._db, candidate, moment and OwnEscape(moment))
