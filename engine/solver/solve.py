"""The way in for programs: a win from a position, with any effort."""

from dataclasses import replace

from engine.board import Board
from engine.solver.answers import Effort, Solution
from engine.solver.exact import shortest
from engine.solver.ladder import find_win, replayed

EXACT_SECONDS = 60


def solve(board: Board, effort: Effort = Effort.HINT, autoplay: bool = True) -> Solution:
    if effort is not Effort.EXACT:
        return find_win(board, effort, autoplay)
    found = shortest(board, EXACT_SECONDS)
    return replace(found, line=replayed(board, found.line, autoplay)) if found.line else found
