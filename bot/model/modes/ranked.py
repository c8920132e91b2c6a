"""Ranked games: one try at a contest, against the clock and without help."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import ClassVar

from bot.language import _, translated
from bot.model.cells import titled
from bot.model.contest import Contest
from bot.model.modes.figures import AgainstPar, EventStanding, Figure, RaceStanding
from bot.model.modes.mode import Kind, Mode, Origin, Tally
from bot.model.modes.onward import EventLeaderboard, NextEventDeal, Onward
from bot.model.outcome import HasWon, Outcome, RecountEvent, Result, Score
from bot.model.state import GameState, Status
from engine.game import Game
from engine.phrase import say
from engine.progress import percent_done

QUICKEST_MOVE = timedelta(seconds=0.5)  # on average; nobody plays a whole game faster
_DELIVERY = timedelta(minutes=1)  # a move can come this long before Discord confirms the game's first board
_TOO_QUICK = say(
    "That took under half a second a move, which nobody can play, so it is no win, and on no leaderboard."
)


@dataclass(frozen=True)
class RankedMode(Mode):
    origin = Origin.BOT
    tallies = frozenset({Tally.STATS, Tally.DEAL_RECORDS, Tally.WINS})
    has_own_clock: ClassVar[bool] = True  # which starts when its player is first shown the board

    entered: Contest

    @property
    def contest(self) -> Contest:
        return self.entered

    @property
    def try_name(self) -> str | None:
        return f"challenge {self.contest.id}"  # stored marks were made with this word

    def is_try_under_way(self, state: GameState, now: datetime) -> bool:
        return self.is_at_stake(now) and state.is_open and not state.game.hints

    def points(self, moves: int) -> int:
        """Half for showing up and winning, half for playing well. Two poor wins beat one at par."""
        return 50 + round(50 * self.contest.par / moves)

    def stake(self, state: GameState, now: datetime) -> str:
        if not self.is_at_stake(now):
            return _("closed, so just for fun")
        if self.contest.par_proved:
            return _("par {par} (no win is shorter)", par=self.contest.par)
        return _("par {par} (what the bot needed)", par=self.contest.par)

    def tip(self, game: Game, now: datetime) -> str | None:
        is_beginning = not game.steps and self.is_at_stake(now)
        return _("You get one try, and the clock is running.") if is_beginning else None

    @property
    def early_resignation(self) -> str:
        return _("**Resigned** before the first move. That was your only try.")

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        if not state.is_won:
            return ()
        if state.is_ranked_win:
            return self._against_par(state), *self._standing(self.points(state.game.moves))
        if self.contest.is_too_late(state.finished_at):
            return (_("That was after the close, so it is no win, and on no leaderboard."),)
        return (translated(_TOO_QUICK),)

    def _against_par(self, won: GameState) -> Figure:
        par = self.contest.par
        if self.contest.par_proved and won.game.moves == par:
            return _("💎 **A perfect game!** No win is shorter than {par} moves.", par=par)
        return AgainstPar(par)

    def _win(self, before: GameState, game: Game, now: datetime) -> Outcome:
        if now < before.started_at - _DELIVERY:
            # The clock was set back while the bot was off, so the win gets the longest time possible.
            now = self.contest.closes_at
        took = now - before.started_at
        if self.contest.is_too_late(now) or took < game.moves * QUICKEST_MOVE:
            return Outcome(Status.WON, now, unranked=True, results=(HasWon(),))
        score = Score(self.contest.id, game.moves, took // timedelta(milliseconds=1))
        won = super()._win(before, game, now)
        return won._replace(results=(*self._scored(score, game), *won.results))

    def _scored(self, score: Score, game: Game) -> tuple[Result, ...]:
        """The score with its points, if it earns any, and the standings that it changes."""
        return (score,)

    def _standing(self, points: int) -> tuple[Figure, ...]:
        return ()


class RaceMode(RankedMode):
    """Its contest has the race's id."""

    kind = Kind.RACE
    has_own_clock = False
    try_name = None  # deleting one's data also takes one out of the race

    @property
    def title(self) -> str:
        return titled(_("Race"), self.cells)

    def outcome(self, before: GameState, game: Game, now: datetime, resigned: bool = False) -> Outcome:
        """Progress stands still once the race has closed, and a win that is too quick counts as none."""
        outcome = super().outcome(before, game, now, resigned)
        if not game.steps or self.contest.is_too_late(now):
            return outcome
        return outcome._replace(progress=0 if outcome.unranked else percent_done(game.start, game.board))

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        return (*super().figures(state, now), RaceStanding(self.contest))


@dataclass(frozen=True)
class EventMode(RankedMode):
    kind = Kind.EVENT

    event_id: int
    index: int  # among the event's deals
    has_next_deal: bool  # the event goes on, and its player has another deal to finish

    @property
    def title(self) -> str:
        return _("Event, deal {n}", n=self.index + 1)

    def onward(self, state: GameState) -> Onward:
        if self.has_next_deal and not self.contest.is_too_late(state.finished_at):
            return NextEventDeal(self.event_id)
        return EventLeaderboard(self.event_id)

    def _standing(self, points: int) -> tuple[Figure, ...]:
        return (EventStanding(self.event_id, points),)

    def _scored(self, score: Score, game: Game) -> tuple[Result, ...]:
        return replace(score, points=self.points(game.moves)), RecountEvent(self.event_id)
