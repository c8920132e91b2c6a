from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.model import days
from bot.store.games import Games
from tests.support.chat import DETOUR, Server, enabled, names_on, refused, win
from tests.support.lines import WINS

LINE, TUESDAY = WINS[617], date(2031, 3, 4)
pytestmark = pytest.mark.usefixtures("known_dailies")


async def test_a_win_shows_par_time_rank_and_streak_and_shares_no_spoiler(server, one, two, clock):
    await win(two, DETOUR)
    board = await one.slash("daily")
    assert board.ephemeral and "Hint" in enabled(board)
    clock.advance(seconds=247)
    finish = await one.move(LINE)
    for fact in ("2 over par (38, what the bot", "4:07", "1st of 2", "1-day streak"):
        assert fact in finish.content
    await one.tap(finish, "Share")
    assert refused(await one.tap(finish, "Share"), "already")
    (shared,) = server.public()
    assert "40 moves" in shared.content and not shared.attachments
    for message in (board, finish, shared):
        said = f"{message.content} {message.components} {[file.description for file in message.attachments]}"
        assert "617" not in said.replace(str(one.id), "")


@pytest.mark.full
async def test_an_open_daily_is_kept_from_the_coach_until_ones_try_is_over(one, two):
    await one.slash("daily")
    await one.move(LINE[:3])
    assert refused(await one.slash("hint"), "Finish with hints?")
    assert refused(await one.slash("replay"), "once your try is over")
    await one.tap(await one.slash("resign"), "Resign")
    review = await one.slash("review")
    assert review.ephemeral and review.attachments and "617" not in review.content
    assert "Resigned" in (await one.slash("daily")).content
    assert (await two.slash("new", deal=617)).ephemeral
    assert refused(await two.slash("hint"), "still open")
    await win(two)
    assert (await two.slash("replay")).ephemeral


async def test_begun_before_midnight_counts_for_that_day(one, two, clock):
    clock.now = datetime(2031, 3, 4, 23, 59, tzinfo=UTC)
    await one.slash("daily")
    clock.advance(minutes=2)
    assert "1st of 1" in (await one.move(LINE)).content
    assert await names_on(one) == []
    assert "2nd of 2" in (await win(two, DETOUR, date="yesterday")).content
    assert "2-day streak" in (await win(one)).content


async def test_a_win_after_the_close_is_not_ranked_and_closed_dailies_are_casual(one, clock):
    await one.slash("daily")
    clock.now = days.closing(TUESDAY) + timedelta(seconds=1)
    assert "on no leaderboard" in (await one.move(LINE)).content
    assert "Deal 617" in (await one.slash("daily", date="2031-03-04")).content
    await one.move(LINE)
    for board in ("week", "streaks", "wins"):
        assert await names_on(one, board=board) == []


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles"])
async def test_streaks_hold_in_any_zone_and_across_daylight_saving(server, one, clock, zone):
    await server.manager().slash("setup", timezone=zone)
    for day, hour, streak in ((8, 0, 1), (9, 23, 2), (10, 0, 3), (13, 0, 1)):  # clocks change on the 9th
        clock.now = datetime(2031, 3, day, hour, 30, tzinfo=ZoneInfo(zone))
        assert f" {streak}-day streak" in (await win(one)).content
    assert "longest 3" in (await one.slash("stats")).content


async def test_neither_another_server_nor_another_zone_gives_a_second_try(server, one, clock):
    elsewhere = Server(server.env, server.app, "Elsewhere")
    manager, traveller = elsewhere.manager(), elsewhere.join(one.member.user)
    await manager.slash("setup", timezone="Pacific/Kiritimati")
    await win(traveller, DETOUR)
    assert "Wed 5 Mar" in (await one.slash("daily", date="tomorrow")).content
    await manager.slash("setup", timezone="UTC")
    await win(traveller)
    assert "Daily streak: **2**" in (await one.slash("stats")).content
    clock.advance(days=1)
    for player in (one, traveller):
        assert "42 moves" in (await player.slash("daily")).content
    assert "**2 games** · 2 won" in (await one.slash("stats")).content


async def test_undo_restart_and_shuttling_gain_nothing(server, one, two, clock):
    await one.slash("daily")
    clock.advance(minutes=5)
    await one.move("1a")
    await one.slash("restart")
    await server.restart()
    assert "Won in 5:00" in (await one.move(LINE)).content
    assert refused(await one.slash("undo"), "final")
    await win(two, DETOUR)
    assert (
        await names_on(one)
        == await names_on(one, board="week")
        == await names_on(one, board="month")
        == ["one", "two"]
    )
    assert await names_on(one, board="fastest") == ["two", "one"]
    stats = await one.slash("stats")
    assert "**1 game** · 1 won (100%)" in stats.content and stats.attachments


