from datetime import date

import pytest

from bot.model.streak import Streak
from tests.support.clock import march


def dates(days):
    return [date(2031, 3, day) for day in days]


@pytest.mark.parametrize(
    ("won", "now", "streak"),
    [
        ([1, 2], march(4, 12), (2, 2, 0)),  # the 3rd is still open
        ([1, 2], march(4, 13), (0, 2, 0)),
        ([1, 2, 4], march(4, 12), (3, 3, 0)),
        ([1, 2, 4], march(4, 13), (1, 2, 0)),
        (range(1, 8), march(8), (7, 7, 1)),
        (range(1, 8), march(10, 12), (7, 7, 0)),
        (range(1, 8), march(10, 13), (0, 7, 0)),
        ([*range(1, 8), 9], march(10), (8, 8, 0)),
        ([*range(1, 8), 10], march(11), (1, 7, 0)),
        (range(1, 23), march(22), (22, 22, 2)),
    ],
)
def test_a_streak_stands_while_a_date_is_open_and_a_freeze_bridges_one(won, now, streak):
    assert Streak.of(dates(won), now)[:3] == streak


def test_freezes_are_earned_up_to_two_and_name_the_dates_that_they_cover():
    earned = [day for day in range(1, 23) if Streak.of(dates(range(1, day + 1)), march(day)).just_earned]
    streak = Streak.of(dates([*range(1, 15), 17]), march(17, 14))
    assert earned == [7, 14] and list(streak.frozen) == dates([15, 16])
    assert streak.freezes_spent_before(date(2031, 3, 17)) == 2
