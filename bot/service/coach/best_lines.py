"""The shortest win known from a game's start: who may see it, and what seeing it costs."""

from bot.language import refused
from bot.model.best_line import BestLine, ShownLine
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.modes.casual import ChosenDealMode, ImportMode
from bot.model.modes.mode import Mode
from bot.model.player import Asker
from bot.service.capacity import jobs
from bot.service.capacity.allowance import BEST_LINE
from bot.service.capacity.resources import Resources, Service
from bot.service.capacity.worker import Urgency
from bot.service.coach.helping import Helping
from bot.service.play import fair_play
from bot.service.play.pars import Pars
from bot.service.play.playing import Playing, Started
from bot.store import best_lines
from engine.board import Board
from engine.deals import Deal
from engine.game import Game
from engine.solver.answers import Solution, Verdict

PROOF_SECONDS = 4  # for which others' hints may have to wait, once for each deal


class BestLines(Service):
    """Only the first look at a line may `search`, so that the line stays the same from step to step."""

    def __init__(self, resources: Resources, playing: Playing, helping: Helping, pars: Pars) -> None:
        super().__init__(resources)
        self._playing, self._helping, self._pars = playing, helping, pars

    async def of_game(self, asker: Asker, saved: SavedGame, search: bool) -> ShownLine:
        await fair_play.allow_coaching(self._db, saved, asker.now)
        if saved.is_open:
            raise refused("The best line comes after the game: win it or `/resign` first.")
        par = await self._pars.of(saved)
        return await self._show(asker, saved.mode, saved.game, par, search)

    async def of_deal(self, asker: Asker, mode: ChosenDealMode, search: bool) -> ShownLine:
        """For a shared game, which is gone once its channel has dealt the next."""
        assert mode.deal
        game = Game.begin(mode.deal.start)
        await fair_play.refuse_if_secret(self._db, game.start, mode.deal, asker.now)
        return await self._show(asker, mode, game, None, search)

    async def play_game(self, asker: Asker, saved: SavedGame) -> Started:
        """A new game that takes the moves of this game's line: the same start, with the same autoplay."""
        await fair_play.allow_coaching(self._db, saved, asker.now)
        game, is_secret = Game.begin(saved.game.start, saved.game.autoplay), saved.mode.is_at_stake(asker.now)
        deal = None if is_secret else saved.mode.deal  # the title would give it away
        mode = ChosenDealMode(*deal, to_beat=None) if deal else ImportMode.of(game, None)
        return await self._playing.start(asker, mode, game, is_secret or saved.private, keeps_autoplay=True)

    async def play_deal(self, asker: Asker, deal: Deal) -> Started:
        """Likewise for a shared game's line, which needs autoplay."""
        mode = ChosenDealMode(*deal, to_beat=None)
        return await self._playing.start(asker, mode, Game.begin(deal.start), keeps_autoplay=True)

    async def _show(self, asker: Asker, mode: Mode, played: Game, par: int | None, search: bool) -> ShownLine:
        start = played.start
        found = await best_lines.known(self._db, start)
        can_be_bettered = found is None or (found.proved is None and self._worker.has_exact_search)
        if search and can_be_bettered:
            found = await self._search(asker, mode, start)
        if (shown := ShownLine.of(found, played, par)) is None:
            raise refused("I found no way to win this deal, from the very start.")
        if not shown.is_own:
            await self._helping.note(asker, Help.BEST_LINE, mode, start, is_fresh=search)
        return shown

    async def _search(self, asker: Asker, mode: Mode, start: Board) -> BestLine | None:
        found = Solution(Verdict.LOST)
        if not mode.is_known_lost:
            seconds = PROOF_SECONDS if self._worker.has_exact_search else None
            with self._allowance.spend(asker.id, BEST_LINE):
                found = await self._worker.run(Urgency.SLOW, asker.id, jobs.best_line, start, seconds)
        if found.verdict is Verdict.LOST:
            raise refused("There is no best line: this game could not be won, from the very start.")
        if found.line:
            await best_lines.offer(self._db, start, BestLine.of(found))
        return await best_lines.known(self._db, start)
