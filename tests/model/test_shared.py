"""The shared game's rules, from values alone. In deal 617, K♣ to a cell loses."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.errors import Refusal
from bot.model.company import COMPANY, PAUSE, PRESENCE, Company
from bot.model.danger import Danger
from bot.model.level import ChannelRecord
from bot.model.shared import LIVES, SCRAMBLE, Deed, Owed, SharedGame, Someone
from engine.board import Move
from engine.deals import Deal
from engine.solver.answers import Ruling
from engine.typed import play_text
from tests.support.boards import after
from tests.support.clock import march
from tests.support.lines import WINS

NOW, SECOND = march(4), timedelta(seconds=1)
ONE, TWO = Someone(1, "one"), Someone(2, "two")
DEALT = SharedGame(
    id=1,
    version=0,
    guild_id=None,
    channel_id=1,
    message_id=None,
    dm_of=None,
    language="en",
    deal=Deal(617, 4),
    started_at=NOW,
    level=4,
    is_practice=False,
    record=ChannelRecord(4, 3, 3),
    streak_before=3,
    best_before=3,
    game=after(617),
    lives=LIVES,
    latest=Deed.DEALT,
    latest_at=NOW,
    latest_by=None,
    moved_at=None,
    winnable_after=0,
    dead_ends=(),
    paid_hint=None,
    danger=None,
    owed=None,
    token=None,
)
ALONE = Company(0, has_moved=True, follows_themselves=True, turn_taken_at=None, others_moved_at=None)
IN_COMPANY = ALONE._replace(turn_taken_at=NOW, others_moved_at=NOW)


def moved(shared, *moves):
    for move in moves:
        shared = shared.moved(play_text(shared.game, move), ONE, NOW)
    return shared


def test_a_move_owes_a_ruling_which_changes_no_version():
    shared = moved(DEALT, "2a")
    assert (shared.version, shared.owed, shared.is_in_doubt) == (1, Owed.RULING, True)
    ruled = shared.ruled(Ruling(1))
    assert (ruled.stamp, ruled.owed, ruled.is_in_doubt, ruled.lives) == (
        shared.stamp,
        Owed.WARNING,
        False,
        LIVES,
    )
    assert shared.ruled(Ruling(0)).is_in_doubt


def test_a_turn_is_one_move():
    with pytest.raises(Refusal, match="one move a turn"):
        moved(DEALT, "2a 27")


def test_a_losing_move_is_taken_back_for_a_life_and_then_refused_for_free():
    shared = moved(DEALT, "3a").ruled(Ruling(0, lost=1))
    assert (shared.game.board, shared.lives, shared.latest) == (DEALT.game.board, 2, Deed.LOST_A_LIFE)
    assert shared.losing_move == (DEALT.game.board, Move("3", "a"))
    with pytest.raises(Refusal, match="already cost a life"):
        moved(shared, "3b")


def test_a_late_ruling_goes_back_to_the_last_winnable_position_and_owes_an_edit():
    shown = moved(DEALT, "2a", "3b", "1c")
    shared = shown.overruled(Ruling(1, lost=2), TWO, NOW)
    assert (shared.game.moves, shared.lives, shared.version) == (1, 2, shown.version + 1)
    assert (shared.owed, shared.latest_by, shared.losing_move[1]) == (Owed.EDIT, TWO, Move("3", "b"))


def test_the_last_life_ends_the_game_and_the_streak_and_a_win_lengthens_it():
    lost = moved(replace(DEALT, lives=1), "3a").ruled(Ruling(0, lost=1))
    assert (lost.latest, lost.is_open, lost.record) == (Deed.LOST, False, ChannelRecord(3, 0, best_streak=3))
    won = moved(DEALT, *WINS[617])
    assert (won.latest, won.owed, won.record) == (Deed.WON, None, ChannelRecord(6, 4, best_streak=4))
    assert moved(replace(DEALT, lives=2), *WINS[617]).record.level == 5


def test_the_level_stays_between_1_and_7():
    assert (ChannelRecord(6).after_a_win(is_flawless=True).level, ChannelRecord(1).after_a_loss().level) == (
        7,
        1,
    )


@pytest.mark.parametrize(
    ("others", "is_a_save"),
    [("1ax1:lost", True), ("1ax1:unknown", False), ("1ax1:lost 4ax1:winnable", False)],
)
def test_a_save_takes_half_of_the_buttons_proved_to_lose(others, is_a_save):
    danger = Danger.parse(text := f"2ax1:winnable {others}")
    assert str(danger) == text and moved(replace(DEALT, danger=danger), "2a").was_just_saved == is_a_save


def test_a_losing_button_in_a_doubtful_position_blames_nobody_unheard():
    in_doubt = moved(DEALT, "3a").ruled(Ruling(0)).about_to_show(Danger.parse("2bx1:lost"))
    assert (moved(in_doubt, "2b").owed, moved(in_doubt, "2b").lives) == (Owed.RULING, LIVES)


def test_nobody_moves_twice_running_in_company_until_the_pause_is_over():
    with pytest.raises(Refusal, match="again in 1 second"):
        IN_COMPANY.require_turn(NOW, NOW + PAUSE - SECOND)
    IN_COMPANY.require_turn(NOW, NOW + PAUSE)
    IN_COMPANY._replace(follows_themselves=False).require_turn(NOW, NOW)
    IN_COMPANY._replace(turn_taken_at=NOW - PRESENCE).require_turn(NOW, NOW)


def test_only_anothers_fresh_deed_was_quicker():
    shared = moved(DEALT, "2a")
    assert shared.was_quicker_than(TWO.id, NOW + SECOND, NOW + SECOND)
    assert not shared.was_quicker_than(ONE.id, NOW, NOW)
    assert not shared.was_quicker_than(TWO.id, NOW + SCRAMBLE, NOW + SCRAMBLE)
    assert not shared.was_quicker_than(TWO.id, NOW - SECOND, NOW - SECOND)  # the clock was set back
    assert not DEALT.was_quicker_than(TWO.id, NOW, NOW)


def test_a_hint_costs_one_life_once_and_never_the_last():
    shared = DEALT.hinted(Move("2", "a"), ONE, ALONE, NOW)
    assert (shared.lives, shared.hint) == (2, Move("2", "a"))
    with pytest.raises(Refusal, match="has been paid for"):
        shared.require_hint_on_offer(ALONE)
    assert moved(shared, "3a").ruled(Ruling(0, lost=1)).hint == shared.hint
    assert moved(shared, "2a").ruled(Ruling(1)).hint is None
    with pytest.raises(Refusal, match="your last one"):
        replace(DEALT, lives=1).require_hint_on_offer(ALONE)


def test_giving_up_takes_two_players_or_one_without_company():
    assert DEALT.asked_to_give_up(ONE, ALONE, NOW).latest is Deed.GAVE_UP
    with pytest.raises(Refusal, match="has made a move"):
        DEALT.asked_to_give_up(ONE, IN_COMPANY._replace(has_moved=False), NOW)
    asked = DEALT.asked_to_give_up(ONE, IN_COMPANY, NOW)
    assert asked.is_open
    with pytest.raises(Refusal, match="asked already"):
        asked.asked_to_give_up(ONE, IN_COMPANY, NOW + COMPANY - SECOND)
    assert asked.asked_to_give_up(ONE, IN_COMPANY, NOW + COMPANY).latest is Deed.GAVE_UP
    assert asked.asked_to_give_up(TWO, IN_COMPANY, NOW).latest is Deed.GAVE_UP
