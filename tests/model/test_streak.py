from datetime import date

import pytest

from bot.model.streak import History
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
    assert History(dates(won)).streak(now)[:3] == streak


@pytest.mark.parametrize(
    ("finished", "failed", "now", "streak"),
    [
        ([1, 2], [3], march(3, 12), (0, 2, 0, None, None)),
        ([1, 2, 4], [3], march(4, 12), (1, 2, 0, 4, None)),
        ([1, 2], [4], march(4, 12), (0, 2, 0, None, None)),  # the 3rd can't save it any more
        (range(1, 8), [8], march(8), (7, 7, 0, 8, None)),
        (range(1, 8), [9], march(9, 12), (7, 7, 0, 8, 8)),  # so now it needs the 8th
        (range(1, 8), [9], march(9, 13), (0, 7, 0, None, None)),
        (range(1, 7), [8], march(8, 12), (6, 6, 0, 6, 7)),  # the 7th would earn a freeze for it
        (range(1, 7), [8], march(8, 13), (0, 6, 0, 6, None)),
        (range(1, 8), [8, 9], march(9, 12), (0, 7, 0, None, None)),
        ([2], [1], march(2), (1, 1, 0, 2, None)),
    ],
)
def test_a_date_whose_try_has_failed_is_missed_at_once(finished, failed, now, streak):
    *lengths, safe_through, pending = History(dates(finished), set(dates(failed))).streak(now)[:5]
    assert (*lengths, safe_through and safe_through.day, pending and pending.day) == streak


def test_freezes_are_earned_up_to_two_and_name_the_dates_that_they_cover():
    earned = [day for day in range(1, 23) if History(dates(range(1, day + 1))).streak(march(day)).just_earned]
    history = History(dates([*range(1, 15), 17]))
    assert earned == [7, 14] and list(history.streak(march(17, 14)).frozen) == dates([15, 16])
    assert history.freezes_spent_before(date(2031, 3, 17), march(17, 14)) == 2


@pytest.mark.parametrize(
    ("won", "off", "now", "streak"),
    [
        ([1, 2], [3, 4], march(6, 12), (2, 2, 0, date(2031, 3, 4))),
        ([1, 2], [3, 4], march(6, 13), (0, 2, 0, date(2031, 3, 4))),
        ([1, 2, 5], [3, 4], march(6), (3, 3, 0, date(2031, 3, 5))),
        ([1, 2, 5], [4], march(6), (1, 2, 0, date(2031, 3, 5))),
        ([1, 2, 3], [3], march(4), (3, 3, 0, date(2031, 3, 3))),  # won where the date begins before UTC's
        (range(1, 8), [8, 10], march(11), (7, 7, 0, date(2031, 3, 10))),
        ([*range(1, 8), 10], [8, 9], march(11), (8, 8, 1, date(2031, 3, 11))),
    ],
)
def test_a_date_on_which_the_bot_was_off_costs_neither_the_streak_nor_a_freeze(won, off, now, streak):
    assert History(dates(won), outages=set(dates(off))).streak(now)[:4] == streak


def test_a_freeze_that_was_spent_before_an_outage_is_still_told_of():
    off = set(dates([9]))
    assert (
        History(dates([*range(1, 8), 10]), outages=off).freezes_spent_before(date(2031, 3, 10), march(10, 14))
        == 1
    )
