"""A race's stages, places and end, from values alone."""

from datetime import timedelta

import pytest

from bot.errors import Refusal
from bot.model.contest import Contest
from bot.model.race import COUNTDOWN, Race, Racer, Stage
from bot.model.state import Status
from engine.deals import Deal
from tests.support.clock import march

START, MINUTE = march(4), timedelta(minutes=1)
CLOSE = START + 30 * MINUTE


def racer(player_id, progress=None, minutes=None, struck=False):
    """With `minutes`, a winner."""
    if minutes:
        return Racer(player_id, None, struck, Status.WON, player_id, 100, 40, minutes * 60_000, None, None, 0)
    return Racer(player_id, None, struck, Status.OPEN, player_id, progress, None, None, None, None, 0)


def race(*racers, stage=Stage.RUNNING, deleted=0, host_id=1):
    contest = Contest(1, Deal(617, 4), 38, CLOSE, None)
    in_order = tuple(sorted(racers, key=lambda one: one.standing))
    return Race(contest, stage, 1, 1, None, host_id, 30, START, deleted, in_order, False, ())


def test_winners_go_by_time_then_others_by_progress_and_equals_share_a_place():
    field = race(racer(1), racer(2, 0), racer(3, 60), racer(4, 60), racer(5, minutes=9), racer(6, minutes=8))
    assert field.places == {6: 1, 5: 2, 3: 3, 4: 3, 2: 5, 1: 6}
    assert field.winner.player_id == 6 and field.has_a_win_to_announce


@pytest.mark.parametrize(("won_after", "ends_after"), [(1, 3), (10, 15), (25, 30)])
def test_the_others_get_half_the_winners_time_but_two_minutes_within_the_limit(won_after, ends_after):
    assert race(racer(1, minutes=won_after), racer(2, 10)).last_call == START + ends_after * MINUTE


@pytest.mark.parametrize(
    ("field", "rated"),
    [
        (race(racer(1, minutes=5), racer(2, 10), racer(3)), {1: 1, 2: 2}),
        (race(racer(1, 50), racer(2, 10)), {}),
        (race(racer(1, minutes=5), racer(2)), {}),
        (race(racer(1, minutes=5), racer(2, minutes=5)), {}),
        (race(racer(1, minutes=5), deleted=1), {1: 1}),
        (race(racer(1, minutes=5), racer(2, minutes=4, struck=True)), {1: 1}),
    ],
)
def test_a_race_is_rated_if_someone_won_it_and_someone_who_moved_lost_it(field, rated):
    assert field.rated_places == rated


def test_a_strike_after_the_end_takes_nobody_out():
    racers = racer(1, minutes=5), racer(2, minutes=4, struck=True)
    assert (race(*racers).winner.player_id, race(*racers, stage=Stage.FINISHED).winner.player_id) == (1, 2)


@pytest.mark.parametrize(
    ("field", "now", "due"),
    [
        (race(racer(1), stage=Stage.LOBBY), START, Stage.LOBBY),
        (race(racer(1), stage=Stage.LOBBY), CLOSE, Stage.CALLED_OFF),
        (race(racer(2), stage=Stage.LOBBY, host_id=None), START, Stage.CALLED_OFF),
        (race(racer(1), stage=Stage.COUNTDOWN), START - COUNTDOWN, Stage.COUNTDOWN),
        (race(racer(1), stage=Stage.COUNTDOWN), START, Stage.RUNNING),
        (race(racer(1), stage=Stage.COUNTDOWN), START - MINUTE, Stage.RUNNING),  # the clock was set back
        (race(racer(1, minutes=5), racer(2, 10)), START, Stage.RUNNING),
        (race(racer(1, minutes=5), racer(2, minutes=6)), START, Stage.FINISHED),
        (race(racer(1), racer(2)), CLOSE, Stage.FINISHED),
    ],
)
def test_the_stage_that_is_due(field, now, due):
    assert field.stage_due(now) is due


@pytest.mark.parametrize(
    ("field", "by", "now", "cause"),
    [
        (race(racer(1), racer(2), stage=Stage.LOBBY), 2, START, "Only the host"),
        (race(racer(1), racer(2, struck=True), stage=Stage.LOBBY), 1, START, "at least 2 players"),
        (race(racer(1), racer(2), stage=Stage.LOBBY), 1, CLOSE, "lobby has closed"),
        (race(racer(1), racer(2)), 1, START, "already started"),
    ],
)
def test_what_stops_a_start(field, by, now, cause):
    with pytest.raises(Refusal, match=cause):
        field.require_startable(by, now)
