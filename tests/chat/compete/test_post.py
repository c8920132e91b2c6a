"""The morning's post: its picture, whom it names and its news. And the champions' own message."""

import re
from datetime import UTC, date, datetime, timedelta
from io import BytesIO

import discord
import pytest
from PIL import Image
from sqlalchemy import delete, update

from bot.chat.compete import daily_post
from bot.language import LANGUAGES
from bot.model import days
from bot.model.feat import Feat
from bot.model.headline import Finisher, Occasion, headlines
from bot.model.modes.puzzles import DailyPuzzleMode
from bot.store import privacy
from bot.store.db.tables import contests, facts, titles
from render.text import alt_text, grid
from tests.support.chat import Server, controls
from tests.support.clock import march
from tests.support.finishers import GAVE_UP, HINTS, Try, a_dozen, enter

full = pytest.mark.full
MONDAY, TUESDAY, SUNDAY = date(2031, 3, 3), date(2031, 3, 4), date(2031, 3, 9)
PODIUM = [Try(1, "gold", 40), Try(2, "silver", 42), Try(3, "bronze", 44)]


@pytest.fixture
def played(server, db):
    return lambda day, *tries: enter(db, server.guild.id, day, tries)


async def posted(server, **settings):
    await server.app.servers.configure(
        server.guild.id, server.app.clock(), post_channel_id=server.channel.id, **settings
    )
    return await after_a_tick(server)


async def after_a_tick(server):
    await server.tick()
    return [one for one in server.public() if one.content.startswith("## ")][-1]


async def crownings(server, at, channel=None):
    server.app.clock.now = at
    await server.tick()
    return [one for one in (channel or server.channel).history() if "🏆" in one.content]


async def test_the_post_shows_the_puzzle_and_names_all_who_finished(server, db):
    await a_dozen(db, server.guild.id, TUESDAY)
    post = await posted(server)
    assert post.content.splitlines() == [
        "## FreeCell daily · Tue 4 Mar 2031",
        f"Still an easy deal. It closes {days.moment(march(5, 13))}.",
        "-# Same cards for all, one timed try. Fewest moves wins.",
        "**So far** · 3 played · 🥇 **Player 8** · 43 moves",
        "**The day before, so far** · 10 of 12 finished",
        "-# 🥇 🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩 **Player 3** · 41",
        "-# 🥈 🟩🟩🟩🟨🟩🟩🟩🟩🟩🟩 **Player 8** · 43",
        "-# 🥉 🟩🟨🟨🟩🟩🟩🟨🟩🟩🟩 **Player 5** · 46",
        "Also finished: Player 12, Player 4, Player 9, Player 7, Player 11, Player 6, and Player 10",
        "🎊 A first daily win for **Player 7**!",
        "🔥 This server has finished 6 days in a row.",
        "🧩 **Puzzle**: win in 3 moves",
    ]
    (picture,), puzzle = post.attachments, DailyPuzzleMode.of(TUESDAY).start
    assert picture.description == f"The daily puzzle. {alt_text(puzzle, LANGUAGES['en'])}"
    assert Image.open(BytesIO(await picture.read())).height == 295 + 40 * max(map(len, puzzle.columns))
    assert [item["label"] for item in controls(post)] == ["Play", "Puzzle", "Leaderboard", "Remind me"]


def test_news_is_of_someone_off_the_podium_and_is_not_replaced_by_a_later_finish():
    def told(*finishers):
        first = headlines(finishers, march(4, 0))[0]
        return first.about.player_id, first.occasion

    gold, silver, bronze, fourth, fifth = (Finisher(n, "", march(3), None, False, 1) for n in range(1, 6))
    perfect, best = gold._replace(is_perfect=True), fourth._replace(feat=Feat.PERSONAL_BEST)
    first_win = fifth._replace(feat=Feat.FIRST_WIN)
    late = first_win._replace(finished_at=march(4, 1))
    assert told(perfect, silver, bronze, fourth) == (1, Occasion.PERFECT_GAME)
    assert told(perfect, silver, bronze, best) == (4, Occasion.PERSONAL_BEST)
    assert told(perfect, silver, bronze, best, first_win) == (5, Occasion.FIRST_WIN)
    assert told(perfect, silver, bronze, best, late) == (4, Occasion.PERSONAL_BEST)
    assert told(perfect, late, silver, bronze._replace(feat=Feat.FIRST_WIN)) == (3, Occasion.FIRST_WIN)
    assert told(gold, late) == (5, Occasion.FIRST_WIN)
    assert not headlines([gold, silver._replace(likely_streak=0)], march(4, 0))


