"""The calendar in /stats. The clock begins at noon on Tuesday 4 March 2031, with Monday still open."""

from datetime import UTC, date, datetime
from itertools import cycle

import pytest
from sqlalchemy import insert

from bot.chat.compete import calendar
from bot.language import LANGUAGES, speaking
from bot.model import days
from bot.model.calendar import Daily, Month
from bot.model.period import Period
from bot.model.streak import History
from bot.store import dailies
from bot.store.db.tables import outages
from bot.store.players import prefer
from render.calendar import LEGEND
from render.pen import font
from render.text import ALT_TEXT_LIMIT
from render.theme import theme_named
from tests.chat.play.test_fewer_cells import win_deal_3
from tests.chat.test_forgeries import forge
from tests.support.chat import DETOUR, controls, latest, menu, refused, said, win
from tests.support.clock import march
from tests.support.lines import WINS
from tests.support.looks import look

LINE, TODAY = WINS[617], "Today's daily (timed)"
MARCH = date(2031, 3, 1)


def in_march(*numbers):
    return [MARCH.replace(day=number) for number in numbers]


def alt(message):
    return message.attachments[0].description


def labels(message):
    return [one["label"] for one in controls(message) if one["type"] == 2 and not one.get("disabled")]


async def tap(player, message, label):
    return latest(await player.member.click(message, label=label))


async def deal_dailies(db, first, last):
    for day in days.between(first, last):
        await dailies.add(db, day, 617, 38)


async def test_a_missed_daily_is_one_tap_away_and_an_open_one_asks(one, known_dailies):
    await win(one)
    stats = await one.slash("stats")
    assert alt(stats) == (
        "Dailies in March 2031. Clean win: 4 (+2). Still open: 3. Missed: 1, 2. "
        "In brackets are the moves over or under par. Today is Tue 4 Mar 2031."
    )
    assert labels(stats) == ["1 Mar", "2 Mar", "3 Mar"] and not menu(stats)
    asked = await tap(one, stats, "3 Mar")
    assert refused(asked, "Mon 3 Mar 2031 is still open")
    casual = said(await tap(one, stats, "2 Mar"))
    assert "Deal 617" in casual and "just for fun" in casual
    assert "Still open: 3." in alt(await one.slash("stats"))
    assert "the clock is running" in (await one.tap(asked, "Play")).content


def test_freezes_stay_in_the_calendar_after_their_streak_has_ended():
    finished = [*days.between(date(2031, 2, 22), date(2031, 2, 28)), *in_march(2, *range(10, 17), 18)]
    assert list(History(finished).streak(march(30)).frozen_earlier) == list(in_march(1, 17))
    # The freeze did not save a streak that ended on the day after.
    assert History(finished[:7]).streak(march(2, 14)).frozen == (MARCH,)
    assert History(finished[:7]).streak(march(3, 14)).frozen_earlier == ()


@pytest.mark.full
async def test_each_date_says_how_it_went(db, one, clock):
    await deal_dailies(db, date(2031, 3, 2), date(2031, 3, 25))
    await db.write(insert(outages).values(day=date(2031, 3, 3)))
    for number in range(4, 10):
        clock.now = march(number)
        await win(one, DETOUR if number == 5 else LINE)
    clock.now = march(10)
    await one.slash("daily")
    await one.tap(await one.slash("hint"), "Finish")
    await one.move(LINE)
    stats = await one.slash("stats")
    assert "**7 games** · 6 won (86%)\n" in stats.content and "Daily streak: **7**" in stats.content
    clock.now = march(12)
    await one.slash("daily")
    await one.move(LINE[:1])
    await one.slash("undo")
    clock.advance(minutes=1)
    await one.move(LINE)
    for number, moves in ((13, LINE[:3]), (14, None), (16, LINE[:3]), (17, LINE[:3])):
        clock.now = march(number, 14)
        await one.slash("daily")
        if moves:
            await one.move(moves)
        if number == 16:
            await one.tap(await one.slash("resign"), "Resign")
    clock.now = march(18)
    stats = await one.slash("stats")
    assert alt(stats).startswith(
        "Dailies in March 2031. Clean win: 4 (+2), 5 (+4), 6 (+2), 7 (+2), 8 (+2), 9 (+2). Win: 12 (+2). "
        "With hints: 10. In progress: 17. Still open: 18. Freeze spent: 11. Not finished: 13, 16. "
        "Missed: 2, 14, 15. "
    )
    assert labels(stats) == [TODAY, "15 Mar", "16 Mar", "17 Mar"]
    assert menu(stats) == list(map(str, in_march(2, 11, 13, 14, 15, 16, 17)))
    assert "3 moves · closed" in (await one.choose(stats, "2031-03-13")).content


