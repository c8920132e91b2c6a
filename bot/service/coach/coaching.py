"""Hints, reviews and replays: who may have one, and what it costs them."""

from contextlib import suppress
from dataclasses import replace

from cachetools import LRUCache

from bot.errors import Refusal
from bot.language import refused
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.modes.casual import FromReviewMode
from bot.model.player import Asker
from bot.service.capacity import jobs
from bot.service.capacity.allowance import HINT, REPLAY, REVIEW
from bot.service.capacity.locks import Locks
from bot.service.capacity.resources import Resources, Service
from bot.service.capacity.worker import Urgency
from bot.service.coach.helping import Helping
from bot.service.play import fair_play
from bot.service.play.pars import Pars
from bot.service.play.playing import Playing, Started
from bot.store import best_lines
from engine.board import Move
from engine.plan import Plan
from engine.solver.answers import Advice, Review, Solution, Verdict
from render.look import Look
from render.replay import replay_gif


class Coaching(Service):
    def __init__(self, resources: Resources, playing: Playing, helping: Helping, pars: Pars) -> None:
        super().__init__(resources)
        self._playing, self._helping, self._pars = playing, helping, pars
        self._plans: LRUCache[int, Plan] = LRUCache(1000)  # hinted lines, by game
        self._proofs = Locks()  # by player

    async def hint(
        self, asker: Asker, saved: SavedGame, ends_the_try: bool = False
    ) -> tuple[SavedGame, Advice]:
        """The advice, and the game with the hint in its log. Only its player's word `ends_the_try`."""
        if not saved.mode.help_on_offer(asker.now):
            raise Refusal(saved.mode.why_no_help)
        if not (ends_the_try and saved.mode.is_try_under_way(saved, asker.now)):
            await fair_play.allow_coaching(self._db, saved, asker.now)
        advice = (planned := self.planned(saved)) or await self._search(asker, saved)
        await self._playing.make_current(saved)
        hinted = saved.game.with_hint(next(iter(advice.solution.line), None))
        saved = await self._playing.save(saved, hinted, asker.now)
        await self._helping.note(asker, Help.HINT, saved.mode, saved.game.start, is_fresh=not planned)
        return replace(saved, help=saved.help or Help.HINT), advice

    def planned(self, saved: SavedGame) -> Advice | None:
        """The rest of the hinted line, if the game is on it. Such a hint is free, and waits for nothing."""
        rest = plan.rest(saved.game) if (plan := self._plans.get(saved.id)) else ()
        return Advice(Solution(Verdict.WINNABLE, rest)) if rest else None

    def last_given(self, saved: SavedGame) -> Advice | None:
        """The hint that the player has already had in this position, if it is still at hand."""
        return self.planned(saved) if saved.is_open and saved.game.advised else None

    async def review(self, asker: Asker, saved: SavedGame) -> tuple[Review, bool]:
        """The findings, and whether seeing them has cost a record."""
        if saved.is_open and not saved.mode.contest:  # a ranked try can be over while its game goes on
            await fair_play.allow_coaching(self._db, saved, asker.now)  # or the advice below would be false
            raise refused(
                "A review comes after the game: win it or `/resign` first. Meanwhile there is `/hint`."
            )
        await self._allow_looking_back(asker, saved)
        return await self._assess(asker, saved), await self._helping.note_review(asker, saved)

    async def reviewed(self, asker: Asker, game_id: int, version: int) -> SavedGame:
        """The game that a review spoke of, for a closer look."""
        saved = (await self._playing.own(asker, game_id)).in_retrospect()
        if saved.version != version:
            raise refused("That game has gone on since this review. `/review` looks at it afresh.")
        await self._allow_looking_back(asker, saved)
        return saved

    async def play_on(self, asker: Asker, saved: SavedGame, moves: int, better: Move) -> Started:
        """A casual copy of a reviewed game up to there, in which the better move is the coach's advice."""
        deal = None if saved.mode.is_at_stake(asker.now) else saved.mode.deal  # the title would give it away
        private = bool(saved.mode.contest) or saved.private
        mode = FromReviewMode(deal.number if deal else None, saved.mode.cells)
        return await self._playing.start(asker, mode, saved.game.copy_up_to(moves).with_hint(better), private)

    async def replay(self, asker: Asker, saved: SavedGame, look: Look, caption: str) -> bytes:
        await self._allow_looking_back(asker, saved)
        with self._allowance.spend(asker.id, REPLAY):
            return await self._worker.run(Urgency.SLOW, asker.id, replay_gif, saved.game, look, caption)

    async def proves_lost(self, saved: SavedGame) -> bool:
        """Of a game's start. False also if the solver has no time, or the player has dealt another since."""
        player_id = saved.player_id
        async with self._proofs.of(player_id):
            with suppress(Refusal):
                if (stored := await self._games.by_id(saved.id)) and stored.is_open:
                    self._allowance.spend_aside(player_id, HINT)
                    return await self._worker.run(Urgency.SLOW, player_id, jobs.is_lost, saved.game.start)
        return False

    async def _allow_looking_back(self, asker: Asker, saved: SavedGame) -> None:
        await fair_play.allow_coaching(self._db, saved, asker.now)
        if not saved.game.moves:
            raise refused("That game has no moves to look back at.")

    async def _assess(self, asker: Asker, saved: SavedGame) -> Review:
        """It starts from what par and the best line have shown, so that the three agree."""
        par = await self._pars.of(saved)
        best = await best_lines.known(self._db, saved.game.start) if saved.game.autoplay else None
        known = min(filter(None, [par, len(best.moves) if best else None]), default=None)
        with self._allowance.spend(asker.id, REVIEW):
            found = await self._worker.run(
                Urgency.SLOW, asker.id, jobs.review, saved.game, known, self._worker.has_exact_search
            )
        if best and best.proved and found.to_win[0] == len(best.moves):
            return found._replace(shortest=found.shortest | {0})
        return found

    async def _search(self, asker: Asker, saved: SavedGame) -> Advice:
        game, exact = saved.game, self._worker.has_exact_search
        with self._allowance.spend(asker.id, HINT):
            advice = await self._worker.run(Urgency.HINT, asker.id, jobs.advise, game, exact)
        if advice.solution.verdict is Verdict.UNKNOWN:
            raise refused("I couldn't tell: I found neither a win from here nor proof that there is none.")
        self._plans[saved.id] = Plan(game.board, game.autoplay, advice.solution.line)
        return advice
