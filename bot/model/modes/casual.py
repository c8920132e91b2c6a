"""Casual games. A player has one of them open, and beginning another puts that one away."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import ClassVar

from bot.language import _, ngettext
from bot.model.cells import titled
from bot.model.modes.figures import DealRecords, Figure
from bot.model.modes.mode import Kind, Mode, Origin, Tally
from bot.model.modes.onward import Onward, SameDeal
from bot.model.outcome import Outcome
from bot.model.state import GameState, Status
from engine.deals import Deal
from engine.game import Game

OFFER_LIFE = timedelta(days=8)  # of an import that is not accepted; its button must work a week later


@dataclass(frozen=True)
class CasualMode(Mode):
    kind = Kind.CASUAL
    could_be_secret: ClassVar[bool] = True  # the player may have picked the deal of an open ranked game

    number: int | None  # of the deal, if that is known and may be shown
    cell_count: int

    @property
    def deal(self) -> Deal | None:
        return Deal(self.number, self.cell_count) if self.number else None

    @property
    def cells(self) -> int:
        return self.cell_count

    @property
    def title(self) -> str:
        return titled(self._name, self.cells)

    @property
    def _name(self) -> str:
        return _("Deal {deal}", deal=self.number)

    def autoplay(self, game: Game, preferred: bool) -> bool:
        return preferred

    @classmethod
    def making_room(cls, has_had_a_move: bool, now: datetime) -> Outcome | None:
        """What becomes of the open game when another takes its place. None if it leaves no trace."""
        return Outcome(Status.SET_ASIDE, now) if has_had_a_move else None

    def onward(self, state: GameState) -> Onward | None:
        return self.deal and SameDeal(self.deal, state.moves_to_beat)


@dataclass(frozen=True)
class ChosenDealMode(CasualMode):
    origin = Origin.PLAYER
    tallies = frozenset({Tally.STATS, Tally.CASUAL_STREAK, Tally.DEAL_RECORDS})

    to_beat: int | None  # the moves of the win that the deal was taken up from

    @property
    def aim(self) -> str:
        if self.to_beat is None:
            return super().aim
        return ngettext(
            "Can you win in under **{n} move**?", "Can you win in under **{n} moves**?", self.to_beat
        )

    def stake(self, state: GameState, now: datetime) -> str | None:
        has_room = self.to_beat and not state.help  # the mark of help fills the line
        # Translators: the number of moves in someone's win of this deal. Keep it short.
        return _("{n} to beat", n=self.to_beat) if has_room else super().stake(state, now)

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        return (DealRecords(self.deal, self.to_beat),) if self.deal and state.is_won else ()


class RandomDealMode(CasualMode):
    origin = Origin.BOT
    tallies = ChosenDealMode.tallies | {Tally.WINS}
    could_be_secret = False

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        return (DealRecords(self.deal, None),) if self.deal and state.is_won else ()


class _CopiedMode(CasualMode):
    """A game that may arrive with moves in it, and so counts towards nothing."""

    is_copy = True

    def autoplay(self, game: Game, preferred: bool) -> bool:
        """It begins and resumes with the setting that its moves were made with."""
        return game.autoplay

    @classmethod
    def making_room(cls, has_had_a_move: bool, now: datetime) -> Outcome | None:
        """Its position took effort to get, so it is kept even without a move."""
        return Outcome(Status.SET_ASIDE, now)

    def victory(self, game: Game, time: str) -> str:
        return _("🎉 **All 52 cards are home.**")


class ImportMode(_CopiedMode):
    origin = Origin.IMPORT

    @classmethod
    def of(cls, game: Game, number: int | None) -> "ImportMode":
        return cls(number, game.start.cell_count)

    @property
    def _name(self) -> str:
        return _("Imported deal {deal}", deal=self.number) if self.deal else _("Imported board")


class FromReviewMode(_CopiedMode):
    """Played on from a move that a review named."""

    origin = Origin.REVIEW

    @property
    def _name(self) -> str:
        return _("Deal {deal}, from a review", deal=self.number) if self.deal else _("Game from a review")


class FromEscapeMode(_CopiedMode):
    origin = Origin.ESCAPE

    @property
    def _name(self) -> str:
        return _("Game from an escape")
