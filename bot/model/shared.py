"""A channel's shared game and its rules: turns, lives, giving up, and the streak."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from bot.errors import Refusal
from bot.language import ngettext, refused
from bot.model.days import is_within
from bot.model.player import Asker
from engine.board import ALL_CELLS, Board, Cards, Move
from engine.deals import Deal
from engine.difficulty import Difficulty
from engine.errors import FreeCellError
from engine.game import MAX_ACTIONS, Game, require_room
from engine.notation import describe
from engine.plan import shape
from engine.solver.answers import Ruling

LIVES = 3
PAUSE = timedelta(seconds=15)  # between two moves running by one player, in company
COMPANY = timedelta(minutes=5)  # for which a player counts as present after their move
SCRAMBLE = timedelta(seconds=10)  # after a deed, in which a tap on the board before it was merely slower
CROSSING = timedelta(seconds=2)  # after a move, in which a typed one was written without seeing it
IDLE_LIFE = timedelta(days=90)  # of a game outside the bot's servers, whose channel may be long gone


class Rung(NamedTuple):
    """The kind of deal that a streak has earned."""

    difficulty: Difficulty
    cells: int = ALL_CELLS


# Each rung by the wins in a row that reach it.
LADDER = {
    0: Rung(Difficulty.EASY),
    2: Rung(Difficulty.MEDIUM),
    4: Rung(Difficulty.HARD),
    6: Rung(Difficulty.HARD, cells=3),
    8: Rung(Difficulty.HARD, cells=2),
    10: Rung(Difficulty.HARD, cells=1),
    12: Rung(Difficulty.HARD, cells=0),
}


class Stamp(NamedTuple):
    """One version of one game, as its buttons name it. A later stamp is greater."""

    game_id: int
    version: int


class Deed(StrEnum):
    """What can happen in a shared game. The last three end it."""

    DEALT = "dealt"
    MOVED = "moved"
    LOST_A_LIFE = "lost a life"
    TOOK_A_HINT = "took a hint"
    ASKED_TO_GIVE_UP = "asked to give up"
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"


ENDINGS = (Deed.WON, Deed.LOST, Deed.GAVE_UP)


class Owed(StrEnum):
    """What the bot has yet to do for a game, whether or not anybody asks."""

    RULING = "ruling"  # on its latest moves
    EDIT = "edit"  # of its board, which still shows moves that a late ruling has taken back


class Someone(NamedTuple):
    id: int
    name: str | None

    @classmethod
    def of(cls, asker: Asker) -> "Someone":
        return cls(asker.id, asker.name)


class Company(NamedTuple):
    """The other players, as one player finds them. The struck and the deleted are no company."""

    has_moved: bool  # this player, in this game
    follows_themselves: bool  # the last move was this player's own
    others_moved_at: datetime | None  # None if nobody else has moved in this game


class Streak(NamedTuple):
    """A channel's wins in a row."""

    wins: int = 0
    best: int = 0

    @property
    def rung(self) -> Rung:
        return LADDER[max(wins for wins in LADDER if wins <= self.wins)]

    def after(self, latest: str) -> "Streak":
        """Once a game has come to this."""
        if latest == Deed.WON:
            return Streak(self.wins + 1, max(self.wins + 1, self.best))
        return self._replace(wins=0) if latest in ENDINGS else self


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
    streak_before: Streak
    game: Game
    lives: int
    latest: Deed
    latest_at: datetime
    latest_by: Someone | None  # None once they are struck, or have deleted their data
    moved_at: datetime | None  # None at the start and after a lost life, when anyone may move
    winnable_after: int  # moves, as far as the solver has seen
    dead_ends: tuple[Board, ...]  # the positions that have cost a life
    paid_hint: Move | None  # for the position at `winnable_after`, to which a lost life returns
    owed: Owed | None
    token: str | None  # of the interaction that showed the board while a ruling was owed

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.id, self.version)

    @property
    def is_open(self) -> bool:
        return self.latest not in ENDINGS

    @property
    def streak(self) -> Streak:
        return self.streak_before.after(self.latest)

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

    def is_fresh_from_a_move(self, now: datetime) -> bool:
        """Otherwise it is anybody's turn, whoever is in the company."""
        return is_within(PAUSE, self.moved_at, now)

    def was_quicker_than(self, player_id: int, asked_at: datetime, now: datetime) -> bool:
        """Whether the latest deed is another player's, which this one's request has only just missed."""
        is_own = self.latest_by is not None and self.latest_by.id == player_id
        return self.latest is not Deed.DEALT and not is_own and asked_at - SCRAMBLE < self.latest_at <= now

    def has_changed_the_meaning(self, change: Callable[[Game], Game], unseen_from: int) -> bool:
        """Whether `change` moved other cards before one of the moves from that number on."""
        now = _cards_moved(board := self.game.board, change)
        for step in reversed(self.game.line[unseen_from - 1 :]):
            if _cards_moved(board := step.back(board), change) not in (None, now):
                return True
        return False

    def require_turn(self, company: Company, now: datetime) -> None:
        in_company = is_within(COMPANY, company.others_moved_at, now)
        if self.moved_at and self.is_fresh_from_a_move(now) and company.follows_themselves and in_company:
            raise Refusal(
                ngettext(
                    "You made the last move, so it is the others' turn. "
                    "If nobody moves, you can go again in {n} second.",
                    "You made the last move, so it is the others' turn. "
                    "If nobody moves, you can go again in {n} seconds.",
                    ceil((self.moved_at + PAUSE - now).total_seconds()),
                )
            )

    def moved(self, game: Game, by: Someone, now: datetime) -> "SharedGame":
        """`game` is what the player has made of this one."""
        if game.moves != self.game.moves + 1:
            raise refused("The shared game takes one move a turn. Nothing was played.")
        if self.is_dead_end(game.board):
            raise refused("That move has already cost a life: no win follows it. This time it was free.")
        deed = Deed.WON if game.board.won else Deed.MOVED
        return replace(
            self._next(deed, by, now), game=game, moved_at=now, owed=None if game.board.won else Owed.RULING
        )

    def ruled(self, ruling: Ruling) -> "SharedGame":
        """The same version, as it stands once the solver has ruled on the moves since `winnable_after`."""
        known = replace(self, owed=None)
        if ruling.winnable:
            known = replace(known, winnable_after=self.winnable_after + ruling.winnable, paid_hint=None)
        if ruling.lost is None:
            return known
        dead_end = list(self.game.positions())[self.winnable_after + ruling.lost]
        # The limit on actions is for players, and stops no ruling.
        with_room = replace(self.game, actions=min(self.game.actions, MAX_ACTIONS - 1))
        return replace(
            known,
            game=with_room.undo(self.game.moves - known.winnable_after),
            lives=self.lives - 1,
            latest=Deed.LOST_A_LIFE if self.lives > 1 else Deed.LOST,
            moved_at=None,
            dead_ends=(*self.dead_ends, dead_end),
        )

    def overruled(self, ruling: Ruling, mover: Someone | None, now: datetime) -> "SharedGame":
        """For a loss that is proved only after its move has been shown."""
        return replace(self._next(self.latest, mover, now).ruled(ruling), owed=Owed.EDIT)

    def require_hint_on_offer(self) -> None:
        require_room(self.game.actions)  # or the hinted move could not be played
        if self.hint:
            move = describe(self.game.board, self.hint)
            raise refused("This hint has been paid for, so it cost nothing: **{move}**.", move=move)
        if self.lives == 1:
            raise refused("A hint costs a life, and this is your last one. Good luck!")

    def hinted(self, move: Move, by: Someone, now: datetime) -> "SharedGame":
        self.require_hint_on_offer()
        after = self._next(Deed.TOOK_A_HINT, by, now)
        return replace(after, lives=self.lives - 1, paid_hint=move, winnable_after=self.game.moves, owed=None)

    def asked_to_give_up(self, by: Someone, company: Company, now: datetime) -> "SharedGame":
        deed = Deed.GAVE_UP if self.ends_if_given_up(by, company, now) else Deed.ASKED_TO_GIVE_UP
        return self._next(deed, by, now)

    def ends_if_given_up(self, by: Someone, company: Company, now: datetime) -> bool:
        """It takes two players, or the only one, or one whom the others have left without an answer."""
        asked_by = self.latest_by if self.latest is Deed.ASKED_TO_GIVE_UP else None
        if not asked_by and not company.has_moved:
            raise refused("Only someone who has made a move in this game can ask to give it up.")
        is_waiting = company.others_moved_at and is_within(COMPANY, self.latest_at, now)
        if asked_by and asked_by.id == by.id and is_waiting:
            raise refused(
                "You have asked already, and a second player has to agree. "
                "If nobody plays on for five minutes, you can give up alone."
            )
        return bool(asked_by or not company.others_moved_at)

    def _next(self, deed: Deed, by: Someone | None, now: datetime) -> "SharedGame":
        return replace(self, version=self.version + 1, latest=deed, latest_by=by, latest_at=now)


def _cards_moved(board: Board, change: Callable[[Game], Game]) -> list[Cards] | None:
    try:
        return [step.cards for step in change(Game.begin(board)).line]
    except (FreeCellError, Refusal):
        return None
