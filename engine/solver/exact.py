"""Proving that a win is the shortest, with autoplay on."""

import time
from collections.abc import Sequence

from engine.board import Board, Move
from engine.solver.answers import Effort, Solution, Verdict
from engine.solver.exhaustive import Search, lower_bound
from engine.solver.ladder import find_win, replayed
from engine.solver.search import beam

MEMORY = 256 * 2**20
_BETWEEN_LOOKS = 200  # positions tried between two looks at the clock
_BYTES_A_SECOND = 16 * 2**20  # more than the search can fill
# Seconds after which a beam of this width is worth its time: the last length costs more than all before it.
_BEAMS = ((0.5, 4096), (8, 16_000))
_MOST_OVERFLOW = 8  # times the table's size; by then the search mostly repeats what it forgot


class Proof:
    """Rules out one length after another, until it finds a win or comes to the length of the one it has."""

    def __init__(self, board: Board, line: Sequence[Move] | None = None, memory: int = MEMORY) -> None:
        self._verdict, self.line = Verdict.WINNABLE, replayed(board, line, autoplay=True) if line else ()
        if not line:
            self._verdict, self.line = find_win(board, Effort.HINT, autoplay=True)
        self.at_least = lower_bound(board)
        self._board, self._memory = board, memory
        self._search: Search | None = None
        self._out_of_memory = False
        # The first positions are slow, because the system clears the table's pages as they are touched.
        self._single_steps = memory // 2**20

    @property
    def done(self) -> bool:
        return self.at_least >= len(self.line) or self._out_of_memory

    @property
    def so_far(self) -> Solution:
        return Solution(self._verdict, self.line, self.at_least)

    def offer(self, line: Sequence[Move]) -> None:
        """A shorter win leaves fewer lengths to rule out."""
        if len(line) < len(self.line):
            self.line = replayed(self._board, line, autoplay=True)

    def advance(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.done:
            self._step()
            if time.monotonic() >= deadline:
                break
        if self.done:
            self._search = None

    def _step(self) -> None:
        search = self._search = self._search or Search(self._memory)
        if search.finished:
            search.begin(self._board, self.at_least)
        search.advance(1 if self._single_steps > 0 else _BETWEEN_LOOKS)
        self._single_steps -= 1
        if not search.finished:
            self._out_of_memory = search.tried > _MOST_OVERFLOW * search.capacity
        elif line := search.line:
            self.line = replayed(self._board, line, autoplay=True)
        else:
            self.at_least += 1


def shortest(
    board: Board, seconds: float, line: Sequence[Move] | None = None, memory: int = MEMORY
) -> Solution:
    started = time.monotonic()
    proof = Proof(board, line, int(min(memory, max(seconds, 0.01) * _BYTES_A_SECOND)))
    for after, width in _BEAMS:
        if seconds >= 2 * after:
            proof.advance(started + after - time.monotonic())
            if not proof.done and (found := beam(board, width).line):
                proof.offer(found)
    proof.advance(started + seconds - time.monotonic())
    return proof.so_far
