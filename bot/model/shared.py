"""A channel's shared game and its rules: moves, lives, saves and giving up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.errors import Refusal
from bot.language import refused
from bot.model.company import MOST_LIVES_SPENT, PAUSE, Company
from bot.model.danger import Danger
from bot.model.days import is_within
from bot.model.level import ChannelRecord
from bot.model.player import Asker
from engine.board import Board, Cards, Move
from engine.deals import Deal
from engine.errors import FreeCellError
from engine.game import MAX_ACTIONS, Game, require_room
from engine.notation import describe
from engine.plan import shape
from engine.solver.answers import Ruling, Verdict

LIVES = 3
SCRAMBLE = timedelta(seconds=10)  # after a deed, in which a tap on the board before it was merely slower
CROSSING = timedelta(seconds=2)  # after a move, in which a typed one was written without seeing it
IDLE_LIFE = timedelta(days=90)  # of a game outside the bot's servers, whose channel may be long gone
_LONGEST_CIRCLE = 100  # moves that a save looks back on, so that a long game costs no more


class Stamp(NamedTuple):
    """One version of one game, as its buttons name it. A later stamp is greater."""

    game_id: int
    version: int


class Deed(StrEnum):
    """What can happen in a shared game. The last three end it."""

    DEALT = "dealt"
    MOVED = "moved"
    SAVED = "saved"  # a new way on while at least half of the buttons lost, which is a save if it stands
    LOST_A_LIFE = "lost a life"
    TOOK_A_HINT = "took a hint"
    ASKED_TO_GIVE_UP = "asked to give up"
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"


ENDINGS = (Deed.WON, Deed.LOST, Deed.GAVE_UP)
MOVES = (Deed.MOVED, Deed.SAVED, Deed.WON)
COSTS = (Deed.LOST_A_LIFE, Deed.TOOK_A_HINT)


class Owed(StrEnum):
    """What the bot has yet to do for a game, whether or not anybody asks."""

    RULING = "ruling"  # on its latest moves
    EDIT = "edit"  # of its board, which still shows moves that a late ruling has taken back
    WARNING = "warning"  # of its danger, which was not known when the board was shown


class Place(NamedTuple):
    """Where a game is to be dealt. The fields are those of `SharedGame`."""

    guild_id: int | None
    channel_id: int
    dm_of: int | None
    language: str
    message_id: int | None = None  # of a board that the new game's replaces


class Someone(NamedTuple):
    id: int
    name: str | None

    @classmethod
    def of(cls, asker: Asker) -> "Someone":
        return cls(asker.id, asker.name)


@dataclass(frozen=True, slots=True)
class SharedGame:
    """Each method that changes it returns its next version, for the store to write."""

    id: int
    version: int  # rises with every deed
    guild_id: int | None
    channel_id: int
    message_id: int | None  # of its live board
    dm_of: int | None  # the player, if it is in their DM with the bot
    language: str | None  # as it was dealt; a server's game follows the server's, where that is known
    deal: Deal
    started_at: datetime
    level: int  # at which it was dealt
    is_practice: bool  # at a level that somebody chose, so that it leaves `record` as it is
    record: ChannelRecord  # the channel's, which the game's ending changes
    streak_before: int
    best_before: int
    game: Game
    lives: int
    latest: Deed
    latest_at: datetime
    latest_by: Someone | None  # None once they are struck, or have deleted their data
    moved_at: datetime | None  # None at the start and after a lost life, when anyone may move
    winnable_after: int  # moves, as far as the solver has seen
    dead_ends: tuple[Board, ...]  # the positions that have cost a life
    paid_hint: Move | None  # for the position at `winnable_after`, to which a lost life returns
    danger: Danger | None  # None until the solver has tried this position's buttons
    owed: Owed | None
    token: str | None  # of the interaction that showed the board while something was owed

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.id, self.version)

    @property
    def is_open(self) -> bool:
        return self.latest not in ENDINGS

    @property
    def is_untouched(self) -> bool:
        return self.latest is Deed.DEALT

    @property
    def was_just_saved(self) -> bool:
        return self.latest is Deed.SAVED and not self.is_in_doubt

    @property
    def is_owed_an_edit(self) -> bool:
        return self.owed is Owed.EDIT or (self.owed is Owed.WARNING and self.danger is not None)

    @property
    def may_have_a_player_out(self) -> bool:
        return self.is_open and LIVES - self.lives >= MOST_LIVES_SPENT

    @property
    def needs_its_danger(self) -> bool:
        """A ruling comes first, since it may change the position."""
        return self.is_open and self.danger is None and self.owed is not Owed.RULING

    @property
    def hint(self) -> Move | None:
        return self.paid_hint if self.is_open and not self.is_in_doubt else None

    @property
    def is_in_doubt(self) -> bool:
        """Whether the position is not known to be winnable. Even a ruling may leave that open."""
        return self.is_open and self.winnable_after < self.game.moves

    @property
    def losing_move(self) -> tuple[Board, Move]:
        """Just after a lost life: the move that left no win, and the position that it was made in."""
        board = self.game.board
        for step in self.game.steps[self.game.moves :]:
            if (after := step.forward(board)) == self.dead_ends[-1]:
                return board, step.move
            board = after
        raise ValueError("no move has just been taken back")

    def is_dead_end(self, board: Board) -> bool:
        return any(shape(board) == shape(known) for known in self.dead_ends)

    def is_anybodys_turn(self, now: datetime) -> bool:
        """Whoever is in the company, so that a move need not look that up."""
        return not (is_within(PAUSE, self.moved_at, now) or self.may_have_a_player_out)

    def was_quicker_than(self, player_id: int, asked_at: datetime, now: datetime) -> bool:
        """Whether the latest deed is another player's, which this one's request has only just missed."""
        is_own = self.latest_by is not None and self.latest_by.id == player_id
        return not self.is_untouched and not is_own and asked_at - SCRAMBLE < self.latest_at <= now

    def has_changed_the_meaning(self, change: Callable[[Game], Game], unseen_from: int) -> bool:
        """Whether `change` moved other cards before one of the moves from that number on."""
        now = _cards_moved(board := self.game.board, change)
        for step in reversed(self.game.line[unseen_from - 1 :]):
            if _cards_moved(board := step.back(board), change) not in (None, now):
                return True
        return False

    def moved(self, game: Game, by: Someone, now: datetime) -> "SharedGame":
        """`game` is what the player has made of this one. A button's move is ruled on by its verdict."""
        if game.moves != self.game.moves + 1:
            raise refused("The shared game takes one move a turn. Nothing was played.")
        if self.is_dead_end(game.board):
            raise refused("That move has already cost a life: no win follows it. This time it was free.")
        danger = self.danger or Danger({})
        deed = Deed.SAVED if danger.takes_a_save and self._is_a_find(game) else Deed.MOVED
        after = replace(self._next(deed, by, now), game=game, moved_at=now, danger=None, owed=Owed.RULING)
        if game.board.won:
            return after._ended(Deed.WON)
        verdict = danger.verdicts.get(game.line[-1].move)
        if verdict is Verdict.WINNABLE:
            return after.ruled(Ruling(game.moves - self.winnable_after))
        if verdict is Verdict.LOST and not self.is_in_doubt:
            return after.ruled(Ruling(0, lost=1)).about_to_show(danger)
        return after

    def ruled(self, ruling: Ruling) -> "SharedGame":
        """The same version, as it stands once the solver has ruled on the moves since `winnable_after`."""
        known = replace(self, owed=Owed.WARNING)
        if ruling.winnable:
            known = replace(known, winnable_after=self.winnable_after + ruling.winnable, paid_hint=None)
        if ruling.lost is None:
            return known
        dead_end = list(self.game.positions())[self.winnable_after + ruling.lost]
        # The limit on actions is for players, and stops no ruling.
        with_room = replace(self.game, actions=min(self.game.actions, MAX_ACTIONS - 1))
        after = replace(
            known,
            game=with_room.undo(self.game.moves - known.winnable_after),
            lives=self.lives - 1,
            latest=Deed.LOST_A_LIFE,
            moved_at=None,
            dead_ends=(*self.dead_ends, dead_end),
        )
        return after if after.lives else after._ended(Deed.LOST)

    def overruled(self, ruling: Ruling, mover: Someone | None, now: datetime) -> "SharedGame":
        """For a loss that is proved only after its move has been shown."""
        return replace(self._next(self.latest, mover, now).ruled(ruling), owed=Owed.EDIT)

    def about_to_show(self, danger: Danger | None) -> "SharedGame":
        """The same version, about to be shown with this danger or else to owe it."""
        known = replace(self, danger=danger) if danger else self
        return known if self.owed is Owed.EDIT else known.as_shown()

    def with_late_danger(self, danger: Danger) -> "SharedGame":
        """The same version, which has been shown without its danger. Its edit stays owed if that is news."""
        return replace(self, danger=danger, owed=self.owed if danger.losing or self.was_just_saved else None)

    def as_shown(self) -> "SharedGame":
        """The same version, with only that owed which its board could not show yet."""
        if self.owed is Owed.RULING:
            return self
        return replace(self, owed=Owed.WARNING if self.needs_its_danger else None)

    def require_room_for_practice(self) -> None:
        if self.is_open and not self.is_untouched:
            raise refused(
                "This channel is in the middle of a game, so practice has to wait. `/together` shows it."
            )

    def require_hint_on_offer(self, company: Company) -> None:
        require_room(self.game.actions)  # or the hinted move could not be played
        if self.hint:
            move = describe(self.game.board, self.hint)
            raise refused("This hint has been paid for, so it cost nothing: **{move}**.", move=move)
        if self.lives == 1:
            raise refused("A hint costs a life, and this is your last one. Good luck!")
        if not company.has_moved:
            raise refused("A hint costs everyone a life, so make a move in this game first.")

    def hinted(self, move: Move, by: Someone, company: Company, now: datetime) -> "SharedGame":
        self.require_hint_on_offer(company)
        after = self._next(Deed.TOOK_A_HINT, by, now)
        return replace(after, lives=self.lives - 1, paid_hint=move, winnable_after=self.game.moves, owed=None)

    def asked_to_give_up(self, by: Someone, company: Company, now: datetime) -> "SharedGame":
        after = self._next(Deed.ASKED_TO_GIVE_UP, by, now)
        return after._ended(Deed.GAVE_UP) if self.ends_if_given_up(by, company, now) else after

    def ends_if_given_up(self, by: Someone, company: Company, now: datetime) -> bool:
        """It takes two players, or one who has no company."""
        asked_by = self.latest_by if self.latest is Deed.ASKED_TO_GIVE_UP else None
        if asked_by and asked_by.id != by.id:
            return True
        if not company.has_moved and self.game.actions < MAX_ACTIONS:  # at the limit, nobody could move first
            raise refused("Only someone who has made a move in this game can ask to give it up.")
        if asked_by and company.has_others(now):
            raise refused(
                "You have asked already. Others have played here in the last seven days, "
                "so a second player has to agree."
            )
        return not company.has_others(now)

    def _is_a_find(self, after: Game) -> bool:
        """Following a hint saves nothing, and neither does going round in circles."""
        board, reached = after.board, shape(after.board)
        earlier = (shape(board := step.back(board)) for step in reversed(after.line[-_LONGEST_CIRCLE:]))
        return after.line[-1].move != self.hint and reached not in earlier

    def _next(self, deed: Deed, by: Someone | None, now: datetime) -> "SharedGame":
        return replace(self, version=self.version + 1, latest=deed, latest_by=by, latest_at=now)

    def _ended(self, ending: Deed) -> "SharedGame":
        record = (
            self.record.after_a_win(self.lives == LIVES) if ending is Deed.WON else self.record.after_a_loss()
        )
        return replace(self, latest=ending, record=self.record if self.is_practice else record, owed=None)


def _cards_moved(board: Board, change: Callable[[Game], Game]) -> list[Cards] | None:
    try:
        return [step.cards for step in change(Game.begin(board)).line]
    except (FreeCellError, Refusal):
        return None
