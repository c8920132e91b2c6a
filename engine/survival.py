"""The rules of an escape: five moves that keep the game winnable, none back to an earlier position."""

from collections.abc import Iterator, Set

from engine import suggestions
from engine.board import Board, Move
from engine.dead_end import trap
from engine.game import Game, play
from engine.plan import shape

MOVES = 5


def choices(board: Board) -> dict[Move, Board]:
    """One move for each other position that a move leads to."""
    offered, found, seen = suggestions.for_board(board), {}, {shape(board)}
    for move in offered + suggestions.shorter_runs(board, offered):
        if shape(reached := play(board, move, autoplay=True)[1]) not in seen:
            seen.add(shape(reached))
            found[move] = reached
    return found


def goes_back(game: Game) -> bool:
    """Whether the line has a position twice."""
    return len(set(map(shape, game.positions()))) <= game.moves


def is_cornered(game: Game) -> bool:
    """Whether the moves so far are safe, but all ways to five either go back or run into a trap."""
    earlier = set(map(shape, game.positions()))
    return not (trap(game.board) or _has_way_on(game.board, earlier, MOVES - game.moves))


def _has_way_on(board: Board, earlier: Set[object], moves: int) -> bool:
    if not moves or board.won:
        return True
    return any(_has_way_on(one, earlier | {shape(one)}, moves - 1) for one in _untrapped(board, earlier))


def _untrapped(board: Board, earlier: Set[object]) -> Iterator[Board]:
    return (one for one in choices(board).values() if shape(one) not in earlier and not trap(one))
