"""Reminders come as promised, and posts and win cards say only what is so."""

from datetime import timedelta

import pytest

from bot.model import days
from bot.model.notice import MOST_PINGED
from tests.support.chat import DETOUR, Server, said, win
from tests.support.clock import march
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("known_dailies")


def posts(server):
    return [message for message in server.public() if message.content.startswith("## FreeCell daily")]


async def ask(server, player):
    return (await player.member.click(posts(server)[-1], label="Remind me")).response


async def pings_until(server, end):
    """The day and hour of each reminder, its date, and whom it pings."""
    found, clock = {}, server.app.clock
    while clock.now <= end:
        await server.tick_posts()
        for one in server.public():
            if "⏰" in one.content:
                pinged = [user.id for user in one.mentions]
                found.setdefault(one.id, (clock.now.day, clock.now.hour, one.content.split()[4], pinged))
        clock.advance(hours=1)
    return list(found.values())


@pytest.mark.parametrize("started_again", [True, False])
async def test_a_reminder_outlasts_a_stop_of_the_post_and_a_restart(server, manager, one, started_again):
    assert "Tue 4 Mar" in (await ask(server, one)).content
    await manager.tap(await manager.slash("setup"), "Stop")
    await server.restart()
    if started_again:
        await manager.slash("setup", channel=server.channel)
    assert await pings_until(server, march(6, 14)) == [(5, 9, "Tue", [one.id])]


async def test_a_second_promise_leaves_the_first_standing(server, manager, one, clock):
    await ask(server, one)
    clock.now = march(5, 1)
    await server.tick()
    assert "Wed 5 Mar" in (await ask(server, one)).content
    assert await pings_until(server, march(6, 14)) == [(5, 9, "Tue", [one.id]), (6, 9, "Wed", [one.id])]


async def test_a_crowd_is_reminded_once_each_also_when_discord_refuses_one_of_the_messages(
    server, manager, clock
):
    crowd = [server.join(f"p{number}") for number in range(MOST_PINGED + 5)]
    for player in crowd:
        await ask(server, player)
    clock.now = march(5, 9)
    server.env.inject_error("POST", "/channels/*", status=403, code=50013)
    pings = await pings_until(server, march(5, 12))
    assert len(pings) == 2 and sorted(pings[0][3] + pings[1][3]) == sorted(player.id for player in crowd)


@pytest.mark.parametrize(
    ("changed", "zone", "comes"),
    [
        (march(4, 12), "America/Los_Angeles", (5, 5)),  # 21:00 there
        (march(5, 6), "America/New_York", (5, 12)),  # 01:00 there, so it waits until 07:00
        (march(5, 6), "Atlantic/Reykjavik", (5, 9)),
    ],
)
async def test_a_reminder_follows_a_change_of_zone(server, manager, one, clock, changed, zone, comes):
    await ask(server, one)
    clock.now = changed
    await manager.slash("setup", timezone=zone)
    assert await pings_until(server, march(5, 14)) == [(*comes, "Tue", [one.id])]


async def test_a_winner_is_promised_the_next_date(server, manager, one):
    await win(one)
    assert "Wed 5 Mar" in (await ask(server, one)).content
    assert await pings_until(server, march(6, 14)) == [(6, 9, "Wed", [one.id])]


async def test_nobody_is_promised_a_daily_whose_try_they_spent_before_deleting_their_data(
    server, manager, one
):
    await win(one)
    await one.tap(await one.tap(await one.slash("privacy"), "Delete"), "Confirm")
    assert "Wed 5 Mar" in (await ask(server, one)).content


async def test_a_reminder_whose_channel_is_gone_comes_in_the_new_one(server, manager, one, clock):
    await ask(server, one)
    clock.now = march(5, 8)
    await server.tick()
    clock.now = march(5, 9)
    server.env.inject_error("POST", "/channels/*", status=404, code=10003)
    await server.tick()
    await manager.slash("setup", channel=(other := server.guild.create_text_channel("other")))
    await server.tick()
    assert [user.id for message in other.history() for user in message.mentions] == [one.id]


async def test_a_reminder_does_not_wait_for_a_late_post(server, manager, one, clock):
    await manager.slash("setup", timezone="America/Los_Angeles", hour=23)
    await win(one)
    await ask(server, one)
    assert await pings_until(server, march(6, 14)) == [(6, 5, "Wed", [one.id])]


