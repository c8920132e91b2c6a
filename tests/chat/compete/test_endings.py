"""The ways in which a daily can end, and what is said of each."""

import json
import re

import pytest

from bot.model import days
from bot.store import dailies
from tests.support.chat import DETOUR, enabled, names_on, refused, win
from tests.support.clock import march
from tests.support.lines import WINS

LINE = WINS[617]
pytestmark = pytest.mark.usefixtures("known_dailies")


def squares_in(message):
    return "".join(re.findall("[🟩🟨🟦⬛]", message.content))


async def with_hints(player, moves=20):
    await player.slash("daily")
    await player.move(LINE[:moves])
    return await player.tap(await player.slash("hint"), "Finish")


async def resign(player, **options):
    await player.slash("daily", **options)
    await player.move(LINE[:20])
    return await player.tap(await player.slash("resign"), "Resign")


async def win_in_a_row(player, clock, count):
    """From 4 March on."""
    for day in range(4, 4 + count):
        clock.now = march(day, 14)
        await win(player)


async def test_a_finish_with_hints_scores_25_points_and_a_day_of_the_streak_and_is_no_win(server, one, two):
    await win(two)
    board = await with_hints(one)
    assert board.ephemeral and "Play" in enabled(board) and "with hints, for 25 points" in board.content
    assert "no record" not in board.content and refused(await one.slash("export"), "after the close")
    await server.restart()
    end = await one.move(LINE[20:])
    assert "25 points · 🔥 1-day streak" in end.content and "Won" not in end.content
    shared = await one.tap(end, "Share")
    assert "**one** · finished with hints" in shared.content and not shared.ephemeral
    assert squares_in(shared) == squares_in(end) == "🟩" * 4 + "🟦" * 6
    for board in ("today", "fastest", "wins"):
        assert await names_on(one, board=board) == ["two"]
    assert "**one** · 25 points" in (await one.slash("leaderboard", board="month")).content
    assert set(await names_on(one, board="streaks")) == {"one", "two"}
    assert "**1 game** · 0 won" in (await one.slash("stats")).content


@pytest.mark.full
async def test_only_the_answer_to_the_question_ends_the_try(one, clock):
    board = await one.slash("daily")
    question = await one.tap(board, "Hint")
    assert refused(question, "ends your ranked try") and enabled(question) == ["Finish", "Keep"]
    await one.tap(await one.slash("hint"), "Keep")
    await one.move(LINE[0])
    assert refused(await one.tap(question, "Finish"), "has changed since I asked")
    forged = [{"type": 1, "components": [{"type": 2, "label": "Play", "custom_id": "fc:follow:1:1:27"}]}]
    assert "💡" not in (await one.tap_as_it_was(await one.slash("board"), forged, "Play")).content
    clock.advance(minutes=1)
    assert "1st of 1" in (await one.move(LINE[2:])).content


@pytest.mark.full
async def test_following_hints_finishes_and_a_double_tap_keeps_its_hint(one):
    await one.slash("daily")
    question = await one.slash("hint")
    rows = question.components
    await one.tap(question, "Finish")
    board = await one.tap_as_it_was(question, rows, "Finish")
    assert "one try" not in board.content
    while "Play" in enabled(board):
        board = await one.tap(board, "Play")
    assert squares_in(board) == "🟦" * 10 and "25 points" in board.content


@pytest.mark.full
async def test_a_finish_with_hints_after_the_close_scores_nothing(one, clock):
    await with_hints(one)
    clock.now = days.closing(clock().date()) + days.DAY
    end = await one.move(LINE[20:])
    assert "after the close" in end.content and "25" not in end.content
    assert "finished, but not ranked" in (await one.tap(end, "Share")).content
    assert await names_on(one, board="week") == []


@pytest.mark.full
async def test_resigning_says_what_it_costs_and_can_be_shared(server, one, two):
    await with_hints(two)
    assert refused(await two.slash("resign"), "You lose the 25 points")
    await one.slash("daily")
    assert refused(await one.slash("resign"), "Finishing with `/hint` keeps it")
    end = await resign(one)
    assert "You got 48% of the way." in end.content and "streak" not in end.content
    shared = await one.tap(end, "Share")
    assert "**one** · got 48% of the way" in shared.content and "Black: not reached" in shared.content
    assert squares_in(shared) == "🟩" * 5 + "⬛" * 5 and "points" not in shared.content
    assert refused(await one.tap(end, "Share"), "already") and len(server.public()) == 1


