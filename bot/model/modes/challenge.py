"""A try at a challenge: a ranked game whose every ending counts, since progress can decide."""

from dataclasses import replace
from datetime import datetime

from bot.language import _
from bot.model.cells import titled
from bot.model.modes.figures import ChallengeStanding, Figure
from bot.model.modes.mode import Kind
from bot.model.modes.onward import ChallengeResult
from bot.model.modes.ranked import RankedMode
from bot.model.outcome import EndOfTry, Outcome, Result, Score
from bot.model.state import GameState, Status
from engine.game import Game


class ChallengeMode(RankedMode):
    """Its contest has the challenge's id."""

    kind = Kind.CHALLENGE
    can_be_outplayed = True
    try_name = None  # deleting one's data also ends the challenge

    def outcome(self, before: GameState, game: Game, now: datetime, resigned: bool = False) -> Outcome:
        """A try that is still running at the close is ended there, as it stood."""
        outcome = super().outcome(before, game, now, resigned)
        is_over_without_a_win = outcome.status is Status.RESIGNED or outcome.unranked
        if is_over_without_a_win and not self.contest.is_too_late(now):
            return outcome._replace(results=(EndOfTry.of(self.contest.id, game), *outcome.results))
        return outcome

    def onward(self, state: GameState) -> ChallengeResult:
        return ChallengeResult(self.contest.id)

    def _scored(self, score: Score, game: Game) -> tuple[Result, ...]:
        ended = EndOfTry.of(self.contest.id, game)
        return (replace(ended, moves=score.moves, milliseconds=score.milliseconds),)

    @property
    def title(self) -> str:
        # Translators: a game against one friend. It is a noun.
        return titled(_("Challenge"), self.cells)

    @property
    def aim(self) -> str:
        return _("Get all cards home, in the fewest moves.")

    def victory(self, game: Game, time: str) -> str:
        return _("🎉 **All cards home in {time}!**", time=time)

    def cost_of_resigning(self, state: GameState, now: datetime) -> str | None:
        return (
            _("In a challenge that neither player finishes, whoever got further wins.")
            if state.game.steps
            else None
        )

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        return (*super().figures(state, now), ChallengeStanding(self.contest.id))
