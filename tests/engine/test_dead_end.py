import random

import pytest

from engine import suggestions
from engine.board import CELL_COUNTS
from engine.dead_end import is_dead_end
from engine.game import play
from engine.plan import shape
from engine.solver.answers import Verdict
from engine.solver.ladder import verdict
from tests.support.boards import after, legal_moves
from tests.support.lines import WINS
from tests.support.samples import sample_size


def careless_play(number, cells):
    """The positions of a player who picks among the three likeliest moves, and never goes back."""
    chance, game, seen = random.Random(number), after(number, cells=cells), set()
    while game:
        seen.add(shape(game.board))
        yield game.board
        moves = suggestions.likeliest_first(game, suggestions.for_board(game.board))
        fresh = [one for one in map(game.play, moves[:3]) if shape(one.board) not in seen]
        game = chance.choice(fresh) if fresh else None


def has_few_within_reach(board, most):
    seen, waiting = {shape(board)}, [board]
    while waiting and len(seen) <= most:
        position = waiting.pop()
        following = {
            shape(one): one for move in legal_moves(position) for one in [play(position, move, True)[1]]
        }
        waiting += [one for key, one in following.items() if key not in seen]
        seen |= following.keys()
    return len(seen) <= most and not any(sum(home) == 52 for home, _ in seen)


@pytest.mark.parametrize(
    ("number", "moves", "cells", "is_one"),
    [
        (1, "1a 2b 3c 4d", 4, True),  # no move
        (9, "1a 4b 4c 6d 81", 4, True),  # one card goes to and fro
        (1, "", 0, True),
        (1, "1a 2b 3c", 4, False),
        (11982, "", 4, False),  # lost, but only a search can tell
        (617, " ".join(WINS[617]), 4, False),
    ],
)
def test_what_is_a_dead_end(number, moves, cells, is_one):
    assert is_dead_end(after(number, moves, cells).board) == is_one


@pytest.mark.parametrize("cells", CELL_COUNTS)
def test_no_dead_end_can_be_won_and_none_with_a_few_positions_is_missed(cells):
    named = 0
    for number in range(1, 1 + sample_size(200)):
        for board in careless_play(number, cells):
            if is_dead_end(board):
                named += 1
                assert verdict(board) is Verdict.LOST, str(board)
            elif () not in board.cells:  # with an empty cell, each column has a move
                assert not has_few_within_reach(board, 8), str(board)
    assert named >= sample_size(200) / 4
