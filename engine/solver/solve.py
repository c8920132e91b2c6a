"""From a position to an honest verdict."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.board import HOME, Board, Move
from engine.game import play
from engine.rules import judge
from engine.solver.answers import Effort, Solution, Verdict
from engine.solver.search import Found, beam, best_first

Search = Callable[[Board], Found]

# Either search alone gets stuck on some deals that the other finds easy, so they take turns.
LADDER: Sequence[Search] = (
    partial(best_first, limit=1000),
    partial(beam, width=32),
    partial(best_first, limit=10_000),
    partial(beam, width=256),
    partial(best_first, limit=100_000),
    partial(beam, width=2048),
    partial(best_first, limit=1_000_000),
)
# Most positions in the middle of a game yield to these, for less than the ladder's first beam costs.
_MIDGAME_LADDER: Sequence[Search] = (partial(best_first, limit=2000), partial(beam, width=12), *LADDER[1:])
WIDTHS = {Effort.HINT: (240,), Effort.PAR: (240, 4096)}
EXACT_SECONDS = 60


def solve(
    board: Board, effort: Effort = Effort.HINT, autoplay: bool = True, ladder: Sequence[Search] = LADDER
) -> Solution:
    if board.won:
        return Solution(Verdict.WINNABLE)
    if effort is Effort.EXACT:
        from engine.solver.exact import shortest  # which starts from this module's lines

        verdict, line, _ = shortest(board, EXACT_SECONDS)
        return Solution(verdict, replayed(board, line, autoplay) if line else ())
    if (found := _first_answer(board, ladder)).exhausted:
        return Solution(Verdict.LOST)
    lines = [found.line, *(beam(board, width).line for width in WIDTHS.get(effort, ()))]
    if found.line and effort is Effort.HINT and not lines[-1]:
        lines.append(beam(board, 2048).line)  # best-first's own line wanders too much to be a hint
    if not any(lines):
        return Solution(Verdict.UNKNOWN)
    return Solution(Verdict.WINNABLE, replayed(board, min(filter(None, lines), key=len), autoplay))


def verdict(board: Board) -> Verdict:
    """Without the line, whose replay by the plain engine costs more than most searches."""
    if board.won or (found := _first_answer(board, _MIDGAME_LADDER)).line:
        return Verdict.WINNABLE
    return Verdict.LOST if found.exhausted else Verdict.UNKNOWN


def replayed(board: Board, line: Sequence[Move], autoplay: bool) -> tuple[Move, ...]:
    """The line, once the plain engine has seen it win.

    The searches always use autoplay, which never costs a win. Without it, its moves are the player's.
    """
    moves = []
    for move in line:
        step, board = play(board, judge(board, *move), autoplay=True)
        moves += [move] if autoplay else [move, *(Move(pile, HOME) for pile, _ in step.automatic)]
    if not board.won:
        raise AssertionError("the solver's line does not win")
    return tuple(moves)


def _first_answer(board: Board, ladder: Sequence[Search]) -> Found:
    tried = (search(board) for search in ladder)
    return next((found for found in tried if found.line or found.exhausted), Found(None))
