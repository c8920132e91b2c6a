"""Judging a game that someone played: where it was lost, and where moves were wasted."""

import time
from functools import cache
from math import ceil

from engine.board import Board
from engine.game import Game
from engine.solver.answers import Advice, Downfall, Effort, Review, Slip, Solution, Verdict
from engine.solver.solve import solve

MOST_POSITIONS = 100  # that a review solves; a longer game is sampled
SECONDS = 12  # after which no further search begins


def advise(game: Game) -> Advice:
    solution = solve(game.board, Effort.HINT, game.autoplay)
    if solution.verdict is not Verdict.LOST:
        return Advice(solution)
    return Advice(solution, _downfall(list(game.positions()), game.autoplay))


def review(game: Game) -> Review:
    positions = list(game.positions())
    verdict = solve(game.board, Effort.QUICK).verdict
    downfall = _downfall(positions, game.autoplay) if verdict is not Verdict.WINNABLE else None
    last_winnable = game.moves if verdict is Verdict.WINNABLE else downfall.moves if downfall else -1

    deadline, stride = time.monotonic() + SECONDS, ceil(len(positions) / MOST_POSITIONS)
    to_win: list[int | None] = [None] * len(positions)
    slips: list[Slip] = []
    later: dict[object, int] = {}  # moves to win, by the shape of the positions still to come
    # Backwards, because the move that was played and the best line after it are a line too.
    for moves in range(last_winnable, -1, -1):
        board, following = positions[moves], to_win[moves + 1] if moves < last_winnable else None
        best = as_played = None if following is None else following + 1
        if (again := later.get(_shape(board))) is not None:
            if as_played and again < as_played:
                slips.append(Slip(moves, None, as_played - again))
            best = min(again, as_played or again)
        elif as_played is None or (moves % stride == 0 and time.monotonic() < deadline):
            outcome, line = solve(board, Effort.HINT, game.autoplay)
            if outcome is Verdict.WINNABLE and (as_played is None or len(line) < as_played):
                best = len(line)
                if as_played and _shape(board.after(line[0])) != _shape(board.after(game.steps[moves].move)):
                    slips.append(Slip(moves, line[0], as_played - best))
        if best is not None:
            to_win[moves] = later[_shape(board)] = best
    slips.sort(key=lambda slip: (-slip.cost, slip.moves))
    return Review(verdict, tuple(to_win), tuple(slips), downfall if verdict is Verdict.LOST else None)


def _downfall(positions: list[Board], autoplay: bool) -> Downfall | None:
    """Lost stays lost, so bisect. None if not even the deal is known to be winnable."""
    deadline = time.monotonic() + SECONDS

    @cache
    def solved(moves: int) -> Solution:
        return solve(positions[moves], Effort.QUICK)

    if solved(0).verdict is not Verdict.WINNABLE:
        return None
    winnable, beyond = 0, len(positions) - 1
    while beyond - winnable > 1 and time.monotonic() < deadline:
        middle = (winnable + beyond) // 2
        if solved(middle).verdict is Verdict.WINNABLE:
            winnable = middle
        else:
            beyond = middle
    certain = beyond == winnable + 1 and solved(beyond).verdict is Verdict.LOST
    return Downfall(winnable, solve(positions[winnable], Effort.HINT, autoplay).line[0], certain)


def _shape(board: Board) -> object:
    """Equal for positions that differ only in the order of columns and cells."""
    return board.home, frozenset(board.columns)