async def test_pages_the_askers_own_row_hiding_and_striking(server, one, two, clock):
    for number in range(11):
        await win(server.join(f"p{number}"), seconds=60 + number)
    await win(one, DETOUR)
    first = await one.slash("leaderboard")
    assert "`12` **one**" in first.content and "p10" not in first.content
    assert (await two.tap(first, "Next")).ephemeral
    assert "`11` **p10**" in (await one.tap(first, "Next")).content
    await one.tap(await one.slash("settings"), "Hide")
    assert "one" in await names_on(one) and "one" not in await names_on(one, scope="global")
    manager = server.manager()
    await manager.slash("setup", strike=one.member)
    assert "one" not in await names_on(one)
    await manager.slash("setup", reinstate=one.member)
    assert "one" in await names_on(one)
    assert await names_on(Server(server.env, server.app, "Empty").join("outsider")) == []


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone **x**", "\\@\u200beveryone \\*\\*x\\*\\*"),
        ("[x](y)", r"\[x\]\(y\)"),
        ("a\u202e\nb", "**ab**"),
    ],
)
async def test_names_stay_text(server, name, shown):
    player = server.join(server.env.create_user("tricky", global_name=name))
    await win(player)
    assert shown in (await player.slash("leaderboard")).content


async def test_one_post_a_day_across_restarts_and_downtime(server, one, clock):
    manager = server.manager()
    await manager.slash("setup", channel=server.channel, timezone="tokyo")
    await win(one)
    for hours, posts in ((2, 1), (1, 2), (1, 2), (72, 3)):
        clock.advance(hours=hours)
        await server.restart()
        await server.tick()
        assert len(server.public()) == posts
    _, first, second = server.public()
    assert f"🥇 {'🟩' * 10} **one**" in first.content and "has closed" in first.content
    assert "Sat 8 Mar" in second.content
    await manager.slash("setup", timezone="UTC")
    clock.advance(hours=9)
    await server.tick()
    assert len(server.public()) == 3
    assert (await one.member.click(second, label="Play")).response.attachments


async def test_setup_explains_what_is_wrong(server):
    manager = server.manager()
    quiet = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    locked = server.guild.create_text_channel("locked", overwrites=quiet)
    assert refused(await manager.slash("setup", channel=locked), "Send Messages")
    assert refused(await manager.slash("setup", timezone="Mars/Olympus"), "`Mars/Olympus`")
    assert [choice["value"] for choice in await manager.suggestions("setup", "timezone", "new york")] == [
        "America/New_York"
    ]


async def test_boards_are_public_only_in_the_chosen_channels(server, one):
    manager, games = server.manager(), server.guild.create_text_channel("games")
    await manager.press(await manager.slash("setup"), "fc:public", games)
    assert (await one.slash("new", deal=1)).ephemeral
    one.channel = games
    assert not (await one.move("3a")).ephemeral


async def test_dates_without_a_daily(one):
    assert refused(await one.slash("daily", date="tomorrow"), "future")
    assert refused(await one.slash("daily", date="2020-01-01"), "first was on 2031-03-01")


async def test_resigning_before_the_first_move_says_that_the_try_is_spent(one):
    await one.slash("daily")
    resigned = await one.tap(await one.slash("resign"), "Resign")
    assert "only try" in resigned.content and "does not count" not in resigned.content


@pytest.mark.full
async def test_review_recommends_only_what_the_game_allows(one, two, clock):
    await one.slash("daily")
    await two.slash("new", deal=617)
    at_stake = await one.slash("review")
    assert refused(at_stake, "once your try is over") and "/hint" not in at_stake.content
    assert refused(await two.slash("review"), "I can't help until it closes")
    clock.advance(days=20)  # until then, some daily with this deal is open
    casual = await two.slash("review")
    assert refused(casual, "`/resign` first") and "/hint" in casual.content
    await one.move("2a")
    assert "You could still have won" in (await one.slash("review")).content
    assert "💡" in (await one.slash("hint")).content


async def test_a_daily_that_was_never_shown_tells_no_card_and_is_timed_from_its_board(
    app, one, clock, known_daily
):
    await one.slash("daily")
    await app.playing.start_clock((await Games(app.db).current(one.id)).id, None)
    clock.advance(hours=1)
    assert await one.suggestions("move", "moves", "") == []
    assert refused(await one.move("2a"), "its clock is waiting")
    await one.slash("board")
    clock.advance(minutes=1)
    assert "Won in 1:00" in (await one.move(WINS[617])).content
