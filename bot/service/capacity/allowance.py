"""How much of the bot each player may take. Every rate and every price is here.

Each price puts its player in debt, and debts run off with time. So a burst is fine, and a flood is not.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import ceil

from cachetools import LRUCache

from bot.errors import Refusal
from bot.language import ngettext, refused

# Of slow work: 90 fresh hints or 9 reviews can come at once, and then a hint every 2 seconds.
HINT = IMPORT = PAR = RACE_DEAL = timedelta(seconds=2)
RULING = timedelta(seconds=0.25)  # on a move in an escape from the player's own game
EVENT_DEAL = timedelta(seconds=5)
REVIEW = BEST_LINE = REPLAY = DOWNLOAD = timedelta(seconds=20)
_CREDIT = timedelta(minutes=3)

# Of the event loop and the database: a request that is more than a move, such as a leaderboard.
_REQUEST = timedelta(seconds=0.25)
CHARACTERS_A_REQUEST = 250  # of moves that are typed together

# Of storage, in actions. A line of a game's log takes about 12 bytes.
_ACTIONS_A_DAY = 100_000
NEW_GAME = 50
_DAY = timedelta(days=1)


class _Debts:
    def __init__(self, credit: timedelta, stopwatch: Callable[[], float]) -> None:
        self._credit, self._stopwatch = credit, stopwatch
        self._paid_off_at: LRUCache[int, timedelta] = LRUCache(10_000)  # by the stopwatch

    def add(self, player_id: int, price: timedelta) -> int:
        """Returns 0, or else adds nothing and returns the seconds until the player can afford it."""
        now = timedelta(seconds=self._stopwatch())
        paid_off_at = max(self._paid_off_at.get(player_id, now), now) + price
        if (over := paid_off_at - now - self._credit) > timedelta():
            return ceil(over.total_seconds())
        self._paid_off_at[player_id] = paid_off_at
        return 0

    def remit(self, player_id: int, price: timedelta) -> None:
        if player_id in self._paid_off_at:
            self._paid_off_at[player_id] -= price


class Allowance:
    """Each method raises a Refusal that names its limit. The three debts are apart."""

    def __init__(self, stopwatch: Callable[[], float]) -> None:
        self._work, self._requests = _Debts(_CREDIT, stopwatch), _Debts(_CREDIT, stopwatch)
        self._storage = _Debts(_DAY, stopwatch)
        self._served: set[int] = set()

    @contextmanager
    def spend(self, player_id: int, price: timedelta) -> Iterator[None]:
        """For slow work that the player waits for, of which they get one piece at a time."""
        if player_id in self._served:
            raise refused("I'm still working on your last request.")
        self.spend_aside(player_id, price)
        self._served.add(player_id)
        try:
            yield
        finally:
            self._served.remove(player_id)

    def spend_aside(self, player_id: int, price: timedelta) -> None:
        """For slow work that must neither wait for the player's other work, nor hold that up."""
        if seconds := self._work.add(player_id, price):
            raise Refusal(
                ngettext(
                    "That is the limit on hints, reviews and other slow work. Try again in {n} second.",
                    "That is the limit on hints, reviews and other slow work. Try again in {n} seconds.",
                    seconds,
                )
            )

    def refund(self, player_id: int, price: timedelta) -> None:
        """For slow work that was paid for and never done."""
        self._work.remit(player_id, price)

    def ask(self, player_id: int, requests: int = 1) -> None:
        if seconds := self._requests.add(player_id, requests * _REQUEST):
            raise Refusal(
                ngettext(
                    "That is the limit on requests in a row. Try again in {n} second.",
                    "That is the limit on requests in a row. Try again in {n} seconds.",
                    seconds,
                )
            )

    def store(self, player_id: int, actions: int) -> None:
        if seconds := self._storage.add(player_id, actions * _DAY / _ACTIONS_A_DAY):
            raise Refusal(
                ngettext(
                    "That is the limit on games and moves in a day. Try again in {n} minute.",
                    "That is the limit on games and moves in a day. Try again in {n} minutes.",
                    ceil(seconds / 60),
                )
            )