async def test_a_champion_gets_one_message_once_the_title_is_awarded(server, played, clock):
    clock.now = march(10, 0)
    await played(SUNDAY, *PODIUM, Try(4, "helped", HINTS), Try(5, "quitter", GAVE_UP))
    assert "**Leading the week** · **gold** · 98 points" in (await posted(server)).content
    assert not await crownings(server, march(10, 13) - timedelta(seconds=1))
    await crownings(server, march(10, 13))
    (message,) = await crownings(server, march(10, 14))
    assert message.content.splitlines() == [
        "### 🏆 Week of Mon 3 Mar 2031",
        "**gold** is the champion, with 98 points!",
        "🥈 **silver** · 95 points",
        "🥉 **bronze** · 93 points",
        "` 4` **helped** · 25 points",
        "-# Each daily that you finish earns points toward the next title.",
    ]
    assert [(one["label"], one["custom_id"]) for one in controls(message)] == [
        ("Leaderboard", "fc:ranks:week:2031-03-09")
    ]


@full
async def test_a_round_streak_is_news_and_stays_so_as_it_grows(server, played):
    for before in range(6, 0, -1):
        await played(MONDAY - timedelta(before), Try(4, "steady", HINTS))
    await played(MONDAY, *PODIUM, Try(4, "steady", HINTS))
    news = "🎉 **steady** reached 7 days in a row!"
    assert (await posted(server)).content.splitlines()[-3] == news
    await played(TUESDAY, Try(4, "steady", 50, hour=11))
    lines = (await after_a_tick(server)).content.splitlines()
    assert lines[-3] == news and "**So far** · 1 played · 🥇 **steady** · 50 moves" in lines


@full
@pytest.mark.parametrize("proved", [True, False])
async def test_only_a_proved_par_makes_a_perfect_game(server, db, played, proved):
    await played(MONDAY, Try(1, "exact", 38, squares=None))
    await db.write(update(contests).values(par_proved=proved))
    text = (await posted(server)).content
    assert ("💎 A perfect game by **exact**!" in text) == proved and "-# 🥇 **exact** · 38\n" in text


@full
async def test_those_with_hints_are_named_also_when_nobody_won(server, played):
    await played(MONDAY, Try(1, "helped", HINTS), Try(2, "quitter", GAVE_UP))
    text = (await posted(server)).content
    assert "1 of 2 finished\nFinished with hints: helped\n🔥 This server has finished 1 day in a row." in text


@full
async def test_a_tie_beyond_the_podium_is_counted_and_named(server, played):
    for number in range(1, 6):
        await played(MONDAY, Try(number, f"p{number}", 40))
    text = (await posted(server)).content
    assert text.count("🥇") == 3 and "-# … and 2 more with the same result\nAlso finished: p4 and p5" in text


@full
async def test_strikes_and_deletions_take_names_and_news_off_the_post(server, db, played, clock):
    await played(MONDAY, *PODIUM, Try(4, "novice", 70, feat=Feat.FIRST_WIN), Try(5, "helped", HINTS))
    assert "win for **novice**" in (await posted(server)).content
    await server.app.servers.configure(server.guild.id, clock(), {4: True})
    await privacy.erase(db, 1, clock())
    post = await after_a_tick(server)
    assert "novice" not in post.content and "gold" not in post.content and "3 of 3 finished" in post.content
    assert len(post.attachments) == 1 and "```" not in post.content


@full
async def test_no_two_mornings_of_a_week_open_alike(server, clock):
    openings = set()
    for day in range(4, 11):
        clock.now = march(day, 0)
        openings.add((await posted(server)).content.splitlines()[1].split(".")[0])
    assert len(openings) == 7


@full
async def test_fifty_short_names_fit_whole(server, played):
    await played(MONDAY, *(Try(number, f"player{number}", number) for number in range(101, 161)))
    text = (await posted(server)).content
    assert re.findall(r"player(\d+)", text) == [str(number) for number in range(101, 154)]
    assert "player153, and 7 more\n" in text


