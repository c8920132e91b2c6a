"""Microsoft's numbered deals."""

import random
from collections.abc import Iterator

from engine.board import ALL_CELLS, COLUMNS, Board
from engine.cards import DECK
from engine.errors import Unreadable
from engine.phrase import say

LAST_DEAL = 2**33 - 1
MILLION = 1_000_000
UNWINNABLE = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})  # up to MILLION


def deal(number: int, cells: int = ALL_CELLS) -> Board:
    if not 1 <= number <= LAST_DEAL:
        raise Unreadable(say("Deals are numbered from 1 to {last:,}.", last=LAST_DEAL))
    deck, dealt, draws = list(DECK), [], _draws(number)
    while deck:
        index = next(draws) % len(deck)
        deck[index], deck[-1] = deck[-1], deck[index]
        dealt.append(deck.pop())
    columns = tuple(tuple(dealt[first :: len(COLUMNS)]) for first in range(len(COLUMNS)))
    return Board(columns + ((),) * ALL_CELLS).with_cells(cells)


def random_deal(chance: random.Random) -> int:
    """The number of a winnable deal among the first million."""
    while (number := chance.randint(1, MILLION)) in UNWINNABLE:
        pass
    return number


def _draws(number: int) -> Iterator[int]:
    """The C runtime's rand(), and the two twists that carry it beyond 31 bits."""
    state = number % 2**32
    while True:
        state = (214013 * state + 2531011) % 2**32
        if number < 2**31:
            yield state >> 16 & 0x7FFF
        elif number < 2**32:
            yield state >> 16 | 0x8000
        else:
            yield (state >> 16) + 1
