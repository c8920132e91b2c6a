import asyncio
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import event, select

from bot.service.capacity.worker import WorkerDown
from bot.service.play import judge
from bot.service.play.dealer import Dealer
from bot.store import dailies
from bot.store.db.tables import misses
from tests.support.boards import after
from tests.support.chat import enabled, play_a_challenge, refused, take_a_try
from tests.support.puzzles import LOST_GAME, current, fail, lose_a_game, solve

MOMENT = after(9, LOST_GAME[0]).board


@pytest.fixture(autouse=True)
def patient_judge(monkeypatch):
    monkeypatch.setattr(judge, "PATIENCE", 60)


async def next_miss(app, player):
    shown = await player.slash("puzzle", kind="missed")
    return None if refused(shown, "No misses left") else (await current(app, player)).game.start


async def test_misses_come_back_newest_first_each_until_it_is_solved(server, one):
    app, starts = server.app, []
    for kind in ("win", "escape"):
        await one.slash("puzzle", kind=kind)
        starts.append(await one.board())
        await fail(app, one)
        await lose_a_game(one)
    rating = (await one.slash("stats")).content
    await app.misses.examine()
    await server.restart()
    for start in (MOMENT, *reversed(starts)):
        assert await next_miss(app, one) == start
        await one.slash("resign")
        assert await next_miss(app, one) == start
        solved = await solve(app, one)
        assert "Solved" in solved.content and solved.ephemeral
    nothing = await one.tap(solved, "Next")
    assert refused(nothing, "No misses left") and enabled(nothing) == ["Win", "Escape", "Climb"]
    assert (await one.slash("stats")).content == rating


async def test_a_miss_that_was_only_shown_comes_back_after_the_others(app, one):
    await lose_a_game(one)
    await one.slash("puzzle", moves=3)
    start = await one.board()
    await one.slash("resign")
    board = await one.tap(await one.slash("puzzle", kind="missed"), "Hint")
    for _ in range(3):
        await one.tap(board, "Play")
    assert "comes back until" in board.content
    rows = board.components
    await one.tap(board, "Next")
    await one.tap_as_it_was(board, rows, "Next")
    assert await one.board() == MOMENT
    again = await one.tap(await solve(app, one), "Next")
    assert await one.board() == start and "with help" not in again.content
    await solve(app, one)
    assert not await next_miss(app, one)


async def test_a_game_that_could_still_be_won_or_never_could_is_no_miss(db, app, one):
    for deal, moves in ((9, LOST_GAME[0]), (11982, "1a")):
        await one.slash("new", deal=deal)
        await one.move(moves)
        await one.slash("resign")
    assert not await next_miss(app, one) and not await db.all(select(misses))


async def test_a_game_with_fewer_cells_comes_back_with_those(app, one):
    await one.slash("new", deal=3, cells=2)
    await one.move("1a 4b")
    await one.slash("resign")
    assert (await next_miss(app, one)).cell_count == 2
    assert "Solved" in (await solve(app, one)).content


async def test_the_solver_judges_a_loss_that_is_too_deep_to_see(app, one):
    await lose_a_game(one)
    await one.slash("puzzle", kind="missed")
    over = await one.move("4c")
    assert re.search(r"No win is left after \*\*K♣.? to cell c", over.content) and "Retry" in enabled(over)
    assert "only miss" in (await one.tap(over, "Next")).content


@pytest.mark.parametrize("trouble", ["dead", "busy"])
async def test_a_move_stands_where_the_solver_cannot_tell(app, one, monkeypatch, trouble):
    await lose_a_game(one)
    await one.slash("puzzle", kind="missed")

    async def no_answer(*_):
        await asyncio.sleep(0.2 * (trouble == "busy"))
        raise WorkerDown

    monkeypatch.setattr(judge, "PATIENCE", 0.01)
    monkeypatch.setattr(app.worker, "run", no_answer)
    assert "4 moves left" in (await one.move("4c")).content


@pytest.mark.parametrize("how", ["ranked", "by its number"])
async def test_nothing_is_taken_from_a_deal_that_is_still_open(db, app, one, clock, how):
    await dailies.add(db, clock().date(), 9, 40)
    if how == "ranked":
        await one.slash("daily")
        await one.move(LOST_GAME)
        await one.tap(await one.slash("resign"), "Resign")
        assert "Escape" not in enabled(await one.slash("review"))
    else:
        await lose_a_game(one)
    await app.misses.examine()
    assert not await next_miss(app, one)
    assert [row.puzzle for row in await db.all(select(misses))] == [None]  # or the download would tell it
    clock.now += timedelta(days=2)
    assert await next_miss(app, one) == MOMENT


async def test_a_lost_challenge_comes_back_as_soon_as_both_are_done(app, one, two, monkeypatch):
    async def deal_9(*_):
        return 9, 40

    monkeypatch.setattr(Dealer, "_draw", deal_9)
    call = await play_a_challenge(one, two, LOST_GAME)
    assert not await next_miss(app, one)
    await take_a_try(two, call, LOST_GAME)
    assert await next_miss(app, one) == MOMENT


@pytest.mark.parametrize("fault", [RuntimeError, WorkerDown])
async def test_a_game_that_breaks_the_solver_holds_up_no_other(app, one, two, monkeypatch, fault):
    for player in (one, two):
        await lose_a_game(player)
    with monkeypatch.context() as patch, pytest.raises(fault):
        patch.setattr(app.worker, "run", AsyncMock(side_effect=fault))
        await app.misses.examine()
    await app.misses.examine()
    waiting = [row.puzzle for row in await app.db.all(select(misses))].count(None)
    assert waiting == (fault is RuntimeError)  # a worker that has died is simply asked again


async def test_a_review_offers_the_same_escape_and_solving_it_there_mends_the_miss(app, one, two):
    review = await one.tap(await lose_a_game(one), "Review")
    assert not (await two.tap(review, "Escape")).attachments
    assert "You lost a game here" in (await one.tap(review, "Escape")).content and await one.board() == MOMENT
    await solve(app, one)
    assert "You survived" in (await one.slash("review")).content
    assert not await next_miss(app, one)


async def test_its_solution_is_help_with_the_deal(app, one):
    await lose_a_game(one)
    await one.tap(await one.slash("puzzle", kind="missed"), "Hint")
    assert "had hints on this deal" in (await one.slash("new", deal=9)).content


async def test_the_next_miss_is_found_without_reading_through_a_players_history(db, app, one):
    if not db.file:
        pytest.skip("PostgreSQL plans by the size of its tables")
    await lose_a_game(one)
    asked = []
    event.listen(db.engine.sync_engine, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
    await app.misses.examine()
    await one.tap(await one.slash("puzzle", kind="missed"), "More")
    with closing(sqlite3.connect(db.file)) as plain:
        plans = [
            str(plain.execute(f"EXPLAIN QUERY PLAN {sql}", values).fetchall())
            for sql, values in asked
            if "WHERE" in sql
        ]
    assert any("open_puzzles" in plan for plan in plans) and any("misses" in plan for plan in plans)
    assert not [plan for plan in plans if re.search("SCAN (games|misses)'|games_by_player|TEMP B-TREE", plan)]
