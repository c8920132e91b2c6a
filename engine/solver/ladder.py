"""From a position to an honest verdict."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.board import HOME, Board, Move
from engine.game import play
from engine.rules import judge
from engine.solver.answers import Effort, Solution, Verdict
from engine.solver.loss import is_lost
from engine.solver.outcome import outcome
from engine.solver.search import beam, best_first

Search = Callable[[Board], Solution]


def _refute(board: Board, limit: int) -> Solution:
    return Solution(Verdict.LOST if is_lost(board, limit) else Verdict.UNKNOWN)


def _decide(board: Board, limit: int) -> Solution:
    """Without cells a layout stands for few positions, and the search for a line is the faster."""
    return Solution(outcome(board, limit) if board.cell_count else Verdict.UNKNOWN)


# Nothing tells beforehand whether a position is won or lost, so the searches take turns with growing budgets.
# Each search for a win gets stuck on some positions that another wins at once.
_RUNGS = (
    partial(_decide, limit=2000),
    partial(_refute, limit=100),
    partial(best_first, limit=5000),
    partial(_refute, limit=3000),
    partial(_decide, limit=10_000),
    partial(best_first, limit=20_000),
    partial(_refute, limit=25_000),
    partial(beam, width=256),
    partial(best_first, limit=200_000),
    partial(_refute, limit=400_000),
    partial(beam, width=2048),
    partial(best_first, limit=1_000_000),
    partial(_refute, limit=7_000_000),
)
LADDER: Sequence[Search] = [rung for rung in _RUNGS if rung.func is not _decide]  # each win has its line
_VERDICT_LADDER = _RUNGS[:-1]  # the last rung can take seconds
_BRIEF_LADDER = _RUNGS[:-3]  # the two before it look for wins, and can take a second
WIDTHS = {Effort.HINT: (240,), Effort.PAR: (240, 4096)}


def find_win(board: Board, effort: Effort, autoplay: bool, ladder: Sequence[Search] = LADDER) -> Solution:
    """With any effort but the exact one, which begins from here."""
    if (found := _first_answer(board, ladder)).verdict is Verdict.LOST or board.won:
        return found
    lines = [found.line, *(beam(board, width).line for width in WIDTHS.get(effort, ()))]
    if found.line and effort is Effort.HINT and not lines[-1]:
        lines.append(beam(board, 2048).line)  # best-first's own line wanders, so it is the last resort
    if not any(lines):
        return Solution(Verdict.UNKNOWN)
    return Solution(Verdict.WINNABLE, replayed(board, min(filter(None, lines), key=len), autoplay))


def verdict(board: Board) -> Verdict:
    """Without a line, which costs more to find and to replay than the proof that there is one."""
    return _first_answer(board, _VERDICT_LADDER).verdict


def brief_verdict(board: Board) -> Verdict:
    """For a stream of questions, which no hint may wait long behind. It misses a few of the hardest wins."""
    return _first_answer(board, _BRIEF_LADDER).verdict


def replayed(board: Board, line: Sequence[Move], autoplay: bool) -> tuple[Move, ...]:
    """The line, once the plain engine has seen it win.

    The searches always use autoplay, which never costs a win. Without it, its moves are the player's.
    """
    moves = []
    for move in line:
        step, board = play(board, judge(board, *move), autoplay=True)
        moves.append(move)
        if not autoplay:
            moves += [Move(pile, HOME) for pile, _ in step.automatic]
    if not board.won:
        raise AssertionError("the solver's line does not win")
    return tuple(moves)


def _first_answer(board: Board, ladder: Sequence[Search]) -> Solution:
    if board.won:
        return Solution(Verdict.WINNABLE)
    tried = (search(board) for search in ladder)
    return next((found for found in tried if found.verdict is not Verdict.UNKNOWN), Solution(Verdict.UNKNOWN))
