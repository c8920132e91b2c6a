"""Telling without the solver that a position leads nowhere, so that ranked games can be told too."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from engine.board import COLUMNS, Board, Cards, Move
from engine.game import play
from engine.plan import shape
from engine.rules import moves_from

# Positions within reach. For a dead end, a higher bound finds hardly any more.
_MOST_IN_A_DEAD_END = 16
_MOST_IN_A_TRAP = 32  # the stock of escapes is chosen by this bound, which therefore must never fall


def is_dead_end(board: Board) -> bool:
    """Whether no move is left, or the few that are only go round. False says nothing."""
    return bool(_within_reach(board, _MOST_IN_A_DEAD_END, _has_room))


@lru_cache(256)
def trap(board: Board) -> tuple[Board, ...]:
    """Every position within reach, if they are few and none has more than one space. Or else nothing."""
    return _within_reach(board, _MOST_IN_A_TRAP, _has_two_spaces)


def movable(boards: Iterable[Board]) -> Cards:
    """The cards that can move in any of these positions. A run goes by its highest card."""
    return tuple(dict.fromkeys(board.moving(move)[0] for board in boards for move in _moves(board)))


def _within_reach(board: Board, most: int, gives_hope: Callable[[Board], bool]) -> tuple[Board, ...]:
    """Nothing, if there are more than `most` positions or one of them `gives_hope`."""
    if gives_hope(board):
        return ()
    seen, found = {shape(board)}, [board]
    for position in found:
        for move in _moves(position):
            following = play(position, move, autoplay=True)[1]  # which never loses a game
            if shape(following) not in seen:
                if gives_hope(following) or len(seen) == most:
                    return ()
                seen.add(shape(following))
                found.append(following)
    return tuple(found)


def _moves(board: Board) -> Iterator[Move]:
    """Cells come first, since any move out of one makes room."""
    return (move for pile in (*board.cell_names, *COLUMNS) for move in moves_from(board, pile))


def _has_room(board: Board) -> bool:
    """An empty cell or column, as every win has, and most positions, which so cost no search."""
    return () in board.cells or () in board.columns


def _has_two_spaces(board: Board) -> bool:
    return board.cells.count(()) + board.columns.count(()) > 1
