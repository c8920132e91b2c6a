import pytest

from bot.model import puzzle_rating
from bot.model.puzzle_rating import PuzzleRecord
from bot.model.puzzles import Escape, PuzzleKind, WinIn
from engine import escapes
from engine.puzzles import LENGTHS


def test_longer_puzzles_suit_stronger_players():
    suited = (puzzle_rating.suitable(PuzzleKind.WIN, rating) for rating in (0, 1500, 9000))
    assert [sorted(shelf[0].goal for shelf in shelves) for shelves in suited] == [[3, 4], [7, 8], [11, 12]]


def test_higher_grades_suit_stronger_players():
    suited = (puzzle_rating.suitable(PuzzleKind.ESCAPE, rating) for rating in (1000, 1300, 9000))
    grades = [sorted(escapes.grade(shelf[0].index) for shelf in shelves) for shelves in suited]
    assert grades == [[1, 2], [2, 3], [3, 4]]


@pytest.mark.parametrize("rating", [300, 1000, 3000])
def test_a_failed_first_try_always_costs_enough_that_fishing_for_an_easy_one_does_not_pay(rating):
    for puzzle in (*(WinIn(moves, 0) for moves in LENGTHS), Escape(0)):
        lost, won = (PuzzleRecord(rating).after(puzzle, solved).rating - rating for solved in (False, True))
        assert lost <= -4 and won <= 36


def test_a_climb_stays_at_the_hardest_of_each_kind():
    win, escape = (puzzle_rating.for_a_climb(solved)[0] for solved in (100, 101))
    assert (win.goal, escapes.grade(escape.index)) == (12, 4)