async def test_a_champion_is_named_once_the_title_is_awarded_and_stays(server, manager, one, two, clock):
    elsewhere = Server(server.env, server.app, "Elsewhere").join("newcomer")
    clock.now = march(9)
    await win(one, DETOUR)
    await win(elsewhere)
    clock.now = march(10, 0)
    await server.tick()
    early = posts(server)[-1].content
    assert "champion" not in early and "**Leading the week** · **one** · 95 points" in early
    clock.now = march(10, 13)
    await server.tick()
    await win(server.join(elsewhere.member.user))
    await server.tick()
    (crowning,) = [message.content for message in server.public() if "🏆" in message.content]
    assert "**one** is the champion, with 95 points" in crowning
    assert "Leading" not in posts(server)[-1].content


@pytest.mark.parametrize("downtime", [timedelta(), timedelta(days=5)])
async def test_a_closed_post_says_so_and_claims_no_streak_that_has_ended(
    server, manager, one, clock, downtime
):
    await win(one)
    clock.now = march(5, 0)
    await server.tick()
    assert "1 day in a row" in posts(server)[1].content
    clock.now = march(6, 13) + downtime
    await server.restart()
    await server.tick()
    won, missed = (post.content for post in posts(server)[:2])
    assert "has closed" in won and "**Result** · 1 played" in won and "This was day 1 of" in won
    assert "has closed" in missed and "closes" not in missed and "streak" not in missed


@pytest.mark.parametrize("mended_by", ["waiting", "setup", "stopping and starting"])
async def test_a_refused_post_comes_once_it_can(server, clock, mended_by):
    manager = server.manager()
    # Each of ten tries asks with the picture, and then without.
    server.env.inject_error("POST", "/channels/*", status=403, code=50013, times=20)
    await manager.slash("setup", channel=server.channel)
    for _ in range(10):
        clock.advance(minutes=15)
        await server.tick()
    assert not posts(server)
    if mended_by == "waiting":
        clock.advance(minutes=15)
    elif mended_by == "setup":
        await manager.slash("setup")
    else:
        await manager.tap(await manager.slash("setup"), "Stop")
        await manager.slash("setup", channel=server.channel)
    await server.tick()
    assert len(posts(server)) == 1


async def test_a_post_that_is_refused_all_day_gives_way_to_the_next(server, clock):
    server.env.inject_error("POST", "/channels/*", status=403, code=50013, times=2)
    await server.manager().slash("setup", channel=server.channel)
    for moment in (march(4), march(5, 0), march(5, 1)):
        clock.now = moment
        await server.tick()
    assert ["Wed 5 Mar" in post.content for post in posts(server)] == [True]


async def test_ties_beyond_the_names_shown_are_counted(server, manager, clock, known_deal):
    players = [server.join(f"p{number}") for number in range(12)]
    for player in players:
        await win(player)
    notice = await manager.slash("event", deals=1, hours=1)
    for player in players:
        await player.tap(notice, "Play")
        clock.advance(minutes=1)
        await player.move(WINS[617])
    clock.advance(hours=1)
    await server.tick()
    result = server.public()[-1].content
    assert "and 7 more won the event" in result and "… and 2 more with the same result" in result
    assert "and 9 more · 40 moves" in posts(server)[0].content


async def test_a_shared_streak_is_that_of_stats_or_of_its_own_date(one, clock):
    clock.now = march(7)
    friday = await win(one)
    clock.now = march(9, 10)
    sunday = await win(one)
    assert "2-day streak" in sunday.content
    clock.now = march(9, 14)
    assert "🔥 1-day streak" in (await one.tap(sunday, "Share")).content
    assert "Daily streak: **1**" in (await one.slash("stats")).content
    assert "day 1 of a streak" in (await one.tap(friday, "Share")).content


async def test_a_freeze_is_announced_when_it_is_earned_and_when_it_is_spent(one, clock):
    for day in range(4, 11):
        clock.now = march(day, 14)
        assert ("earned a **freeze**" in (await win(one)).content) == (day == 10)
    assert "1 is in hand" in (await one.slash("stats")).content
    clock.now = march(12, 10)
    assert "To save a freeze, also finish `/daily date:2031-03-11`" in said(await win(one))
    clock.now = days.closing(march(11).date())
    assert "A freeze was spent on it" in (await one.slash("board")).content
    stats = (await one.slash("stats")).content
    assert "streak: **8**" in stats and "spent on Tue 11 Mar" in stats and "in hand" not in stats


async def test_no_freeze_is_announced_while_a_close_could_take_it_away(one, clock):
    for day in range(4, 10):
        clock.now = march(day, 14)
        await win(one)
    clock.now = march(11, 10)
    assert "freeze" not in (await win(one)).content
    assert "earned a **freeze**" in (await win(one, date="yesterday")).content
