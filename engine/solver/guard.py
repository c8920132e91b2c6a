"""Watching over a game as it is played: can it still be won, and if not, since when?"""

from collections.abc import Sequence

from engine.board import Board
from engine.game import Step
from engine.solver.answers import Ruling, Verdict
from engine.solver.solve import verdict


def rule_on(board: Board, steps: Sequence[Step]) -> Ruling:
    """`steps` led to `board` from a position that is known to be winnable."""
    if (found := verdict(board)) is not Verdict.LOST:
        return Ruling(len(steps) if found is Verdict.WINNABLE else 0)
    positions = [board]
    for step in reversed(steps):
        positions.append(step.back(positions[-1]))
    positions.reverse()
    # Lost stays lost, so bisect.
    winnable, doubtful, lost = 0, len(steps), len(steps)
    while doubtful - winnable > 1:
        middle = (winnable + doubtful) // 2
        if (found := verdict(positions[middle])) is Verdict.WINNABLE:
            winnable = middle
        else:
            doubtful, lost = middle, middle if found is Verdict.LOST else lost
    return Ruling(winnable, lost)
