"""Proving that a position is lost, by trying every layout within its reach, depth first."""

import numpy as np

from engine.board import Board
from engine.cards import ACE, KING
from engine.solver.bound import EVERY_CARD
from engine.solver.kernel import Array, entry, is_new, signed
from engine.solver.layout import LAYOUT, MOST_CHILDREN, add_children, lay_out
from engine.solver.position import SUITS, pack

_LOST, _WINS, _GAVE_UP = range(3)
_MOST_WAITING = 500_000
# Twins may trade places from this rank up. A win that needed a trade mostly needed one of low cards.
_LOWEST_ALIKE = (ACE, 7, 10, KING + 1)


def is_lost(board: Board, limit: int) -> bool:
    """Whether trying about `limit` layouts at a time proves it. False says nothing."""
    start, stack = pack(board), np.empty(min(limit, _MOST_WAITING) + 2 * MOST_CHILDREN, LAYOUT)
    for rank in _LOWEST_ALIKE:
        alike = EVERY_CARD & -1 << SUITS * (rank - ACE)
        seen = np.zeros(1 << (limit + limit // 8 + MOST_CHILDREN).bit_length(), np.int64)
        if (end := _search(start, board.cell_count, alike, stack, seen, limit)) != _WINS:
            return end == _LOST
        del seen  # or two tables would be held at once
    return False


@entry
def _search(start: Array, cells: int, alike: int, stack: Array, seen: Array, limit: int) -> int:
    """The last place of `stack` is working space."""
    lay_out(start[0], stack[0], alike)
    waiting = 1
    while waiting:
        if limit < 0 or waiting + MOST_CHILDREN >= len(stack):
            return _GAVE_UP
        waiting -= 1
        stack[-1] = stack[waiting]
        if not stack[-1].buried:  # every column is one run
            return _WINS
        for child in range(
            waiting, add_children(start[0], stack[-1], cells, signed(EVERY_CARD), stack, waiting)
        ):
            if is_new(seen, stack[child].key):
                stack[waiting] = stack[child]
                waiting, limit = waiting + 1, limit - 1
    return _LOST
