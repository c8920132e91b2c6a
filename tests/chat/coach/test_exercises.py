"""Puzzles, lessons and proved par."""

import re

import pytest

from bot.model.lessons import LESSONS
from bot.store import dailies
from bot.store.games import Games
from engine import puzzles, suggestions
from engine.difficulty import TRIES, known_ease
from tests.support.chat import enabled, refused, said
from tests.support.lines import WINS


async def solution(app, player):
    saved = await Games(app.db).current(player.id)
    return [str(move) for move in saved.mode.solution]


async def go_wrong(app, player, moves):
    """Any moves but the solution's."""
    right = await solution(app, player)
    for _ in range(moves):
        board = (await Games(app.db).current(player.id)).game.board
        shown = await player.move(
            next(str(one) for one in suggestions.for_board(board)[::-1] if str(one) not in right)
        )
    return shown


async def test_a_first_try_is_rated_and_other_games_stay_as_they_are(app, one):
    await one.slash("new", deal=1)
    await one.move("3a")
    await one.tap(await one.slash("settings"), "Autoplay")
    assert "Win in 4" in (await one.slash("puzzle", moves=4)).content
    won = await one.move(await solution(app, one))
    assert "Solved" in won.content and "rating +16, now 1016" in won.content
    assert "**one** · 1016" in (await one.slash("leaderboard", board="puzzles")).content
    stats = (await one.slash("stats")).content
    assert "Puzzle rating: **1016**" in stats and "No finished games" in stats
    assert re.search("Win in [34]", (await one.tap(won, "Next")).content)
    assert "Undo" in enabled(await one.slash("board", game="casual"))


async def test_a_try_ends_after_its_moves_and_later_tries_are_free(app, one):
    await one.slash("puzzle", moves=3)
    over = await go_wrong(app, one, 3)
    assert enabled(over) == ["Retry", "Solution", "Rules", "Next", "Escape", "Climb"]
    assert over.content.count("rating -30") == 1
    move = suggestions.for_board(await one.board())[0]
    assert refused(await one.move(str(move)), "3 moves")
    await one.tap(await one.slash("board"), "Retry")
    assert "Solved" in (await one.move(await solution(app, one))).content
    assert "Puzzle rating: **970**" in (await one.slash("stats")).content


@pytest.mark.parametrize("way_out", ["undo", "restart", "hint", "resign"])
async def test_leaving_a_first_try_costs_rating_and_the_board_says_so_before_and_after(app, one, way_out):
    await one.slash("puzzle", moves=3)
    assert "Undo or Hint costs rating" in (await go_wrong(app, one, 1)).content
    left = (await one.slash(way_out)).content
    assert "rating -30" in left and "costs rating" not in left
    assert ("💡 Back at the start" in left) == (way_out == "hint")
    assert "Puzzle rating: **970**" in (await one.slash("stats")).content


async def test_no_puzzle_is_swapped_for_free(server, one):
    await one.slash("puzzle", moves=3)
    first = await one.board()
    await server.restart()
    for options in ({}, {"moves": 3}):
        await one.slash("puzzle", **options)
        assert await one.board() == first
    question = await one.slash("puzzle", moves=5)
    assert refused(question, "costs puzzle rating") and await one.board() == first
    assert "given up: rating -30" in (await one.tap(question, "Give")).content
    second = await one.board()
    assert "given up" not in (await one.tap(question, "Give")).content and await one.board() == second
    assert "rating -15" in (await one.slash("resign")).content


async def test_after_the_first_try_a_puzzle_comes_back_until_next_leaves_it(app, one):
    await one.slash("puzzle", moves=3)
    await go_wrong(app, one, 3)
    assert "Not quite" in (over := await one.slash("puzzle")).content
    assert "costs rating" in (await one.tap(over, "Next")).content
    assert "Puzzle rating: **970**" in (await one.slash("stats")).content


async def test_the_solution_is_shown_move_by_move_and_earns_nothing(server, one):
    board = await one.tap(await one.slash("puzzle", moves=5), "Hint")
    assert "Back at the start" not in board.content
    await server.restart()
    for _ in range(5):
        await one.tap(board, "Play")
    assert "That is the solution" in board.content and "🎉" not in board.content
    assert "You won" not in board.attachments[0].description
    assert "Puzzle rating: **983**" in (await one.slash("stats")).content


async def test_giving_up_the_longest_puzzle_costs_a_newcomer_rating(one):
    await one.slash("puzzle", moves=12)
    assert "rating -4, now 996" in (await one.slash("resign")).content


async def test_no_puzzle_repeats_while_the_stock_lasts(one, monkeypatch):
    monkeypatch.setattr(puzzles, "count", lambda moves: 4)
    seen = []
    for _ in range(6):
        await one.slash("puzzle", moves=3)
        seen.append(await one.board())
        await one.slash("resign")
    assert len(set(seen[:4])) == 4 and seen[4:] == seen[:2]


async def test_the_lessons_go_on_where_they_were_left(server, one):
    for number, lesson in enumerate(LESSONS, 1):
        assert f"Lesson {number} of" in (await one.slash("learn")).content
        await one.slash("new")
        await server.restart()
        board = await one.slash("learn")
        assert f"Lesson {number} of" in board.content
        if lesson.move:
            await one.move(str(lesson.move))
        else:
            for pile in "337":
                await one.tap(board, pile)
    assert "Lesson 1 of" in (await one.slash("learn")).content


async def test_a_newcomer_is_led_through_the_lessons_to_an_easy_deal(one):
    assert "`/learn`" in said(await one.slash("new"))
    board = await one.tap(await one.slash("help"), "Learn")
    for number in range(1, len(LESSONS)):
        assert f"Lesson {number} of 6" in board.content
        await one.member.click(board, label=re.search(r"Tap \*\*(.+)\*\*", board.content)[1])
        assert "last lesson" not in board.content
        await one.tap(board, "Next")
    for pile in "337":
        assert "last lesson" not in board.content
        await one.tap(board, pile)
    assert "last lesson" in board.content
    game = await one.tap(board, "Next")
    assert known_ease()[int(re.search(r"Deal (\d+)", game.content)[1]) - 1] == TRIES
    assert "`/learn`" not in said(game) and "No finished games" in (await one.slash("stats")).content


async def test_a_proved_par_is_marked_and_matching_it_is_perfect(db, one, clock):
    daily = await dailies.add(db, clock().date(), 617, 45)
    await dailies.settle_par(db, daily, 40, True)
    assert "par 40 (no win is shorter)" in (await one.slash("daily")).content
    clock.advance(minutes=1)
    assert "perfect game" in (await one.move(WINS[617])).content


@pytest.mark.parametrize(("shortest", "shown"), [(37, "par 38 "), (38, "par 38 (no win is shorter)")])
async def test_the_par_of_a_daily_that_someone_has_begun_never_changes(db, one, clock, shortest, shown):
    daily = await dailies.add(db, clock().date(), 617, 38)
    await one.slash("daily")
    await dailies.settle_par(db, daily, shortest, True)
    assert shown in (await one.slash("board")).content
    assert await dailies.next_to_prove(db, clock()) is None
