"""Reminders, leaderboards and events say what is so, also at the edges of a day, a week or an event."""

from datetime import timedelta

import pytest

from bot.chat.play.autocomplete import dates, periods
from bot.language import LANGUAGES, speaking
from bot.model import days
from bot.model.typed_dates import read_date, read_period
from bot.store import privacy
from bot.store.reports.leaderboards import PAGE
from tests.support.chat import DETOUR, Server, button, controls, enabled, refused, said, win
from tests.support.clock import march
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("known_dailies", "known_deal")

LINE, HALF_AN_HOUR = WINS[617], timedelta(minutes=30)


async def at(server, moment):
    server.app.clock.now = moment
    await server.tick_posts()


async def posting_in(server, zone, hour=0):
    manager = server.manager()
    await manager.slash("setup", channel=server.channel, timezone=zone, hour=hour)
    await server.tick_posts()
    return manager


async def ask(server, player, post=-1):
    posts = [message for message in server.public() if message.content.startswith("## FreeCell daily")]
    return await player.tap(posts[post], "Remind")


def pings(server):
    """The weekday of each reminder's daily, and whom it pings."""
    sent = [message for message in server.public() if "⏰" in message.content]
    return [(one.content.split()[4], *(user.name for user in one.mentions)) for one in sent]


async def pings_at(server, moment):
    """Those that come then, with none in the minute before."""
    before = pings(server)
    await at(server, moment - timedelta(minutes=1))
    assert pings(server) == before
    await at(server, moment)
    return pings(server)[len(before) :]


def promises(answer, date, moment):
    return f"ping you {days.moment(moment)}, before the daily of {date}" in answer.content


async def test_a_tap_after_the_evenings_reminder_gets_one_in_the_morning(server, one):
    await posting_in(server, "America/New_York")
    await at(server, march(5, 2) + HALF_AN_HOUR)
    assert promises(await ask(server, one), "Tue 4 Mar", march(5, 12))
    assert await pings_at(server, march(5, 12)) == [("Tue", "one")]


@pytest.mark.full
async def test_each_is_pinged_once_at_the_time_that_they_were_told(server, one, two):
    manager, late, gone = (
        await posting_in(server, "America/Los_Angeles"),
        server.join("late"),
        server.join("x"),
    )
    await ask(server, one)
    await at(server, march(5, 5) - timedelta(minutes=5))  # 20:55
    assert promises(await ask(server, two), "Tue 4 Mar", march(5, 7))
    await gone.tap(await ask(server, gone), "Stop")
    assert promises(await ask(server, one), "Tue 4 Mar", march(5, 5))
    assert await pings_at(server, march(5, 5)) == [("Tue", "one")]
    again = await ask(server, one)
    assert "had your reminder of the daily of Tue 4 Mar" in again.content and "Play" in enabled(again)
    assert promises(await ask(server, two), "Tue 4 Mar", march(5, 7))
    await manager.slash("setup", hour=1)
    await server.restart()
    await at(server, march(5, 7) - timedelta(minutes=5))
    assert promises(await ask(server, late), "Tue 4 Mar", march(5, 12))
    assert await pings_at(server, march(5, 7)) == [("Tue", "two")]
    assert await pings_at(server, march(5, 12)) == [("Tue", "late")]


@pytest.mark.full
async def test_shortly_before_the_close_it_offers_to_play(server, one, clock):
    clock.now = march(3)
    await win(one)
    clock.now = march(4, 18)
    await posting_in(server, "UTC", hour=18)
    await at(server, march(5) + HALF_AN_HOUR)
    answer = await ask(server, one)
    assert "Tue 4 Mar 2031 closes" in answer.content and "too soon" in answer.content
    assert promises(answer, "Wed 5 Mar", march(6, 9))
    await server.tick_posts()
    assert pings(server) == [] and "Daily Tue 4 Mar" in (await one.tap(answer, "Play")).content


@pytest.mark.full
async def test_yesterdays_daily_is_meant_on_its_post_or_once_todays_is_finished(server, manager, one, two):
    await at(server, march(5, 1))
    both = await ask(server, one, post=0)
    assert promises(both, "Tue 4 Mar", march(5, 9)) and promises(both, "Wed 5 Mar", march(6, 9))
    await win(two)
    assert promises(await ask(server, two), "Tue 4 Mar", march(5, 9))
    assert await pings_at(server, march(5, 9)) == [("Tue", "one", "two")]
    assert await pings_at(server, march(6, 9)) == [("Wed", "one")]


async def test_an_empty_leaderboard_is_final_only_once_its_last_daily_has_closed(one, clock):
    clock.now = march(10)
    for options in ({"date": "yesterday"}, {"board": "week", "date": "tuesday"}):
        assert "Nobody yet. `/daily date:2031-03-09`" in said(await one.slash("leaderboard", **options))
    assert "Nobody yet. `/daily` " in said(await one.slash("leaderboard", board="month", date="yesterday"))
    clock.now = march(10, 13)
    assert "Nobody won then" in said(await one.slash("leaderboard", board="week", date="yesterday"))


async def win_a_deal(player, message, label="Play"):
    await player.tap(message, label)
    player.clock.advance(minutes=1)
    return await player.move(LINE)


async def end_it_and_open_another(manager):
    await manager.tap(await manager.slash("event"), "End")
    return await manager.slash("event", deals=1)


