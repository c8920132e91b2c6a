import random

import pytest

from engine.board import CELL_COUNTS
from engine.deals import deal
from engine.difficulty import Difficulty
from engine.game import Game
from engine.solver.answers import Effort, Verdict
from engine.solver.ladder import verdict
from engine.solver.loss import is_lost
from engine.solver.outcome import outcome
from engine.solver.search import best_first
from engine.solver.solve import solve
from engine.stock import winnable_deal
from tests.support.boards import after, legal_moves
from tests.support.lines import WINS
from tests.support.samples import first_then_full, sample_size


def near_a_win(cells, seed, most_astray=3):
    """The positions along the win of a hard deal, each after up to so many random moves."""
    chance = random.Random(seed)
    game = Game.begin(winnable_deal(cells, chance, Difficulty.HARD).start, autoplay=True)
    for move in solve(game.board, Effort.QUICK).line:
        astray = game
        for _ in range(chance.randint(0, most_astray)):
            if moves := legal_moves(astray.board):
                astray = astray.play(chance.choice(moves))
        if not astray.board.won:
            yield astray.board
        game = game.play(move)


@pytest.mark.parametrize("cells", first_then_full(*CELL_COUNTS))
def test_layouts_prove_most_losses_and_rule_out_no_win(cells):
    won, lost = [], []
    for seed in range(sample_size(30)):
        for board in near_a_win(cells, seed):
            if (found := best_first(board, 5000)).verdict is not Verdict.UNKNOWN:
                (won if found.line else lost).append(is_lost(board, 5000))
    assert won and not any(won)
    assert sum(lost) > 0.8 * len(lost)  # where trading twins opens the game up, the budget runs out


@pytest.mark.parametrize("cells", first_then_full(2, 0, 1, 3, 4))
def test_a_verdict_without_a_line_agrees_with_the_replayed_one(cells):
    decided = []
    for seed in range(sample_size(20)):
        for board in near_a_win(cells, seed, max(3, 2 * cells - 2)):  # more cells forgive more
            expected = solve(board, Effort.QUICK).verdict
            decided.append(outcome(board, 20_000))
            assert verdict(board) is expected and decided[-1] in (expected, Verdict.UNKNOWN), str(board)
    assert min(decided.count(Verdict.WINNABLE), decided.count(Verdict.LOST)) > len(decided) / 20


def test_the_last_positions_of_a_win_are_winnable():
    *_, nearly, won = after(617, " ".join(WINS[617])).positions()
    assert outcome(won, 0) is outcome(nearly, 100) is verdict(won) is Verdict.WINNABLE


def test_layouts_are_far_fewer_than_positions():
    board = deal(100_085, 2)
    assert is_lost(board, 10_000)
    assert best_first(board, 100_000).verdict is not Verdict.LOST


def test_a_deal_that_is_won_only_by_trading_twins_is_still_proved_lost():
    assert is_lost(deal(100_670, 2), 700_000)
    assert outcome(deal(100_473, 1), 10_000) is best_first(deal(100_473, 1), 200_000).verdict is Verdict.LOST


def test_a_budget_that_runs_out_proves_nothing():
    assert not is_lost(deal(100_085, 2), 1000)
    assert outcome(deal(100_085, 2), 1000) is outcome(deal(1), 10) is Verdict.UNKNOWN