@full
@pytest.mark.parametrize("letter", "*@♠")
async def test_a_crowd_with_the_longest_names_cuts_nothing(server, played, clock, letter):
    last, role = date(2031, 8, 31), server.guild.create_role("Players")  # of a week and of a month
    clock.now = datetime(2031, 9, 1, 1, tzinfo=UTC)
    crowd = [Try(number, letter * 32, 40, feat=Feat.FIRST_WIN) for number in range(1, 501)]
    await played(last, *crowd)
    for one in crowd[:5]:
        await played(last + days.DAY, one._replace(hour=0))
    for code, language in LANGUAGES.items():
        lines = (await posted(server, language=code, post_role_id=role.id)).content.splitlines()
        assert 1930 < len("\n".join(lines)) <= 2000, "one more name would have fitted"
        assert lines[1].endswith(f"<@&{role.id}>") and lines[-2].startswith("🔥")
        assert lines[-1] == language.catalog.gettext("🧩 **Puzzle**: win in {goal} moves").format(goal=3)
        assert lines[-6].count("…") + int(re.search(r"\d+", lines[-6])[0]) == 497
    for code in LANGUAGES:
        await posted(server, language=code)
        for table in (facts, titles):  # so that the titles are awarded again
            await server.app.db.write(delete(table))
        server.env.backend.advance_clock(600)  # beyond the nonce
        told = [one.content for one in await crownings(server, days.closing(last))]
    assert len(set(told)) == 5 and all(one.count("492") == 2 and one.endswith(".") for one in told)


@full
async def test_servers_of_one_language_share_one_drawing(server, clock):
    daily_post._picture.cache_clear()
    others = [Server(server.env, server.app, name) for name in ("Karten", "Cards too")]
    posts = [await posted(server), await posted(others[0], language="de"), await posted(others[1])]
    assert daily_post._picture.cache_info().misses == 2
    assert posts[1].attachments[0].description.startswith("Das Tagesrätsel. ")


@full
async def test_without_attach_files_no_upload_is_tried(server, played):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    server.channel = server.guild.create_text_channel("plain", overwrites=overwrites)
    await server.env.settle()
    post = await posted(server)
    puzzle = f"win in 3 moves\n```\n{grid(DailyPuzzleMode.of(TUESDAY).start)}\n```"
    assert not post.attachments and post.content.endswith(puzzle)
    assert [call.method for call in server.env.http_requests if call.path.startswith("/channels")] == ["POST"]
    await played(TUESDAY, PODIUM[0])
    post = await after_a_tick(server)
    assert "1 played" in post.content and post.content.endswith(puzzle) and not post.attachments


@full
async def test_a_week_and_a_month_that_end_together_share_a_message_that_names_ties(server, played, clock):
    last = date(2031, 8, 31)
    await played(date(2031, 8, 1), PODIUM[2])
    await played(last, PODIUM[0], PODIUM[1]._replace(result=40), PODIUM[2])
    clock.now = days.closing(last) - timedelta(hours=1)
    await posted(server)
    (message,) = await crownings(server, days.closing(last))
    assert message.content.splitlines()[:5] == [
        "### 🏆 Week of Mon 25 Aug 2031",
        "**gold** and **silver** share the title, with 98 points each!",
        "🥉 **bronze** · 93 points",
        "### 🏆 August 2031",
        "**bronze** is the champion, with 186 points!",
    ]
    assert [one["label"] for one in controls(message)] == ["The week", "The month"]


@full
@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10003)])
async def test_a_refused_champion_waits_through_a_restart_for_a_new_channel(
    server, played, clock, status, code
):
    clock.now = march(10, 0)
    await played(SUNDAY, *PODIUM)
    await posted(server)
    server.env.inject_error("POST", f"/channels/{server.channel.id}/*", status=status, code=code, times=99)
    for quarter in range(12):
        assert not await crownings(server, march(10, 13) + quarter * timedelta(minutes=15))
    await server.restart()
    other = server.guild.create_text_channel("other")
    await server.manager().slash("setup", channel=other)
    assert len(await crownings(server, clock(), other)) == len(await crownings(server, march(11), other)) == 1


@full
async def test_after_an_outage_only_a_fresh_title_is_announced(server, db, played):
    await posted(server)
    for week in range(3):
        await played(SUNDAY + timedelta(weeks=week), PODIUM[week])
    (message,) = await crownings(server, march(25))
    assert "**bronze** is the champion" in message.content
    await db.write(delete(facts))  # as in a database that never noted how far titles were awarded
    server.env.backend.advance_clock(600)
    assert len(await crownings(server, march(25, 13))) == 1
    assert len(await db.all(titles.select())) == 3


@full
async def test_no_champion_is_announced_without_a_post_or_later_on(server, played):
    await played(SUNDAY, *PODIUM)
    await crownings(server, march(10, 13))
    await posted(server)
    assert not await crownings(server, march(10, 14))
