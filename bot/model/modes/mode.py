"""What every mode decides, and how it decides unless it says otherwise."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import ClassVar

from bot.language import _
from bot.model.contest import Contest
from bot.model.help import Help
from bot.model.modes.figures import Figure
from bot.model.modes.onward import Onward, SameDeal, SamePuzzle
from bot.model.outcome import HasWon, Outcome, RecountWins, Resignation, Result
from bot.model.puzzles import Puzzle
from bot.model.state import GameState, Status
from engine import lost_deals
from engine.board import ALL_CELLS, Move
from engine.deals import UNWINNABLE, Deal
from engine.game import Game


class Kind(StrEnum):
    """A family of modes, as it is stored and as `/board game` offers it."""

    CASUAL = "casual"
    DAILY = "daily"
    RACE = "race"
    EVENT = "event"
    CHALLENGE = "challenge"
    PUZZLE = "puzzle"
    LESSON = "lesson"

    @property
    def command(self) -> str:
        """The command that leads to a game of this kind."""
        others = {Kind.CASUAL: "/new", Kind.EVENT: "/leaderboard board:event", Kind.LESSON: "/learn"}
        return others.get(self, f"/{self}")


class Origin(StrEnum):
    """Where the cards came from. With the kind, it names a mode in the store."""

    BOT = "bot"
    PLAYER = "player"
    IMPORT = "import"
    REVIEW = "review"
    STOCK = "stock"  # of puzzles or lessons
    CALENDAR = "calendar"
    ONLOOKER = "onlooker"  # who took them from someone's board
    CLIMB = "climb"
    MISS = "miss"
    ESCAPE = "escape"  # that is played on


class Tally(Enum):
    """Something that a mode's games may count towards."""

    STATS = auto()  # a player's games, win rate and bests
    CASUAL_STREAK = auto()
    DEAL_RECORDS = auto()  # the fewest moves on a deal
    WINS = auto()  # the leaderboard of that name


@dataclass(frozen=True)
class Mode(ABC):
    """Its fields hold what is particular to its game, such as a daily's date or a puzzle."""

    kind: ClassVar[Kind]
    origin: ClassVar[Origin]
    tallies: ClassVar[frozenset[Tally]] = frozenset()
    is_exercise: ClassVar[bool] = False  # a short position, which lists drop once it is over
    can_be_outplayed: ClassVar[bool] = False  # so getting all cards home is not yet called winning
    is_copy: ClassVar[bool] = False  # of a position from elsewhere, which could be a ranked game in disguise
    has_one_try: ClassVar[bool] = False  # so no move is taken back

    # What the game is

    @property
    def contest(self) -> Contest | None:
        """Of a ranked game, whose boards are private and suggest no move."""
        return None

    @property
    def try_name(self) -> str | None:
        """Names the one try at the contest, if it must stay spent when its player deletes their data."""
        return None

    @property
    def deal(self) -> Deal | None:
        return self.contest and self.contest.deal

    @property
    def cells(self) -> int:
        return self.deal.cells if self.deal else ALL_CELLS

    @property
    def is_known_lost(self) -> bool:
        return self.deal is not None and lost_deals.is_known_lost(self.deal)

    @property
    def solution(self) -> tuple[Move, ...]:
        """From the start, if the game came with one."""
        return ()

    @property
    def puzzle(self) -> Puzzle | None:
        return None

    @property
    def move_limit(self) -> int | None:
        return self.puzzle.goal if self.puzzle else None

    def is_at_stake(self, now: datetime) -> bool:
        """Whether the game belongs to a contest that is still open."""
        return self.contest is not None and self.contest.is_open(now)

    def is_try_under_way(self, state: GameState, now: datetime) -> bool:
        """Whether the player's one ranked try is still running, which any help would end."""
        return False

    def help_on_offer(self, now: datetime) -> Help | None:
        """What `/hint` gives."""
        if self.is_at_stake(now):
            return None
        return Help.SOLUTION if self.solution else Help.HINT

    def autoplay(self, game: Game, preferred: bool) -> bool:
        """Whether the game gets autoplay when it is begun or taken up again."""
        return True

    # What an action comes to

    def outcome(self, before: GameState, game: Game, now: datetime, resigned: bool = False) -> Outcome:
        """`game` is what the action has made of `before.game`. Raises a Refusal if the mode forbids that."""
        if resigned:
            may_be_lost = bool(game.steps) and not self.is_exercise
            return Outcome(Status.RESIGNED, now, results=(Resignation(),) * may_be_lost)
        return self._win(before, game, now) if self._is_won(game) else Outcome(Status.OPEN)

    def onward(self, state: GameState) -> Onward | None:
        """What to offer once the game is won or resigned."""
        return None

    def for_onlookers(self, state: GameState) -> SameDeal | SamePuzzle | None:
        """The same cards for someone else, if anything but the game itself names them."""
        return self.deal and SameDeal(self.deal, state.moves_to_beat)

    def _is_won(self, game: Game) -> bool:
        return game.board.won

    def _earned(self, before: GameState, game: Game) -> tuple[Result, ...]:
        """What a win records."""
        return (RecountWins(),) if Tally.WINS in self.tallies and not before.help else ()

    def _win(self, before: GameState, game: Game, now: datetime) -> Outcome:
        return Outcome(Status.WON, now, results=(HasWon(), *self._earned(before, game)))

    # What its boards say

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def briefing(self) -> str | None:
        """Stands above every board of the open game."""
        return None

    @property
    def aim(self) -> str:
        """Stands above the board until the first move."""
        if self.deal and self.deal.number in UNWINNABLE:
            return _("**This deal can't be won.** Try it anyway?")
        if self.is_known_lost:
            return _("**Too few cells to win this deal.**")
        return _("Get all cards home, from ace to king.")

    @property
    def asked_move(self) -> Move | None:
        """The one move that the player is told to make, which wins."""
        return None

    def tip(self, game: Game, now: datetime) -> str | None:
        """A short sentence, if there is something that the player needs to know just now."""
        return None

    def stake(self, state: GameState, now: datetime) -> str | None:
        """A few words on what the open game is played for."""
        return "**" + _("can't be won") + "**" if self.is_known_lost else None

    def marks_help(self, game: Game) -> bool:
        """Whether it matters that the player has had help with these cards."""
        return bool(self.tallies or self.solution or game.hints)

    @property
    def why_no_help(self) -> str:
        return _("This game has no hints until its deal closes. Undo costs no move, though.")

    def cost_of_resigning(self, state: GameState, now: datetime) -> str | None:
        """A sentence, if the player would lose more than the game."""
        return None

    def figures(self, state: GameState, now: datetime) -> tuple[Figure, ...]:
        """What the game has come to. For a ranked one, nothing here tells the deal or a move."""
        return ()

    def victory(self, game: Game, time: str) -> str:
        return _("🎉 **Won in {time}!**", time=time)

    @property
    def early_resignation(self) -> str:
        return _("**Resigned** before the first move, so it does not count.")
