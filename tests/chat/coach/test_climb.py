import pytest

from engine import escapes
from tests.support.chat import enabled, refused
from tests.support.puzzles import current, fail, solve


async def climb(app, player, height):
    """Returns the last solved board."""
    for _ in range(height):
        await player.slash("puzzle", kind="climb")
        solved = await solve(app, player)
    return solved


async def test_the_kinds_take_turns_and_get_harder_with_one_tap_between(app, one):
    await one.slash("puzzle", kind="climb")
    met = []
    for height in range(1, 6):
        puzzle = (await current(app, one)).mode.puzzle
        met.append((puzzle.kind, escapes.grade(puzzle.index) if puzzle.kind == "escape" else puzzle.goal))
        solved = await solve(app, one)
        assert f"**{height} solved** so far" in solved.content and "rating" not in solved.content
        await one.tap(solved, "Next")
    assert met == [("win", 3), ("escape", 1), ("win", 4), ("escape", 2), ("win", 5)]


async def test_no_puzzle_is_swapped_skipped_hinted_or_taken_back(server, one):
    solved = await climb(server.app, one, 1)
    rows = solved.components
    await one.tap(solved, "Next")
    first = await current(server.app, one)
    await server.restart()
    await one.tap_as_it_was(solved, rows, "Next")
    await one.slash("puzzle", moves=4)
    await one.slash("puzzle", kind="climb")
    board = await one.move(str(first.mode.solution[0]))
    assert not {"Undo", "Hint", "Next"} & set(enabled(board))
    assert "Restart" not in enabled(await one.tap(board, "More"))
    for command, cause in (("undo", "no undo"), ("restart", "no undo"), ("hint", "no hints")):
        assert refused(await one.slash(command), cause)
    saved = await current(server.app, one)
    assert (saved.id, saved.game.actions) == (first.id, 1)


@pytest.mark.parametrize(("height", "why"), [(1, "After that"), (2, "Not quite")])
async def test_the_first_miss_ends_it_and_comes_back_as_a_miss(app, one, height, why):
    await one.tap(await climb(app, one, height), "Next")
    missed = await one.board()
    over = await fail(app, one)
    assert why in over.content and f"ends at **{height} solved**. A new best!" in over.content
    assert enabled(over)[:2] == ["New", "Share"] and "Resigned" not in over.content
    assert refused(await one.slash("restart"), "is over")
    assert f"0 solved, your best is {height}" in (await one.tap(over, "New")).content
    await one.slash("puzzle", kind="missed")
    assert await one.board() == missed


async def test_resigning_ends_it_also_between_two_puzzles_and_the_best_stays(app, one):
    await climb(app, one, 3)
    assert refused(await one.move("1a"), "`/puzzle kind:climb` brings the next")
    assert "ends at **3 solved**" in (await one.slash("resign")).content
    assert refused(await one.slash("puzzle", kind="missed"), "No misses left")
    await climb(app, one, 1)
    assert "ends at **1 solved**. Your best: 3." in (await one.slash("resign")).content
    assert "Puzzle rating: **1000** · best climb 3" in (await one.slash("stats")).content
    for scope in ("server", "global"):
        ranks = await one.slash("leaderboard", board="puzzles", scope=scope)
        assert "**one** · 1000 · best climb 3" in ranks.content


async def test_a_climb_leaves_a_rating_as_it_is(app, one):
    await one.slash("puzzle", moves=4)
    await solve(app, one)
    await climb(app, one, 1)
    await one.slash("resign")
    assert "**1016** · best climb 1" in (await one.slash("stats")).content


async def test_its_result_is_shared_once_and_invites_others(app, server, one, two):
    await climb(app, one, 2)
    over = await one.slash("resign")
    shared = await one.tap(over, "Share")
    assert "**one** · 2 solved in a row · A new best!\n🟩🟩🟥" in shared.content and not shared.ephemeral
    assert refused(await one.tap(over, "Share"), "already shared")
    assert "Climb** · two" in (await two.tap(shared, "Climb")).content


async def test_a_hint_on_a_copy_of_its_cards_ends_it(app, one):
    await one.slash("puzzle", kind="climb")
    climbing = await current(app, one)
    await one.upload(str(climbing.game.board))
    await one.slash("hint")
    over = (await one.slash("board", game="puzzle")).content
    assert "since you had help" in over and "ends at **0 solved**" in over
