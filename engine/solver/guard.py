"""Watching over a game as it is played: can it still be won, and if not, since when?"""

import time
from collections.abc import Callable, Sequence
from math import inf

from engine.board import Board
from engine.game import Step
from engine.solver.answers import Ruling, Verdict
from engine.solver.ladder import brief_verdict


def rule_on(board: Board, steps: Sequence[Step]) -> Ruling:
    """`steps` led to `board` from a position that is known to be winnable."""
    if (found := brief_verdict(board)) is not Verdict.LOST:
        return Ruling(len(steps) if found is Verdict.WINNABLE else 0)
    positions = [board]
    for step in reversed(steps):
        positions.append(step.back(positions[-1]))
    return turning_point(positions[::-1], Verdict.LOST, brief_verdict)


def last_winnable(positions: Sequence[Board]) -> Board | None:
    """The position before the move that lost the game, if such a move is proved."""
    if (
        brief_verdict(positions[-1]) is not Verdict.LOST
        or brief_verdict(positions[0]) is not Verdict.WINNABLE
    ):
        return None
    winnable, lost = turning_point(positions, Verdict.LOST, brief_verdict)
    return positions[winnable] if lost == winnable + 1 else None


def turning_point(
    positions: Sequence[Board], last: Verdict, judge: Callable[[Board], Verdict], deadline: float = inf
) -> Ruling:
    """The first position is winnable, and the `last` is not known to be. Lost stays lost, so bisect."""
    winnable, doubtful = 0, len(positions) - 1
    lost = doubtful if last is Verdict.LOST else None
    while doubtful - winnable > 1 and time.monotonic() < deadline:
        middle = (winnable + doubtful) // 2
        if (found := judge(positions[middle])) is Verdict.WINNABLE:
            winnable = middle
        else:
            doubtful, lost = middle, middle if found is Verdict.LOST else lost
    return Ruling(winnable, lost)
