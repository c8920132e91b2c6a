import random
import statistics

import pytest

from benchmarks.stock import hardness
from engine.board import CELL_COUNTS
from engine.deals import MILLION, deal, random_deal
from engine.difficulty import Difficulty, deal_of
from engine.errors import Unreadable
from engine.solver.answers import Effort, Verdict
from engine.solver.solve import solve
from engine.stock import winnable_deal
from tests.support.samples import sample_size


def sample(cells, level, size):
    chance = random.Random(1)
    return [winnable_deal(cells, chance, level) for _ in range(size)]


@pytest.mark.parametrize("level", [None, *Difficulty])
@pytest.mark.parametrize("cells", CELL_COUNTS)
def test_a_deal_can_be_won_with_its_cells(cells, level):
    for number in sample(cells, level, sample_size(20)):
        assert number <= MILLION
        assert solve(deal(number, cells), Effort.QUICK).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("cells", range(4))
def test_a_harder_level_needs_a_wider_beam(cells):
    easy, medium, hard = (
        statistics.mean(hardness(deal(number, cells)) for number in sample(cells, level, 4))
        for level in Difficulty
    )
    assert easy < medium < hard


def test_four_cells_need_no_stock():
    assert sample(4, None, 1) == [random_deal(random.Random(1))]
    assert sample(4, Difficulty.HARD, 1) == [deal_of(Difficulty.HARD, random.Random(1))]


@pytest.mark.parametrize("cells", [-1, 5])
def test_a_wrong_number_of_cells_is_refused(cells):
    with pytest.raises(Unreadable, match="from 0 to 4 cells"):
        winnable_deal(cells, random.Random(1))
