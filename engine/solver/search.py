"""The two searches for a win. Each is given all the memory that it may use, which also bounds its time."""

from typing import NamedTuple

import numpy as np

from engine.board import Board
from engine.solver.answers import Solution, Verdict
from engine.solver.heuristic import (
    ANY_WIN,
    IMPATIENCE,
    NOTES,
    SHORT_LINES,
    WORST,
    Impatience,
    Weights,
    rescore,
    score,
    stage,
)
from engine.solver.kernel import Array, entry, is_new, signed
from engine.solver.position import MOST_MOVES, MOVE, POSITION, is_won, list_moves, pack, play, unpack_moves

GAVE_UP, EXHAUSTED = -1, -2  # a search returns one of these, or the index of the won position
LONGEST_LINE = 150  # of a beam


class Blur(NamedTuple):
    """Misjudges each position by up to `amount`, differently for each `seed`."""

    amount: int = 1
    seed: int = 0


def beam(board: Board, width: int, weights: Weights = SHORT_LINES, blur: Blur | None = None) -> Solution:
    """Keep the `width` best positions after each move. It finds short lines, and proves nothing."""
    kept = np.empty(1 + width * LONGEST_LINE, POSITION)
    kept[0] = pack(board)[0]
    rivals = np.empty(8 * width + MOST_MOVES, POSITION)
    seen = np.zeros(1 << (128 * width).bit_length(), np.uint64)
    tally = np.zeros(WORST + 1, np.int32)
    moves = np.empty(MOST_MOVES, MOVE)
    end = _beam(kept, rivals, seen, tally, moves, width, weights, blur or Blur(), board.cell_count)
    return Solution(Verdict.UNKNOWN) if end < 0 else _win_at(kept, end)


def best_first(board: Board, limit: int) -> Solution:
    """Try up to `limit` positions, the most promising first. It skips none, so it can prove a loss."""
    positions, end = search_best_first(board, limit, ANY_WIN, IMPATIENCE)
    if end < 0:
        return Solution(Verdict.LOST if end == EXHAUSTED else Verdict.UNKNOWN)
    return _win_at(positions, end)


def search_best_first(
    board: Board, limit: int, weights: Weights, impatience: Impatience
) -> tuple[Array, int]:
    positions = np.empty(limit + MOST_MOVES, POSITION)
    positions[0] = pack(board)[0]
    seen = np.zeros(1 << (2 * len(positions)).bit_length(), np.int64)
    met = np.zeros(len(seen) // 4, np.int32)
    first, following = np.zeros(WORST + 1, np.int32), np.empty(len(positions), np.int32)
    notes, moves = np.empty(len(positions), NOTES), np.empty(MOST_MOVES, MOVE)
    return positions, _best_first(
        positions, notes, seen, met, first, following, moves, weights, impatience, board.cell_count
    )


def _win_at(positions: Array, end: int) -> Solution:
    path, parents = [], positions["parent"]
    while end:
        path.append(end)
        end = parents[end]
    return Solution(Verdict.WINNABLE, tuple(unpack_moves(positions["move"][path[::-1]])))


@entry
def _beam(
    kept: Array,
    rivals: Array,
    seen: Array,
    tally: Array,
    moves: Array,
    width: int,
    weights: Weights,
    blur: Blur,
    cells: int,
) -> int:
    """`seen` may forget a position, which only costs time. `tally` counts the rivals by score."""
    begin, end = 0, 1  # the positions in `kept` that the last move reached
    while begin < end and end + width <= len(kept):
        # `ahead` rivals score under `cutoff`. It falls as better ones turn up, so nothing is sorted.
        entered, ahead, cutoff = 0, 0, WORST
        for parent in range(begin, end):
            if entered + len(moves) > len(rivals):
                break
            for index in range(list_moves(kept[parent], moves, cells)):
                rivals[entered] = kept[parent]
                child = rivals[entered]
                play(child, moves[index])
                child.parent, child.move = parent, moves[index]
                if is_won(child):
                    kept[end] = child
                    return end
                points = score(child, weights)
                if blur.amount > 1:
                    points += int(np.int64(child.key) * (2 * blur.seed + 1) >> 40) % blur.amount
                slot = np.int64(child.key) & len(seen) - 1
                if points >= cutoff or seen[slot] == child.key:
                    continue
                seen[slot], child.score = child.key, points
                entered, ahead = entered + 1, ahead + 1
                tally[points] += 1
                while ahead >= width:
                    cutoff -= 1
                    ahead -= tally[cutoff]
        begin, ties = end, width - ahead
        for index in range(entered):
            points = rivals[index].score
            tally[points] = 0
            if points < cutoff or (points == cutoff and ties > 0):
                ties -= points == cutoff
                kept[end] = rivals[index]
                end += 1
    return GAVE_UP


@entry
def _best_first(
    positions: Array,
    notes: Array,
    seen: Array,
    met: Array,
    first: Array,
    following: Array,
    moves: Array,
    weights: Weights,
    impatience: Impatience,
    cells: int,
) -> int:
    """Positions wait in one linked stack per score: `first` has the tops, and `following` the links.
    The first position never waits, so 0 ends a stack.

    `met` counts the positions of each stage. A position's own `score` field counts the moves that led to it.
    """
    used, best, parent = 1, WORST, 0
    while used + len(moves) <= len(positions):
        for index in range(list_moves(positions[parent], moves, cells)):
            positions[used] = positions[parent]
            child = positions[used]
            play(child, moves[index])
            child.parent, child.move = parent, moves[index]
            if is_won(child):
                return used
            if is_new(seen, signed(child.key)):
                notes[used] = notes[parent]
                points = rescore(child, positions[parent], notes[used], weights, parent == 0)
                rut = stage(child, notes[used]) & len(met) - 1
                points += int(impatience.rut * np.sqrt(met[rut]))
                points = min(points + impatience.move * child.score, WORST)
                met[rut], child.score = met[rut] + 1, min(child.score + 1, WORST)
                following[used], first[points] = first[points], used
                used, best = used + 1, min(best, points)
        while not first[best]:
            best += 1
            if best > WORST:
                return EXHAUSTED
        parent = first[best]
        first[best] = following[parent]
    return GAVE_UP
