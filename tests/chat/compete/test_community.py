"""A server's daily habit: the live post, history, streaks, reminders and fair play."""

import asyncio

import discord
import pytest

from bot.host.bans import set_banned
from bot.model import days
from bot.service.play.pars import GLANCE
from bot.store.db.connection import Database
from engine.board import Move
from engine.solver.answers import Solution, Verdict
from tests.support.chat import DETOUR, Server, enabled, names_on, refused, said, win
from tests.support.clock import march
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("known_dailies")
LINE = WINS[617]


async def test_the_post_follows_the_day_and_pings_its_role_once(server, one, two, clock):
    role = server.guild.create_role("Players", mentionable=True)
    await server.manager().slash("setup", channel=server.channel, role=role)
    await server.tick()
    (post,) = server.public()
    assert "Finish this daily" in post.content and days.moment(march(5, 13)) in post.content
    await two.slash("daily")
    await win(one)
    await server.restart()
    await server.tick()
    (post,) = server.public()
    assert "2 played · 🥇 **one** · 40 moves" in post.content and "1 day in a row" in post.content
    sent = [call.json for call in server.env.http_requests if call.path.startswith("/channels")]
    # The edit notifies nobody, and keeps the mention.
    assert [body["allowed_mentions"]["roles"] for body in sent] == [[role.id], [role.id]]
    assert "**one**" in (await two.member.click(post, label="Leaderboard")).response.content


async def test_a_weeks_champions_are_named_and_keep_their_title(server, manager, one, two, clock):
    for player in (one, two):
        await win(player)
    clock.now = march(10, 0)
    await server.tick()
    assert await names_on(one, board="week") == []
    assert await names_on(one, board="week", date="2031-03-09") == ["two", "one"]
    clock.now = march(10, 14)
    await server.tick()
    assert "**two** and **one** share the title, with 98 points each" in server.public()[-1].content
    await manager.slash("setup", strike=two.member)
    assert "Champion of 1 week" in (await two.slash("stats")).content
    assert refused(await one.slash("leaderboard", board="wins", date="yesterday"), "no dates")


async def test_equal_results_share_a_place_also_across_pages(server, one):
    for number in range(11):
        await win(server.join(f"p{number}"))
    await win(one, DETOUR)
    first = await one.slash("leaderboard")
    assert first.content.count("🥇") == 10 and "`12` **one**" in first.content
    assert "🥇 **p10**" in (await one.tap(first, "Next")).content


async def test_names_are_the_servers_own_and_follow_every_change(server, two):
    player = server.join("plain", nick="Nick")
    await win(player)
    assert (await names_on(two), await names_on(two, scope="global")) == (["Nick"], ["plain"])
    await player.slash("new", deal=1)
    for nick, move in (("שלום", "3a"), ("Nick", "32")):
        server.env.backend.get_guild(server.guild.id).members[player.id].nick = nick
        await player.move(move)
        assert await names_on(two) == [nick if nick.isascii() else f"\u2068{nick}\u2069"]


@pytest.mark.parametrize(("makes_it_up", "streak"), [(True, 3), (False, 1)])
async def test_a_date_can_be_made_up_until_it_closes(server, one, clock, makes_it_up, streak):
    await win(one)
    clock.now = march(6, 1)
    assert "also finish `/daily date:2031-03-05`" in said(await win(one))
    if makes_it_up:
        await win(one, date="yesterday")
    clock.now = march(6, 14)
    await server.tick()
    assert f"Daily streak: **{streak}**" in (await one.slash("stats")).content
    assert f"**one** · {streak} day" in (await one.slash("leaderboard", board="streaks")).content


async def test_no_clock_starts_by_surprise(server, manager, one, two, clock):
    (post,) = server.public()
    await one.slash("daily")
    await one.move(LINE[:3])
    clock.now = march(5, 0)
    for asked in (await one.slash("daily"), (await two.member.click(post, label="Play")).response):
        assert refused(asked, "Which daily?") and enabled(asked) == ["Tue", "Today"]
    assert refused(await two.slash("board"), "no game yet")
    assert "3 moves" in (await one.tap(await one.slash("daily"), "Tue")).content
    assert "In progress: 4." in (await one.slash("stats")).attachments[0].description
    clock.now = march(5, 14)
    assert "3 moves · closed" in (await one.slash("daily", date="yesterday")).content
    await one.move(LINE[3:])
    assert "**1 game** · 0 won" in (await one.slash("stats")).content


async def test_one_reminder_goes_to_those_who_asked_and_have_a_streak_to_lose(
    server, manager, one, two, clock
):
    safe, gone = server.join("safe"), server.join("gone")
    for player in (one, two, safe, gone):
        await win(player)
    for player in (one, safe, gone):
        answer = await player.member.click(server.public()[0], label="Remind me")
    await gone.tap(answer.response, "Stop")
    clock.now = march(5)
    await win(safe)
    for moment in (march(5), march(6, 8), march(6, 9), march(6, 12)):
        clock.now = moment
        await server.tick()
    (reminder,) = [message for message in server.public() if "⏰" in message.content]
    assert [user.id for user in reminder.mentions] == [one.id] and "Wed 5 Mar" in reminder.content