@pytest.mark.full
async def test_on_the_first_all_of_last_month_can_be_reached_also_after_a_restart(db, server, one, clock):
    await deal_dailies(db, date(2031, 2, 27), date(2031, 4, 5))
    clock.now = datetime(2031, 4, 1, 14, tzinfo=UTC)
    await win(one)
    april = await one.slash("stats")
    assert labels(april) == ["‹ March"] and "missed dailies" not in april.content
    await server.restart()
    shown = await tap(one, april, "‹ March")
    assert shown.id == april.id and len(shown.attachments) == 1 and len(shown.components) == 4
    assert labels(shown) == ["‹ February", "April ›", "29 Mar", "30 Mar", "31 Mar"]
    assert menu(shown) == list(map(str, in_march(*range(1, 32))))
    for number, day in enumerate(("2031-03-01", "2031-03-31")):
        assert "just for fun" in (await one.press(shown, f"fc:missedmenu:{number}", day)).content
    february = await tap(one, shown, "‹ February")
    assert alt(february) == "Dailies in February 2031. Missed: 27, 28."
    assert labels(february) == ["March ›", "27 Feb", "28 Feb"]


@pytest.mark.full
async def test_old_buttons_start_no_clock(server, one, clock, known_dailies):
    clock.now = march(4, 1)
    await one.slash("new", deal=617)
    await one.move(LINE)
    stats = await one.slash("stats")
    await server.manager().slash("setup", timezone="America/Chicago")  # where it is still 3 March
    assert refused(await tap(one, stats, "3 Mar"), "still open")
    assert refused(await tap(one, stats, TODAY), "Which daily?")
    clock.now = march(11)
    assert refused(await tap(one, stats, TODAY), "Which daily?")
    assert "just for fun" in (await tap(one, stats, "3 Mar")).content
    assert "In progress" not in alt(await one.slash("stats"))


@pytest.mark.full
async def test_others_look_and_play_in_their_own_name(db, one, two, known_dailies):
    await deal_dailies(db, date(2031, 2, 28), date(2031, 2, 28))
    await win(one)
    theirs = await two.slash("stats", player=one.member)
    assert labels(theirs) == ["‹ February"] and "Clean win: 4 (+2)." in alt(theirs)
    turned = await tap(two, theirs, "‹ February")
    assert turned.id == theirs.id and turned.content.startswith("### one\n") and labels(turned) == ["March ›"]
    own = await one.slash("stats")
    copy = await tap(two, own, "‹ February")
    assert copy.ephemeral and copy.content.startswith("### one\n") and labels(copy) == ["March ›"]
    assert "two" in (await tap(two, own, "1 Mar")).content
    assert "Deal 617" in (await two.slash("board")).content
    assert "Deal 617" not in (await one.slash("board")).content
    await one.press(await one.press(await one.slash("privacy"), "fc:delete"), f"fc:erase:{one.id}")
    gone = await tap(two, turned, "March ›")
    assert gone.content.startswith(f"### <@{one.id}>\nNo finished games") and "win" not in alt(gone)


