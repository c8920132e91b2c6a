"""Telling without the solver that a position leads nowhere, so that ranked games can be told too."""

from engine.board import COLUMNS, Board
from engine.game import play
from engine.plan import shape
from engine.rules import moves_from

_MOST_POSITIONS = 16  # within reach; a higher bound finds hardly any more


def is_dead_end(board: Board) -> bool:
    """Whether no move is left, or the few that are only go round. False says nothing."""
    if _has_room(board):  # as in most positions, which so cost nothing
        return False
    seen, waiting = {shape(board)}, [board]
    while waiting:
        position = waiting.pop()
        # Cells come first, since any move out of one settles it.
        for move in (move for pile in (*board.cell_names, *COLUMNS) for move in moves_from(position, pile)):
            following = play(position, move, autoplay=True)[1]  # which never loses a game
            if shape(following) not in seen:
                if _has_room(following) or len(seen) == _MOST_POSITIONS:
                    return False
                seen.add(shape(following))
                waiting.append(following)
    return True


def _has_room(board: Board) -> bool:
    """An empty cell or column, as every win has."""
    return () in board.cells or () in board.columns