async def test_an_ended_event_leads_to_its_own_leaderboard(server, one):
    manager = server.manager()
    notice = await manager.slash("event", deals=1)
    won = await win_a_deal(one, notice)
    assert "Next" not in enabled(won)
    await end_it_and_open_another(manager)
    refusal = await one.tap(notice, "Play")
    assert refused(refusal, "is over")
    for message in (notice, refusal, won):
        assert "It is over.\n🥇 **one** · 98 points" in (await one.tap(message, "Leaderboard")).content


@pytest.mark.full
async def test_buttons_that_name_no_event_show_the_one_of_their_message(server, one):
    manager = server.manager()
    notice = await manager.slash("event", deals=1)
    await win_a_deal(one, notice)
    board = await one.slash("leaderboard", board="event")
    newer = await end_it_and_open_another(manager)
    ranks, page = "fc:ranks:event:2031-03-06", f"fc:page:event:server:2031-03-04:0:{one.id}"
    for message, custom_id in ((notice, ranks), (board, page), (newer, ranks)):
        posted = [{"type": 1, "components": [button(message, "Play") | {"custom_id": custom_id}]}]
        answer = await one.tap_as_it_was(message, posted, "Play")
        assert ("**one**" in answer.content) == (message is not newer)


@pytest.mark.full
async def test_an_events_pages_stay_with_it_and_are_for_its_server(server, one):
    manager = server.manager()
    notice = await manager.slash("event", deals=1)
    for number in range(PAGE + 1):
        await win_a_deal(server.join(f"p{number}"), notice)
    board = await one.slash("leaderboard", board="event")
    await end_it_and_open_another(manager)
    assert (await one.press(board, f"fc:eventpage:1:1:{one.id}")).content.count("98 points") == 1
    stranger = Server(server.env, server.app, "Elsewhere").join("stranger")
    forged = await stranger.tap_as_it_was(await stranger.slash("help"), notice.components, "Leaderboard")
    assert refused(forged, "another server")


@pytest.mark.full
async def test_next_deal_is_offered_only_while_there_is_one(db, server, one, two, clock):
    manager = server.manager()
    notice = await manager.slash("event", deals=2, hours=1)
    first = await win_a_deal(one, notice)
    assert enabled(await win_a_deal(one, first, "Next"))[0] == "Leaderboard"
    assert "Leaderboard" in enabled(await one.tap(first, "Next"))
    games = await one.slash("games")
    assert enabled(await one.choose(games, "1"))[0] == "Leaderboard"
    await two.tap(notice, "Play")
    await privacy.erase(db, two.id, clock())
    assert enabled(await win_a_deal(two, notice))[0] == "Leaderboard"
    late, paused = server.join("late"), server.join("paused")
    await late.tap(notice, "Play")
    await win_a_deal(paused, notice)
    clock.advance(hours=1)
    assert enabled(await late.move(LINE))[0] == "Leaderboard"
    await server.tick()
    assert enabled(await paused.slash("board"))[0] == "Leaderboard"


@pytest.mark.full
async def test_a_struck_player_is_no_entrant(server, one, two):
    manager = server.manager()
    notice = await manager.slash("event", deals=1)
    for player in (one, two):
        await player.tap(notice, "Play")
    await manager.slash("setup", strike=two.member)
    await server.tick()
    assert "1 entrant ·" in notice.content


async def test_a_week_or_a_month_picks_its_own_leaderboard(one):
    assert "Week of Mon 24 Feb" in (await one.slash("leaderboard", date="last week")).content
    assert "June 2030" in (await one.slash("leaderboard", date="June")).content


@pytest.mark.full
async def test_a_period_must_fit_its_leaderboard(one):
    assert "March 2031" in (await one.slash("leaderboard", board="month", date="this week")).content
    for board, date, cause in (
        ("today", "last month", "`board:month` for all of it, or name one day, like `2031-02-01`"),
        ("week", "June", "`board:month`"),
        ("month", "last week", "`board:week`"),  # which began in February, and ended in March
        ("wins", "this week", "no dates"),
        ("month", "2031-04", "future"),
    ):
        assert refused(await one.slash("leaderboard", board=board, date=date), cause)
    assert refused(await one.slash("daily", date="June"), "more than one day")


@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_suggested_date_is_understood(code):
    with speaking(LANGUAGES[code]):
        for suggest, read, count in ((dates, read_date, 9), (periods, read_period, 25)):
            offered = await suggest(None, None, "")
            assert len(offered) == count and all(read(text, march(4).date()) for text in offered)
    assert list(await periods(None, None, "wee")) == ["wee", "this week", "last week"]


async def test_the_channel_menus_of_setup_say_what_they_are_for_once_used(server, manager):
    panel = await manager.press(await manager.slash("setup"), "fc:public", server.channel)
    post, _stop, caption, public, _language = controls(panel)
    assert post["placeholder"] == "Move the daily post to…" and not post.get("default_values")
    assert caption["label"] == "Allow public boards only in…" and len(public["default_values"]) == 1


@pytest.mark.full
async def test_a_footer_explains_what_its_leaderboard_shows(server, one, two):
    await win(one, DETOUR)
    assert "\n-# ✨ marks a clean win" in (await two.slash("leaderboard", board="fastest")).content
    await two.slash("daily", date="yesterday")
    await two.move(LINE[0])
    await two.slash("undo")
    await win(two, date="yesterday")
    board = (await two.slash("leaderboard", date="yesterday")).content
    assert "**two**" in board and "✨" not in board
    await server.manager().slash("event", deals=1)
    for board in ("week", "month", "event"):
        footer = (await one.slash("leaderboard", board=board)).content.splitlines()[-1]
        assert ("with hints earns 25" in footer) == (board != "event")