@pytest.mark.full
async def test_a_newcomer_is_led_to_todays_daily(one, two, known_dailies):
    stats = await one.slash("stats")
    assert not stats.attachments and labels(stats) == [TODAY]
    assert not controls(await two.slash("stats", player=one.member))
    assert "the clock is running" in (await tap(one, stats, TODAY)).content
    await one.tap(await one.slash("resign"), "Resign")
    stats = await one.slash("stats")
    assert "Not finished: 4." in alt(stats) and labels(stats) == ["1 Mar", "2 Mar", "3 Mar"]


@pytest.mark.full
@pytest.mark.parametrize("style", ["words", "grid"])
async def test_without_pictures_it_is_text_also_in_a_dm(db, one, known_dailies, style):
    await win(one)
    await prefer(db, one.id, "board_style", style)
    await one.member.user.send_dm("stats")
    for stats in (await one.slash("stats"), one.member.user.dm_channel.last_message):
        assert (
            "**Dailies in March 2031**\nClean win: 4 (+2).\nStill open: 3.\nMissed: 1, 2.\n" in stats.content
        )
        assert not stats.attachments and labels(stats) == ["1 Mar", "2 Mar", "3 Mar"]


@pytest.mark.full
async def test_forged_ids_reach_no_other_month_and_no_daily_of_tomorrow(one, known_dailies):
    for day in ("1900-01-01", "2999-12-31"):
        shown = latest(await forge(one, f"fc:month:{day}:{one.id}:{one.id}"))
        assert alt(shown).startswith("Dailies in March 2031.")
    assert refused(latest(await forge(one, "fc:missed:2031-03-05")), "in the future")
    assert refused(latest(await forge(one, "fc:missed:2030-03-05")), "There was no daily")
    for forged in (["fc:missedmenu:0"], ["fc:missedmenu:0", "x"], ["fc:month:2031-03-01:1"]):
        assert refused(latest(await forge(one, *forged)), "I don't know that button")


@pytest.mark.full
@pytest.mark.parametrize("language", LANGUAGES.values(), ids=repr)
def test_a_full_month_fits_its_alt_text_and_the_rows_a_phone(language):
    """Buttons are 24 px wider than their label, at least 60, and 8 apart. A 360 px phone has 290."""
    december = days.between(date(2031, 12, 1), date(2031, 12, 31))
    marks = [*LEGEND, *["won"] * 23]
    full = {
        day: Daily(mark, 9999 if mark in ("clean", "won") else None)
        for day, mark in zip(december, cycle(marks))
    }
    with speaking(language):
        month = Month(december[0], december[-1], december[-1], full, True)
        upload = calendar.picture(look(theme_named(), language), month)
        assert len(upload.alt_text) <= ALT_TEXT_LIMIT and upload.instead() == calendar.as_text(month)
        rows = [[calendar.today_button(MARCH)]]
        for first in (date(2031, number, 1) for number in range(1, 13)):
            missed = {first.replace(day=number): Daily("missed") for number in (20, 26, 28)}
            month = Month(*Period.holding(first, "month")[1:], date(2032, 1, 9), missed, True)
            rows += [
                calendar.month_buttons(month, 1, 1),
                *calendar.ways_to_catch_up(month, march(1).replace(2032)),
            ]
    for row in rows:
        widths = [max(60, 24 + font(140).getlength(one.label) / 10) for one in row]
        assert sum(widths) + 8 * (len(row) - 1) <= 290


@pytest.mark.full
async def test_each_number_of_cells_has_its_own_bests(one, known_daily):
    await win(one, seconds=75)
    stats = said(await one.slash("stats"))
    assert "\nFewest moves: **40** · fastest win: **1:15**\n" in stats and "cells" not in stats
    await win_deal_3(one, 2)
    assert said(await one.slash("stats")).splitlines()[2:6] == [
        "Wins with 4 cells: **1**",
        "-# Fewest moves: **40** · fastest win: **1:15**",
        "Wins with 2 cells: **1**",
        "-# Fewest moves: **39** · fastest win: **0:00**",
    ]