@pytest.mark.full
async def test_a_clean_win_is_marked_on_its_card_and_the_days_boards(one, two):
    await two.slash("daily")
    await two.move(LINE[0])
    await two.slash("undo")
    undone, clean = await win(two), await win(one)
    assert "✨ **Clean**" in clean.content and "✨" not in undone.content
    assert squares_in(undone) == "🟨" + "🟩" * 9 and "Yellow: a move taken back" in undone.content
    for board in ("today", "fastest"):
        text = (await one.slash("leaderboard", board=board)).content
        assert re.findall(r"\*\*(\w+)\*\*.*✨", text) == ["one"]


async def test_a_first_win_and_a_personal_best_are_cheered_and_stay_so(db, one, clock):
    await dailies.add(db, march(20).date(), 617, 41)
    cards = []
    for day, line in ((4, DETOUR), (5, DETOUR), (6, LINE), (20, LINE)):
        clock.now = march(day, 14)
        cards.append(await win(one, line))
    assert [re.findall("[🎊🌟].*", card.content) for card in cards] == [
        ["🎊 **A first daily win!**"],
        [],
        ["🌟 **A personal best:** closest to par yet!"],
        ["🌟 **A personal best:** furthest under par yet!"],
    ]
    assert "A first daily win!" in (await one.tap(cards[0], "Share")).content


async def test_a_resigned_date_ends_a_streak_at_once(one, clock):
    await win(one)
    clock.now = march(5, 14)
    await resign(one)
    assert await names_on(one, board="streaks") == []
    clock.now = march(6, 10)  # the resigned daily is still open
    card = await win(one)
    for message in (card, await one.tap(card, "Share")):
        assert "🔥 1-day streak" in message.content and "also finish" not in message.content
    assert "**one** · 1 day" in (await one.slash("leaderboard", board="streaks")).content
    assert "Daily streak: **1**" in (await one.slash("stats")).content


@pytest.mark.full
async def test_a_win_before_a_resigned_date_claims_no_streak(one):
    await resign(one)
    card = await win(one, date="yesterday")
    assert "98 points" in card.content and "streak" not in card.content


@pytest.mark.full
async def test_a_resigned_date_spends_a_freeze_at_once(one, clock):
    await win_in_a_row(one, clock, 7)
    clock.now = march(11, 14)
    end = await resign(one)
    assert "A freeze was spent on this day" in end.content and "earned" not in end.content
    assert "**one** · 7 days" in (await one.slash("leaderboard", board="streaks")).content


@pytest.mark.full
@pytest.mark.parametrize(("today", "ending"), [(12, resign), (13, win)])
async def test_no_freeze_is_said_to_keep_a_streak_that_a_later_date_has_ended(one, clock, today, ending):
    await win_in_a_row(one, clock, 7)
    clock.now = march(today, 1)
    await resign(one)
    assert "streak" not in (await ending(one, date="yesterday")).content
    assert await names_on(one, board="streaks") == []


@pytest.mark.full
async def test_a_streak_stands_while_an_open_date_can_earn_the_freeze_for_a_resigned_one(one, clock):
    await win_in_a_row(one, clock, 6)
    clock.now = march(11, 1)
    end = await resign(one)
    assert "To keep your streak, also finish" in end.content and "freeze" not in end.content
    assert "**one** · 6 days" in (await one.slash("leaderboard", board="streaks")).content
    assert "🔥 7-day streak" in (await win(one, date="yesterday")).content


@pytest.mark.full
async def test_a_try_that_hints_have_ended_can_be_reviewed_and_goes_on(one):
    await with_hints(one)
    review = await one.slash("review")
    assert review.ephemeral and "You could still have won" in review.content
    assert "no record" not in review.content  # the hint has cost that already
    assert "25 points" in (await one.move(LINE[20:])).content


@pytest.mark.full
async def test_a_try_that_was_restarted_and_then_resigned_is_reviewed_as_it_was_played(one):
    await one.slash("daily")
    await one.move(["1a", "1b", "3c", "3d"])
    await one.slash("restart")
    end = await one.tap(await one.slash("resign"), "Resign")
    assert "4 moves" in (await one.tap(end, "Replay")).content
    closer = await one.tap(await one.tap(end, "Review"), "Move")
    assert closer.ephemeral and "You played" in closer.content
    assert "💡 Try" in (await one.tap(closer, "Play")).content


@pytest.mark.full
async def test_the_download_has_the_squares_and_the_cheer(one):
    await win(one)
    download = await one.tap(await one.slash("privacy"), "Download")
    (entry,) = json.loads(await download.attachments[0].read())["entries"]
    assert (entry["squares"], entry["feat"]) == ("🟩" * 10, "first win")