async def test_a_replay_of_anothers_daily_waits_for_the_close_and_their_consent(server, one, two, clock):
    await win(one)
    assert refused(await two.slash("replay", player=one.member, date="today"), "once that daily closes")
    clock.now = march(5, 14)
    replay = await two.slash("replay", player=one.member)
    assert "one" in replay.content and replay.attachments[0].filename == "replay.gif"
    outsider = Server(server.env, server.app, "Elsewhere").join("outsider")
    assert refused(await outsider.slash("replay", player=one.member.user), "in this server")
    await one.tap(await one.slash("settings"), "Hide")
    assert refused(await two.slash("replay", player=one.member, date="yesterday"), "no game")
    assert "chosen to stay off" in (await two.slash("leaderboard", scope="global", date="yesterday")).content


async def test_a_pasted_line_is_kept_but_not_ranked_and_managers_see_its_timing(manager, one, clock):
    await one.slash("daily")
    clock.advance(seconds=3)
    await one.move(LINE[:1])
    clock.advance(seconds=16.9)
    won = await one.move(LINE[1:])
    assert "under half a second" in won.content and "Clean" not in won.content
    assert "finished, but not ranked" in (await one.tap(won, "Share")).content
    assert await names_on(one) == await names_on(one, board="wins") == []
    timing = await manager.slash("setup", timing=one.member)
    assert refused(timing, "3.0 17 0.0 0.0") and "2a" not in timing.content


async def test_a_strike_bars_sharing_races_and_events(manager, one):
    won, lobby = await win(one), await manager.slash("race")
    notice = await manager.slash("event", deals=1, hours=1)
    await manager.slash("setup", strike=one.member)
    tries = [one.tap(won, "Share"), one.slash("race"), one.tap(lobby, "Join"), one.tap(notice, "Play")]
    assert [refused(await attempt, "excluded you") for attempt in tries] == [True] * 4


async def test_a_ban_is_from_the_global_boards_only(one, database_url):
    await win(one)
    for banned in (True, False):
        await set_banned(Database(database_url), str(one.id), banned)
        assert (await names_on(one), await names_on(one, scope="global")) == (
            ["one"],
            [] if banned else ["one"],
        )


async def test_a_share_is_once_per_channel(server, one):
    first = await win(one)
    assert "1-day streak" in (await one.tap(first, "Share")).content
    await server.restart()
    assert refused(await one.tap(first, "Share"), "already")


async def test_a_par_that_is_slow_to_find_joins_the_win_later(server, one, monkeypatch):
    async def slowly(*_):
        await asyncio.sleep(2 * GLANCE)
        return Solution(Verdict.WINNABLE, (Move("1", "a"),) * 37)

    monkeypatch.setattr(server.app.worker, "run", slowly)
    await one.slash("new", deal=1)
    await one.move(WINS[1])
    await asyncio.sleep(2 * GLANCE)
    await server.env.settle()
    (won,) = server.boards()
    assert won.edited_at and "5 over par (37" in won.content and "Your best" in won.content
    assert "Review" in enabled(won)


async def test_a_casual_win_shows_par_and_records_and_anyone_can_take_up_the_deal(one, two):
    await one.slash("new", deal=1)
    won = await one.move(WINS[1])
    assert "over par" in won.content
    assert "Deal 1" in (await two.tap(won, "Play")).content
    second = (await two.move([WINS[1][0], "ab", "ba", *WINS[1][1:]])).content
    assert "Your best on this deal: 44" in second and "Server record: 42, by one" in second
    assert "0 moves" in (await two.tap(won, "New")).content
    assert "Wins in a row with `/new`: **1**" in said(await two.slash("stats"))
    await two.move("1a")
    await two.slash("new")
    assert "in a row with `/new`: **0**" in said(await two.slash("stats"))


async def test_the_right_to_ping_a_role_counts_in_the_channel_of_the_post(server):
    manager, role = server.manager(), server.guild.create_role("Players")
    everyone = server.guild.default_role
    loud, quiet = (
        server.guild.create_text_channel(
            name, overwrites={everyone: discord.PermissionOverwrite(mention_everyone=may)}
        )
        for name, may in (("loud", True), ("quiet", False))
    )
    manager.channel = loud
    assert refused(
        await manager.slash("setup", channel=quiet, role=role), f"can't ping that role in <#{quiet.id}>"
    )
    await manager.slash("setup", channel=quiet)
    assert refused(await manager.slash("setup", role=role), f"can't ping that role in <#{quiet.id}>")
    manager.channel = quiet
    panel = await manager.slash("setup", channel=loud, role=role)
    assert "The post pings" in panel.content and "⚠️" not in panel.content
    assert f"can't ping that role in <#{quiet.id}>" in (await manager.slash("setup", channel=quiet)).content
