"""Microsoft's numbered deals."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.board import ALL_CELLS, COLUMNS, Board
from engine.cards import DECK
from engine.errors import unreadable

LAST_DEAL = 2**33 - 1
MILLION = 1_000_000
UNWINNABLE = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})  # up to MILLION


class Deal(NamedTuple):
    """A number with the cells that it is played with. Records, par and verdicts hold only for the pair."""

    number: int
    cells: int

    @property
    def start(self) -> Board:
        return deal(self.number, self.cells)

    @property
    def following(self) -> "Deal":
        return Deal(self.number + 1, self.cells)


def deal(number: int, cells: int = ALL_CELLS) -> Board:
    if not 1 <= number <= LAST_DEAL:
        raise unreadable("Deals are numbered from 1 to {last:,}.", last=LAST_DEAL)
    deck, dealt, draws = list(DECK), [], _draws(number)
    while deck:
        index = next(draws) % len(deck)
        deck[index], deck[-1] = deck[-1], deck[index]
        dealt.append(deck.pop())
    columns = tuple(tuple(dealt[first :: len(COLUMNS)]) for first in range(len(COLUMNS)))
    return Board(columns + ((),) * ALL_CELLS).with_cells(cells)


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
