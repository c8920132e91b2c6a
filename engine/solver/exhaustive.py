"""Trying every line of up to so many moves, depth first, and a little at a time."""

import numpy as np

from engine.board import Board, Move
from engine.solver.bound import EVERY_CARD, LEDGER, at_least
from engine.solver.heuristic import SHORT_LINES, Weights, score
from engine.solver.kernel import Array, Record, entry, kernel, signed
from engine.solver.position import (
    HOME,
    MOST_MOVES,
    MOVE,
    POSITION,
    is_won,
    list_moves,
    pack,
    play,
    unpack_moves,
)

# Of a position that waits its turn: the moves left, and the cards that they may lift or send home.
TASK = np.dtype([("left", np.int64), ("lifts", np.int64), ("sends", np.int64)])
# `won_with` is how many moves were left before the winning one, or 0.
PROGRESS = np.dtype([("waiting", np.int64), ("tried", np.int64), ("won_with", np.int64)])
LEFT_BITS = 0xFF  # of an entry in the table, for the moves left; the others are from the position's key
BUCKET = 8  # entries, which fill one line of the processor's cache
_SORTED_MOVES = 10  # deeper in a line, sorting the moves costs more than it saves
_NO_BOARD = -1  # in place of a number of cells, before the first search


def lower_bound(board: Board) -> int:
    return max(_lower_bound(pack(board), np.zeros(1, LEDGER)), int(not board.won))


class Search:
    """Looks for a win within a limit. What a search in vain has learnt speeds up the next."""

    def __init__(self, memory: int) -> None:
        entries = max(memory // 8 // BUCKET, 1) * BUCKET
        spare = np.zeros(entries + BUCKET, np.int64)
        start = -spare.ctypes.data // 8 % BUCKET
        self._table = spare[start : start + entries]
        self._progress = np.zeros(1, PROGRESS)
        self._scratch = np.empty(MOST_MOVES, MOVE), np.zeros(1, LEDGER)
        self._cells = _NO_BOARD
        self.capacity = entries  # in positions

    def begin(self, board: Board, limit: int) -> None:
        # The table would list positions that were never finished with, or that failed by other rules.
        if self.line or not self.finished or self._cells not in (_NO_BOARD, board.cell_count):
            self._table[:] = 0
        self._positions = np.empty(2 + limit * MOST_MOVES, POSITION)
        self._tasks = np.empty(len(self._positions), TASK)
        self._path = np.empty(limit + 1, MOVE)  # by the moves left after each
        self._positions[0], self._tasks[0] = pack(board)[0], (limit, EVERY_CARD, EVERY_CARD)
        self._cells = board.cell_count
        self._progress[0] = (int(limit > 0), 0, 0)

    def advance(self, positions: int) -> None:
        _advance(
            self._progress,
            self._positions,
            self._tasks,
            self._path,
            self._table,
            *self._scratch,
            SHORT_LINES,
            self._cells,
            positions,
        )

    @property
    def finished(self) -> bool:
        return not self._progress["waiting"][0]

    @property
    def tried(self) -> int:
        return int(self._progress["tried"][0])

    @property
    def line(self) -> list[Move] | None:
        """The win, if one was found."""
        left = self._progress["won_with"][0]
        return unpack_moves(self._path[left - 1 : -1][::-1]) if left else None


@entry
def _lower_bound(position: Array, ledger: Array) -> int:
    return at_least(position[0], ledger[0], LEFT_BITS)


@entry
def _advance(
    progress: Array,
    positions: Array,
    tasks: Array,
    path: Array,
    table: Array,
    moves: Array,
    ledgers: Array,
    weights: Weights,
    cells: int,
    budget: int,
) -> None:
    """`positions` and `tasks` are one stack. Its last two places are working space."""
    state, ledger, parent = progress[0], ledgers[0], positions[-1]
    while state.waiting and budget:
        state.waiting, state.tried, budget = state.waiting - 1, state.tried + 1, budget - 1
        positions[-1], task = positions[state.waiting], tasks[state.waiting]
        left, lifts, sends = task.left - 1, task.lifts, task.sends
        path[left + 1], eldest = parent.move, state.waiting
        for index in range(list_moves(parent, moves, cells)):
            move = moves[index]
            card = _lifted(parent, move)
            if not (sends if move.target == HOME else lifts) >> card & 1:
                continue
            positions[state.waiting] = parent
            child = positions[state.waiting]
            play(child, move)
            if is_won(child):
                path[left], state.won_with, state.waiting = move, left + 1, 0
                return
            if not left:
                continue
            slot, name = _slot(table, child.key), signed(child.key) & ~LEFT_BITS
            if left <= table[slot] ^ name <= LEFT_BITS:  # it was met before, with no fewer moves left
                continue
            debts = at_least(child, ledger, left)
            if debts > left:
                continue
            table[slot] = name | left
            child.move = move
            child.score = score(child, weights) if len(path) - left <= _SORTED_MOVES else 0
            task = tasks[_make_way(positions, tasks, eldest, state.waiting)]
            task.left, task.lifts, task.sends = left, lifts, sends
            if debts == left:  # with no move to spare, each must pay a debt
                task.lifts, task.sends = lifts & ledger.lifts, sends & ledger.sends
            state.waiting += 1


@kernel
def _make_way(positions: Array, tasks: Array, eldest: int, place: int) -> int:
    """The newest position's place, once it has sunk under its better siblings so that wins come early."""
    while place > eldest and positions[place - 1].score < positions[place].score:
        positions[-2] = positions[place]
        positions[place], tasks[place] = positions[place - 1], tasks[place - 1]
        place -= 1
        positions[place] = positions[-2]
    return place


@kernel
def _lifted(position: Record, move: Record) -> int:
    card = position.exposed[move.source]
    for _ in range(move.size - 1):
        card = position.beneath[card]
    return int(card)


@kernel
def _slot(table: Array, key: int) -> int:
    """Where a position is in the table, or else the entry that is cheapest to work out again."""
    first = cheapest = signed(key % np.uint64(len(table) // BUCKET)) * BUCKET
    for slot in range(first, first + BUCKET):
        if not table[slot] or not (table[slot] ^ signed(key)) & ~LEFT_BITS:
            return slot
        if table[slot] & LEFT_BITS < table[cheapest] & LEFT_BITS:
            cheapest = slot
    return int(cheapest)
