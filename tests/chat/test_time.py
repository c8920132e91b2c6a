"""The bot is off for days, or its clock is set back."""

from datetime import timedelta

import pytest

from bot.service.capacity import allowance
from tests.support.chat import in_turns, names_on, refused, started, win
from tests.support.clock import march
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("known_dailies", "known_deal", "shared_617")
LINE = WINS[617]


async def on_at(server, moment):
    server.app.clock.now = moment
    await server.app.chores.note_on()
    await server.tick()


async def test_dailies_that_nobody_could_play_end_no_streak(server, manager, one, two):
    await on_at(server, march(4))
    for player in (one, two):
        await win(player)
    await on_at(server, march(7, 14))
    assert sorted(await names_on(one, board="streaks")) == ["one", "two"]
    assert "finished 1 day in a row" in server.public()[-2].content
    assert "2-day streak" in (await win(one)).content
    await on_at(server, march(8, 13))
    assert await names_on(one, board="streaks") == ["one"]
    assert "finished 2 days in a row" in server.public()[-2].content


async def test_a_daily_that_could_be_played_for_a_minute_ends_a_streak(server, one):
    await on_at(server, march(4))
    await win(one)
    for moment in (march(6, 13) - timedelta(minutes=1), march(6, 13)):
        await on_at(server, moment)
    assert await names_on(one, board="streaks") == []


async def test_a_clock_that_ran_ahead_forgives_no_date_that_is_played_after_all(server, one):
    await on_at(server, march(4))
    await win(one)
    for day in (20, 5, 6, 7):
        await on_at(server, march(day))
    assert "Daily streak: **0**" in (await one.slash("stats")).content


async def test_a_step_back_puts_nobody_in_debt(app, one, clock):
    await one.slash("new", deal=1)
    await one.slash("hint")
    app.allowance.store(one.id, 100_000 - 2 * allowance.NEW_GAME)
    clock.set_back(hours=1)
    assert "1 move" in (await one.move("3a")).content
    assert (await one.slash("hint")).attachments and "Try again" not in (await one.slash("stats")).content


async def test_a_step_back_stops_no_shared_game(server, one, two, clock):
    await in_turns([one, two], LINE[:2])
    clock.set_back(hours=1)
    assert "3 moves" in (await two.move(LINE[2])).content
    assert "4 moves" in (await one.move(LINE[3])).content
    assert refused(await one.move(LINE[4]), "again in 15 seconds")


async def test_a_step_back_keeps_no_racer_from_their_board(server, one, two, clock):
    lobby = await started(one, two)
    clock.set_back(hours=1)
    await server.tick()
    assert "Go!" in server.public()[-1].content and (await two.tap(lobby, "Play")).attachments


@pytest.mark.parametrize("step", [170, 210, 3600])
async def test_a_step_back_leaves_a_dailys_time_true(server, one, clock, step):
    await one.slash("daily")
    clock.advance(minutes=2)
    clock.set_back(seconds=step)
    await server.tick()
    clock.advance(minutes=1)
    won = (await one.move(LINE)).content
    assert "3:00" in won and "1-day streak" in won


async def test_a_step_back_leaves_a_races_times_and_its_end_true(server, one, two, clock):
    lobby = await started(one, two)
    await one.tap(lobby, "Play")
    clock.set_back(hours=1)
    await server.tick()
    await two.tap(lobby, "Play")
    clock.advance(minutes=3)
    await one.move(LINE)
    await server.tick()
    clock.advance(minutes=2)
    await server.tick()
    assert "**one** won the race" in server.public()[-1].content and "**one** · 3:00" in lobby.content


async def test_a_daily_won_before_it_began_is_ranked_behind_every_true_time(server, one, two, clock):
    await one.slash("new", deal=1)
    await win(two, seconds=3600)
    await one.slash("daily")
    clock.set_back(hours=2)
    await server.restart()
    await server.tick()
    assert "1-day streak" in (await one.move(LINE)).content
    assert await names_on(one, board="fastest") == ["two", "one"]
    await one.slash("board", game="casual")
    await one.move(WINS[1])
    assert "fastest win: **24:00:00**" in (await one.slash("stats")).content
