"""The daily: a ranked game that anyone can finish, with hints if need be, and share however it ends."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from bot.language import _, percent
from bot.model import days
from bot.model.help import Help
from bot.model.modes.figures import Cheer, DailyStanding, Figure, Squares, StreakNews
from bot.model.modes.mode import Kind
from bot.model.modes.onward import Share
from bot.model.modes.ranked import RankedMode
from bot.model.outcome import HasWon, JudgeFeat, Outcome, RecountDailies, RecountStreak, Result, Score
from bot.model.state import GameState, Status
from engine.game import Game
from engine.squares import furthest, squares

POINTS_WITH_HINTS = 25  # half of the poorest win's


@dataclass(frozen=True)
class DailyMode(RankedMode):
    """A hint in its game's log ends the ranked try, and the game goes on with the coach."""

    kind = Kind.DAILY

    day: date

    @property
    def try_name(self) -> str:
        return str(self.day)

    def help_on_offer(self, now: datetime) -> Help:
        return Help.HINT

    # What an action comes to

    def outcome(self, before: GameState, game: Game, now: datetime, resigned: bool = False) -> Outcome:
        """A try that ends without points is a missed date at once."""
        outcome = super().outcome(before, game, now, resigned)
        if outcome.status is Status.OPEN or RecountDailies(self.day) in outcome.results:
            return outcome
        return outcome._replace(results=(*outcome.results, RecountStreak()))

    def onward(self, state: GameState) -> Share:
        return Share(self.day)

    def _win(self, before: GameState, game: Game, now: datetime) -> Outcome:
        if not game.hints or self.contest.is_too_late(now):
            return super()._win(before, game, now)
        score = Score(self.contest.id, None, None, POINTS_WITH_HINTS, squares(game))
        return Outcome(Status.WON, now, unranked=True, results=(score, RecountDailies(self.day), HasWon()))

    def _scored(self, score: Score, game: Game) -> tuple[Result, ...]:
        return (
            replace(score, points=self.points(game.moves), squares=squares(game)),
            JudgeFeat(self.contest.id, game.moves - self.contest.par),
            RecountDailies(self.day),
        )

    # What its boards say

    @property
    def title(self) -> str:
        return _("Daily {date}", date=days.in_words(self.day))

    def stake(self, state: GameState, now: datetime) -> str:
        if state.game.hints and self.is_at_stake(now):
            # Translators: follows "12 moves" on one line of a phone, so keep it short.
            return _("with hints, for {n} points", n=POINTS_WITH_HINTS)
        return super().stake(state, now)

    def tip(self, game: Game, now: datetime) -> str | None:
        return None if game.hints else super().tip(game, now)

    def cost_of_resigning(self, state: GameState, now: datetime) -> str | None:
        if not self.is_at_stake(now):
            return None
        if state.game.hints:
            return _("You lose the {n} points, and this day of your streak.", n=POINTS_WITH_HINTS)
        return _(
            "Your streak would miss this day. Finishing with `/hint` keeps it, and scores {n} points.",
            n=POINTS_WITH_HINTS,
        )

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        """The news of a streak is for its player, and only until the close. So it is never shared."""
        if state.is_open:
            return ()
        if self._is_finished_with_hints(state):
            verdict: tuple[Figure, ...] = (
                _("You finished with hints: no win, but it counts for your streak."),
            )
        elif state.is_won:
            verdict = () if state.is_ranked_win else super().figures(state, now)
        else:
            verdict = (
                (_("You got {share} of the way.", share=self._furthest(state)),) if state.game.steps else ()
            )
        return *verdict, *self.shared_figures(state), *[StreakNews(self.day)] * self.is_at_stake(now)

    def shared_ending(self, state: GameState, time: str) -> str:
        """It follows the player's name."""
        if state.is_ranked_win:
            return _("won in {time}", time=time)
        if self._is_finished_with_hints(state):
            return _("finished with hints")
        if state.is_won:
            return _("finished, but not ranked")
        return _("got {share} of the way", share=self._furthest(state))

    def shared_figures(self, state: GameState) -> tuple[Figure, ...]:
        story = Squares(squares(state.game), state.is_ranked_win)
        if state.is_ranked_win:
            standing = DailyStanding(self.day, self.points(state.game.moves))
            return story, self._against_par(state), standing, Cheer(self.contest, state.game.moves)
        if self._is_finished_with_hints(state):
            return story, DailyStanding(self.day, POINTS_WITH_HINTS)
        return (story,)

    def _is_finished_with_hints(self, state: GameState) -> bool:
        return state.unranked and bool(state.game.hints) and not self.contest.is_too_late(state.finished_at)

    @staticmethod
    def _furthest(state: GameState) -> str:
        return percent(furthest(state.game) / 100)
