from itertools import combinations

import pytest

from engine import puzzles
from engine.board import Board
from engine.deals import deal
from engine.game import Game
from engine.likeness import resembles
from tests.support.boards import after
from tests.support.lines import WINS


def test_unrelated_deals_are_not_taken_for_each_other():
    assert [number for number in range(1, 2000) if resembles(deal(number), deal(617))] == [617]


def endings(count):
    return [puzzles.puzzle(moves, index) for moves in puzzles.LENGTHS for index in range(count)]


def test_unrelated_endings_are_not_taken_for_each_other():
    boards = [puzzle.board for puzzle in endings(8)]
    assert [pair for pair in combinations(boards, 2) if resembles(*pair)] == []


def test_an_ending_is_known_a_move_later_and_in_disguise():
    for board, line in endings(8)[-24:]:
        later = str(Game.begin(board).play(line[0]).board)
        disguised = Board.parse(later.translate(str.maketrans("HD", "DH")))
        assert resembles(Board(disguised.columns[::-1] + disguised.cells, disguised.home), board)


@pytest.mark.parametrize("swapped", ["HD", "CS", "HCDS"])
def test_every_ending_is_known_in_disguise_however_sorted(swapped):
    renaming = str.maketrans(swapped, swapped[::-1])
    for board, _ in endings(30):
        disguised = Board.parse(str(board).translate(renaming))
        assert resembles(Board(disguised.columns[::-1] + disguised.cells, disguised.home), board)


def test_a_deal_is_known_far_into_its_game():
    assert all(resembles(board, deal(617)) for board in after(617, " ".join(WINS[617][:30])).positions())
