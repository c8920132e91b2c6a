from datetime import UTC, datetime

import pytest

from bot.model.challenge import Challenge, RunningScore, Side, Stage, Venue
from bot.model.contest import Contest
from engine.deals import Deal

CONTEST = Contest(1, Deal(617, 4), 38, datetime(2031, 3, 6, tzinfo=UTC), None)


def won(moves, milliseconds):
    return moves, milliseconds, 100


def got(progress):
    return None, None, progress


def decided(first, second, before=(0, 0, 0)):
    sides = [Side(player, None, player, *ending, "") for player, ending in ((1, first), (2, second))]
    return Challenge(CONTEST, Stage.DECIDED, Venue(5, 6, True, "en"), 7, *sides, RunningScore(*before))


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (won(40, 900_000), won(41, 60_000)),
        (won(40, 60_999), won(40, 61_000)),
        (won(4000, 10**8), got(99)),
        (got(41), got(40)),
        (got(1), got(100)),  # all cards home, but too quickly
    ],
)
def test_who_wins(better, worse):
    assert (decided(better, worse).winner.player_id, decided(worse, better).winner.player_id) == (1, 2)


@pytest.mark.parametrize(
    "tries", [(won(40, 60_000), won(40, 60_999)), (got(30), got(30)), (got(0), got(100))]
)
def test_results_that_read_the_same_are_a_draw_which_scores_nothing_and_ends_a_run(tries):
    draw = decided(*tries, before=(3, 1, 2))
    assert (draw.winner, draw.score_of(1), draw.score_of(2)) == (None, (3, 1, 0), (1, 3, 0))


def test_the_running_score_takes_a_result_only_once_there_is_one():
    lost = decided(got(1), got(2), before=(3, 1, 2))
    assert (lost.score_of(1), lost.score_of(2)) == ((3, 2, -1), (2, 3, 1))
    assert decided(got(2), got(1), before=(3, 1, 2)).score_of(1) == (4, 1, 3)
    for stage in (Stage.OPEN, Stage.DECLINED):
        assert lost._replace(stage=stage).score_of(2) == (1, 3, -2)
