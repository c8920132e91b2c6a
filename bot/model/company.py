"""What a player at a shared board owes the others: their turns, and a say in how the game ends."""

from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from bot.errors import Refusal
from bot.language import ngettext
from bot.model.days import is_within

PAUSE = timedelta(seconds=15)  # between two moves running by one player, while others are present
PRESENCE = timedelta(minutes=5)  # for which a player counts as present after their move
COMPANY = timedelta(days=7)  # for which they count as company
MOST_LIVES_SPENT = 2  # by one player in company, who then sits out


class SittingOut(Exception):
    def __init__(self, until: datetime) -> None:
        self.until = until  # unless the others move again, or the game ends


class Company(NamedTuple):
    """The other players, as one player finds them. The struck and the deleted are no company."""

    lives_spent: int  # by this player, on losing moves and hints
    has_moved: bool  # this player, in this game
    follows_themselves: bool  # the last move was this player's own
    turn_taken_at: datetime | None  # last, by another player who can still move in this game
    others_moved_at: datetime | None  # last, in this game or the one before

    def has_others(self, now: datetime) -> bool:
        """A move that seems to lie ahead counts too, so that setting the clock back lifts no guard."""
        return self.others_moved_at is not None and abs(now - self.others_moved_at) < COMPANY

    def sits_out(self, now: datetime) -> bool:
        return self.lives_spent >= MOST_LIVES_SPENT and self.has_others(now)

    def require_turn(self, moved_at: datetime | None, now: datetime) -> None:
        """`moved_at` is the time of the game's last move."""
        if self.others_moved_at and self.sits_out(now):
            raise SittingOut(self.others_moved_at + COMPANY)
        others_are_due = self.follows_themselves and is_within(PRESENCE, self.turn_taken_at, now)
        if moved_at and others_are_due and is_within(PAUSE, moved_at, now):
            raise Refusal(
                ngettext(
                    "You made the last move, so it is the others' turn. "
                    "If nobody moves, you can go again in {n} second.",
                    "You made the last move, so it is the others' turn. "
                    "If nobody moves, you can go again in {n} seconds.",
                    ceil((moved_at + PAUSE - now).total_seconds()),
                )
            )
