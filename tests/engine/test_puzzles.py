import hashlib
import random
import subprocess
import sys

import pytest

from benchmarks.puzzles import FIRST_DEAL, choose, in_stock, is_worth_solving, outline
from engine import puzzles
from engine.board import Board
from engine.game import play
from engine.puzzles import LENGTHS, count, puzzle
from engine.rules import next_automatic
from engine.solver.exact import shortest
from tests.engine.test_exact import PLENTY, after_line, breadth_first
from tests.support.boards import drawn, legal_moves
from tests.support.samples import sample_size

RELEASED = 1000  # of each length


def sample(moves, size):
    return [puzzle(moves, index) for index in random.Random(moves).sample(range(count(moves)), size)]


def test_released_puzzles_keep_their_indexes():
    text = "\n".join(puzzles.encode(puzzle(moves, index)) for moves in LENGTHS for index in range(RELEASED))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "63b34664ec8c6a0a"


def test_every_puzzle_is_a_settled_position_of_its_own_that_fits_the_picture():
    boards = [board for board, _ in in_stock()]
    assert len(set(map(outline, boards))) == len(boards)
    assert not any(map(next_automatic, boards))
    assert max(len(column) for board in boards for column in board.columns) <= 13


@pytest.mark.parametrize("moves", LENGTHS)
def test_a_sample_is_proved_again(moves):
    for board, line in sample(moves, sample_size(8)):
        assert Board.parse(str(board)) == board
        assert after_line(board, line).won
        assert len(line) == moves == shortest(board, PLENTY, memory=2**18).at_least
        firsts = (play(board, move, True)[1] for move in legal_moves(board))
        different = {(first.home, frozenset(first.columns)): first for first in firsts}
        answers = [shortest(first, PLENTY, memory=2**18) for first in different.values()]
        assert sum(len(answer.line) == moves - 1 for answer in answers) in (1, 2)
        assert is_worth_solving(board, moves)


@pytest.mark.parametrize("moves", [3, 4])
def test_the_plain_engine_finds_no_shorter_win(moves):
    assert [breadth_first(board, moves - 1) for board, _ in sample(moves, 5)] == [None] * 5


def test_a_column_that_only_needs_digging_is_no_puzzle():
    board = drawn("TH\nJH\nQH\nKH", home="9H KS KC KD")
    assert breadth_first(board, 3) == 3
    assert not is_worth_solving(board, 3)


def test_the_script_chooses_the_first_puzzle_again():
    _, first = next(choose(RELEASED, FIRST_DEAL, []))
    assert first.board == puzzle(len(first.line), 0).board


@pytest.mark.parametrize(("moves", "index"), [(2, 0), (3, -1), (3, 10**6)])
def test_a_puzzle_that_is_not_in_stock_is_refused(moves, index):
    with pytest.raises(IndexError):
        puzzle(moves, index)


def test_reading_the_stock_loads_no_solver():
    script = "import sys, engine.puzzles as p; p.puzzle(3, 0); print({'numpy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
