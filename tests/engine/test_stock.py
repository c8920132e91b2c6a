import random
import statistics

import pytest

from benchmarks.stock import hardness
from engine.board import CELL_COUNTS
from engine.deals import MILLION, Deal, deal
from engine.difficulty import Difficulty, known_ease
from engine.errors import Unreadable
from engine.solver.answers import Effort, Verdict
from engine.solver.solve import solve
from engine.stock import winnable_deal
from tests.support.samples import first_then_full, sample_size


def sample(cells, level, size):
    chance = random.Random(1)
    return [winnable_deal(cells, chance, level).number for _ in range(size)]


@pytest.mark.parametrize("level", [None, *Difficulty])
@pytest.mark.parametrize("cells", CELL_COUNTS)
def test_a_deal_can_be_won_with_its_cells(cells, level):
    for number in sample(cells, level, sample_size(20)):
        assert number <= MILLION
        assert solve(deal(number, cells), Effort.QUICK).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("cells", first_then_full(*range(4)))
def test_a_harder_level_needs_a_wider_beam(cells):
    easy, medium, hard = (
        statistics.mean(hardness(deal(number, cells)) for number in sample(cells, level, 4))
        for level in Difficulty
    )
    assert easy < medium < hard


def test_four_cells_need_no_stock_and_skip_the_unwinnable(monkeypatch):
    assert sample(4, None, 1) == [random.Random(1).randint(1, MILLION)]
    assert {Difficulty.of(known_ease()[number - 1]) for number in sample(4, Difficulty.HARD, 9)} == {"hard"}
    chance, draws = random.Random(), iter([11982, 781948, 5])
    monkeypatch.setattr(chance, "randint", lambda low, high: next(draws))
    assert winnable_deal(4, chance, None) == Deal(5, 4)


@pytest.mark.parametrize("cells", [-1, 5])
def test_a_wrong_number_of_cells_is_refused(cells):
    with pytest.raises(Unreadable, match="from 0 to 4 cells"):
        winnable_deal(cells, random.Random(1), None)
