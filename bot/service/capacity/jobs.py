"""What the worker process can be asked to do.

The imports are inside the functions, so that the main process can name a job without loading Numba.
"""

import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from engine.board import Board, Move
from engine.deals import deal
from engine.game import Game, Step, play
from engine.puzzles import BoardWithLine
from engine.solver.answers import Advice, Effort, Review, Ruling, Solution, Verdict
from engine.survival import MOVES

if TYPE_CHECKING:
    from engine.solver.exact import Proof

T = TypeVar("T")

_LINES_IN_MIND = 8
_proofs: dict[int, "Proof"] = {}  # the one that is under way, by its deal


def prove(number: int, seconds: float, give_up: bool) -> Solution | None:
    """Work on a deal's shortest win for a moment. None until that work is over."""
    from engine.solver.exact import Proof

    proof = _proofs.get(number)
    _proofs.clear()
    proof = proof or Proof(deal(number))
    proof.advance(seconds)
    if proof.done or give_up:
        return proof.so_far
    _proofs[number] = proof
    return None


def best_line(start: Board, exact_seconds: float | None) -> Solution:
    """The search begins with par's line, so it ends with none longer."""
    from engine.solver.exact import shortest
    from engine.solver.solve import solve

    found = solve(start, Effort.PAR)
    return shortest(start, exact_seconds, found.line) if found.line and exact_seconds else found


def is_lost(board: Board) -> bool:
    from engine.solver.ladder import verdict

    return verdict(board) is Verdict.LOST


def is_plainly_lost(board: Board) -> bool:
    from engine.solver.ladder import brief_verdict

    return brief_verdict(board) is Verdict.LOST


def losing_moment(game: Game) -> BoardWithLine | None:
    """The position before the move that lost the game, with the first moves of a win."""
    from engine.solver.guard import last_winnable
    from engine.solver.solve import solve

    board = last_winnable(list(game.positions()))
    return BoardWithLine(board, line[:MOVES]) if board and (line := solve(board, Effort.HINT).line) else None


def warm_up() -> None:
    is_lost(deal(1))
    advise(Game.begin(deal(1)), exact=False)


def advise(game: Game, exact: bool) -> Advice:
    """Advice that was given in this position stands, if it wins. A fresh search may prefer another move."""
    from engine.solver import review

    first = game.advised
    if first and (rest := review.advise(game.play(first), exact).solution).verdict is Verdict.WINNABLE:
        return Advice(Solution(rest.verdict, (first, *rest.line)))
    return review.advise(game, exact)


def guard(questions: Iterable[tuple[Board, Sequence[Step]]], seconds: float) -> list[Ruling]:
    from engine.solver.guard import rule_on

    return _for_a_while((rule_on(board, steps) for board, steps in questions), seconds)


def look_ahead(questions: Iterable[tuple[Board, Move]], seconds: float) -> list[Verdict]:
    """The verdict on the position after each move."""
    from engine.solver.ladder import brief_verdict

    positions = (play(board, move, autoplay=True)[1] for board, move in questions)
    return _for_a_while(map(brief_verdict, positions), seconds)


def _for_a_while(answers: Iterable[T], seconds: float) -> list[T]:
    """The first answer, and as many more as can be begun in that time."""
    found, deadline = [], time.monotonic() + seconds
    for answer in answers:
        found.append(answer)
        if time.monotonic() > deadline:
            break
    return found


def first_fitting(numbers: range, ease: range, effort: Effort) -> tuple[int, int] | None:
    """The first of these deals that is as easy as asked and proved winnable, with its par."""
    from engine.solver import rating, solve

    for number in numbers:
        if rating.ease(deal(number)) in ease and (line := solve.solve(deal(number), effort).line):
            return number, len(line)
    return None


def first_in_reach(numbers: range, cells: int) -> tuple[int, int] | None:
    """The first of these deals that a narrow search wins with those cells, as people can, with its par."""
    from engine.solver import search, solve

    for number in numbers:
        if found := search.beam(board := deal(number, cells), _LINES_IN_MIND).line:
            return number, len(min(found, solve.solve(board).line or found, key=len))
    return None


def review(game: Game, par: int | None, exact: bool) -> Review:
    from engine.solver import review

    return review.review(game, par, exact)
