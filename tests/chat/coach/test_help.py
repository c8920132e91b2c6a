"""Help is one fact: it bars a record however it came, says what it was, and excuses no other move."""

import pytest

from bot.model.help import Help
from bot.model.state import Status
from bot.store.games import Games
from tests.support.boards import after, disguised
from tests.support.lines import WINS
from tests.support.samples import first_then_full


async def test_a_deal_with_hints_sets_no_record_when_it_is_dealt_again(server, one, two):
    await one.slash("new", deal=1)
    await one.slash("hint")
    await one.slash("resign")
    await server.restart()
    again = (await one.slash("new", deal=1)).content
    assert "You have had hints on this deal" in again and "hints used, so no record" in again
    won = (await one.move(WINS[1])).content
    assert "no record" in won and "Server record" not in won and "Your best" not in won
    await two.slash("new", deal=1)
    assert f"Server record: {len(WINS[1])}, by two" in (await two.move(WINS[1])).content


async def test_help_after_a_win_leaves_its_record(one):
    await one.slash("new", deal=1)
    await one.move(WINS[1])
    await one.slash("new", deal=1)
    await one.slash("hint")
    board = (await one.choose(await one.slash("games"), "1")).content
    assert "Server record" in board and "hints used" not in board


@pytest.mark.full
async def test_a_hint_on_an_import_hides_no_mistake_from_the_review_of_the_original(one):
    await one.slash("new", deal=617)
    await one.move(WINS[617][:30])
    await one.upload("#617")
    await one.slash("hint")
    assert "hints used" in (await one.choose(await one.slash("games"), "1")).content
    await one.move("5a")
    await one.slash("resign")
    assert "Move 31" in (await one.slash("review")).content


@pytest.mark.parametrize(
    ("seen_with", "played_with", "is_marked"), [(4, 2, False), (2, 4, True), (2, 2, True)]
)
async def test_a_best_line_marks_open_and_new_games_alike(one, seen_with, played_with, is_marked):
    await one.slash("new", deal=3, cells=seen_with)
    over = await one.slash("resign")
    await one.slash("new", deal=3, cells=played_with)
    await one.move("28")
    await one.tap(over, "Best")
    for board in (await one.slash("board"), await one.slash("new", deal=3, cells=played_with)):
        assert ("best line seen, so no record" in board.content) == is_marked
        assert "hint" not in board.content and ("no record" in board.content) == is_marked


@pytest.mark.parametrize("how", first_then_full("export", "late position", "same deal", "review"))
async def test_help_with_a_copy_marks_the_original_alone(db, one, two, how):
    for player, number in ((one, 617), (one, 1), (two, 617)):
        await player.slash("new", deal=number)
        await player.move(WINS[number][:-1])
    if how == "export":
        await one.upload(f"#617\n{' '.join(WINS[617][:-1])}")
    elif how == "late position":
        await one.upload(str(after(617, " ".join(WINS[617][:-2])).board))
    else:
        await one.slash("new", deal=617)
    if how == "review":
        await one.move("2a")
        await one.slash("resign")
    await one.slash("review" if how == "review" else "hint")
    games = [await Games(db).by_id(game_id) for game_id in (1, 2, 3)]
    assert [saved.help for saved in games] == [Help.REVIEW if how == "review" else Help.HINT, None, None]
    assert games[0].status is Status.SET_ASIDE


@pytest.mark.parametrize("moves", [0, 8, 36])
async def test_a_hint_on_a_disguised_copy_of_a_resigned_game_bars_its_deal(one, moves):
    await one.slash("new", deal=617)
    await one.move(WINS[617][:-1])
    await one.slash("resign")
    await one.upload(str(disguised(after(617, " ".join(WINS[617][:moves])).board)))
    await one.slash("hint")
    assert "no record" in (await one.slash("new", deal=617)).content


async def test_a_review_of_a_game_that_is_over_costs_no_record(one):
    await one.slash("new", deal=617)
    await one.move("3a")
    await one.slash("resign")
    await one.tap(await one.tap(await one.slash("review"), "Move"), "Play")
    assert "record" not in (await one.slash("new", deal=617)).content


async def test_a_second_hint_on_a_copy_finds_an_original_that_came_after_the_first(one):
    copy = str(disguised(after(617).board))
    await one.upload(copy)
    await one.slash("hint")
    await one.slash("new", deal=617)
    await one.move("2a")
    await one.upload(copy)
    await one.slash("hint")
    assert "no record" in (await one.slash("new", deal=617)).content


@pytest.mark.full
@pytest.mark.parametrize(("is_won", "has_moved"), [(True, True), (False, False), (False, True)])
async def test_a_review_is_help_only_with_a_game_that_was_lost_and_goes_on_and_says_so(
    one, is_won, has_moved
):
    await one.slash("new", deal=617)
    over = await one.move(WINS[617] if is_won else "3a")
    over = over if is_won else await one.slash("resign")
    await one.slash("new", deal=617)
    if has_moved:
        await one.move("2a")
    is_help = has_moved and not is_won
    assert ("now set no record" in (await one.tap(over, "Review")).content) == is_help
    assert ("review seen, so no record" in (await one.slash("board")).content) == is_help


async def test_a_lesson_that_begins_again_is_not_marked(one):
    await one.slash("learn")
    assert "hints used" in (await one.slash("hint")).content
    await one.slash("resign")
    assert "hints used" not in (await one.slash("learn")).content


async def test_the_mark_takes_the_place_of_the_number_to_beat(one):
    await one.slash("new", deal=617)
    assert "40 to beat" in (await one.tap(await one.move(WINS[617]), "Play")).content
    assert "-# 0 moves · hints used, so no record\n" in (await one.slash("hint")).content
