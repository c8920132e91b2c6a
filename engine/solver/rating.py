"""Rating a deal by letting a short-sighted, fallible player try it."""

from engine.board import Board
from engine.difficulty import TRIES
from engine.solver.heuristic import Weights
from engine.solver.search import Blur, beam

# Its own weights, so that tuning the solver leaves ratings alone. It keeps two lines in mind, and
# misjudges a position by up to the worth of a cell.
_INSTINCT = Weights(
    card_out=8,
    cell=58,
    crowding=13,
    column=31,
    low_base=2,
    break_=16,
    break_over_lower=20,
    break_over_own_suit=8,
    over_lower=7,
    over_needed=10,
    break_over_needed=0,
    lagging_home=0,
)
_LINES_IN_MIND, _MISJUDGEMENT = 2, 60


def ease(board: Board) -> int:
    """Games won out of TRIES. The same board always gets the same rating.

    Ease rewards deals where natural moves work, which the length of a line does not.
    """
    blurs = (Blur(_MISJUDGEMENT, 7919 * attempt + 1) for attempt in range(TRIES))
    return sum(bool(beam(board, _LINES_IN_MIND, _INSTINCT, blur).line) for blur in blurs)
