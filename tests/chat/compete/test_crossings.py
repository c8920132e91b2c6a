"""Where the daily post, events and lessons meet the rest."""

from datetime import UTC, datetime

import pytest

from tests.support.chat import Server, enabled, win
from tests.support.lines import WINS


@pytest.fixture
async def elsewhere(server):
    other = Server(server.env, server.app, "Elsewhere")
    await server.env.settle()
    return other


def reminders(server):
    return [message for message in server.public() if "⏰" in message.content]


async def wait(server, clock, hours):
    for _ in range(hours):
        clock.advance(hours=1)
        await server.tick()


@pytest.mark.parametrize(
    ("zone", "hour", "tapped", "first"),
    [("America/New_York", 0, 2, "Tue 4 Mar"), ("Europe/Berlin", 12, 6, "Tue 4 Mar")],
)
async def test_the_first_reminder_is_as_promised(
    server, one, clock, known_dailies, zone, hour, tapped, first
):
    await server.manager().slash("setup", channel=server.channel, timezone=zone, hour=hour)
    await server.tick()
    clock.now = datetime(2031, 3, 5, tapped, 30, tzinfo=UTC)
    await server.tick()
    assert first in (await one.press(server.public()[0], "fc:remind:on")).content
    await wait(server, clock, 25)
    assert [first in reminder.content for reminder in reminders(server)] == [True]


async def test_nobody_is_told_to_win_a_daily_that_they_resigned(server, one, clock, known_dailies):
    clock.advance(days=-1)
    await win(one)
    clock.advance(days=1)
    await server.manager().slash("setup", channel=server.channel)
    await server.tick()
    await one.press(server.public()[-1], "fc:remind:on")
    await one.slash("daily")
    await one.move("2a")
    await one.tap(await one.slash("resign"), "Resign")
    await wait(server, clock, 22)
    assert reminders(server) == []
    assert "streak still lacks" not in (await win(one)).content


async def test_an_events_board_lets_players_in_and_its_notice_follows_a_strike(
    server, one, clock, known_deal
):
    manager = server.manager()
    await manager.slash("event", deals=2, hours=48)
    await one.tap(await one.slash("leaderboard", board="event"), "Play")
    clock.advance(seconds=60)
    await one.move(WINS[617])
    await server.tick()
    assert "🥇" in server.public()[0].content
    await manager.slash("setup", strike=one.member)
    await wait(server, clock, 1)
    assert "🥇" not in server.public()[0].content


async def test_the_post_drops_a_winner_who_deletes_their_data(server, one, clock, known_dailies):
    await server.manager().slash("setup", channel=server.channel)
    await win(one)
    await server.tick()
    assert "🥇" in server.public()[0].content
    await one.tap(await one.tap(await one.slash("privacy"), "Delete"), "Confirm")
    await wait(server, clock, 1)
    assert "🥇" not in server.public()[0].content


async def test_the_post_takes_in_a_win_from_another_server(server, elsewhere, one, clock, known_dailies):
    await elsewhere.manager().slash("setup", channel=elsewhere.channel)
    await win(one)
    await server.tick()
    await elsewhere.join(one.member.user).slash("daily")
    await wait(server, clock, 1)
    assert "🥇" in elsewhere.public()[0].content


async def test_play_under_tomorrows_shared_win_starts_no_clock(server, elsewhere, one, known_dailies):
    await server.manager().slash("setup", timezone="Pacific/Auckland")
    await win(one)
    visitor = elsewhere.join(one.member.user)
    shared = await visitor.tap(await visitor.slash("board"), "Share")
    assert "Which daily" in (await elsewhere.join("onlooker").tap(shared, "Play")).content


async def test_the_last_lesson_leads_back_to_a_game_under_way(one):
    await one.slash("new", deal=1)
    await one.move("4a")
    await one.slash("learn")
    for _ in range(6):
        board = await one.slash("hint")
        while "Next" not in enabled(board):
            board = await one.tap(board, "Play")
        board = await one.tap(board, "Next")
    assert "**Deal 1**" in board.content
