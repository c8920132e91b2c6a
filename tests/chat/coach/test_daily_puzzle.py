from datetime import date, timedelta

import pytest

from bot.model.modes.puzzles import DailyPuzzleMode
from bot.store.games import Games
from tests.support.chat import enabled, refused
from tests.support.puzzles import fail

TUESDAY = DailyPuzzleMode.of(date(2031, 3, 4))
ANSWER = list(map(str, TUESDAY.solution))


@pytest.fixture
async def post(server):
    await server.manager().slash("setup", channel=server.channel)
    await server.tick()
    return server.public()[0]


def test_puzzles_grow_through_the_week_and_none_returns_within_two_years():
    modes = [DailyPuzzleMode.of(date(2031, 3, 3) + timedelta(days)) for days in range(730)]
    assert [mode.move_limit for mode in modes[:7]] == [3, 3, 4, 4, 5, 5, 6]
    assert len({mode.start for mode in modes}) == len(modes)


async def test_the_post_counts_those_who_solve_it_unaided(server, post, one, two, clock):
    peeker = server.join("peeker")
    assert (await one.tap(post, "Puzzle")).ephemeral and (await two.slash("puzzle", daily=True)).ephemeral
    await peeker.tap(await peeker.tap(post, "Puzzle"), "Hint")
    await peeker.slash("resign")
    await peeker.tap(post, "Puzzle")
    assert "does not count you" in (await peeker.move(ANSWER)).content
    for player in (one, two):
        assert "rating" not in (await player.move(ANSWER)).content
    assert "Solved" in (await one.tap(post, "Puzzle")).content
    await server.restart()
    clock.advance(seconds=15)
    await server.tick()
    (post,) = server.public()
    assert "win in 3 moves · 2 solved it" in post.content


async def test_it_turns_at_the_servers_midnight_and_an_old_post_keeps_its_own(server, post, one, clock):
    await server.manager("other").slash("setup", timezone="Asia/Tokyo")
    clock.advance(hours=3)
    assert "5 Mar" in (await one.slash("puzzle", daily=True)).content
    await one.tap(post, "Puzzle")
    assert await one.board() == TUESDAY.start


async def test_it_leaves_a_rated_try_as_it_is_and_is_resumed(app, one):
    await one.slash("puzzle", moves=5)
    rated = await Games(app.db).current(one.id)
    await one.move(str(rated.mode.solution[0]))
    await one.slash("puzzle", daily=True)
    await one.move(ANSWER[0])
    assert "Win in 5" in (await one.slash("puzzle")).content
    assert "2 moves left" in (await one.slash("puzzle", daily=True)).content
    await one.tap(await one.move(ANSWER[1:]), "Next")
    current = await Games(app.db).current(one.id)
    assert (current.id, current.rating_change) == (rated.id, None)
    assert refused(await one.slash("puzzle", daily=True, moves=4), "not both")


async def test_a_review_of_a_try_that_was_given_up_counts_as_help(one):
    await one.slash("puzzle", daily=True)
    await one.slash("resign")
    assert "seen" not in (await one.slash("puzzle", daily=True)).content
    await one.move(ANSWER[0])
    await one.slash("resign")
    await one.slash("review")
    assert "review seen" in (await one.slash("puzzle", daily=True)).content


async def test_an_old_post_leaves_todays_try_as_it_is(post, one, clock):
    clock.advance(days=1)
    await one.slash("puzzle", daily=True)
    await one.move(str(DailyPuzzleMode.of(clock().date()).solution[0]))
    await one.tap(post, "Puzzle")
    assert "3 moves left" in (await one.slash("puzzle", daily=True)).content


async def test_a_solver_shares_their_tries_also_those_before_giving_up(app, one, two):
    await one.slash("puzzle", daily=True)
    assert "Share" not in enabled(await one.slash("resign"))
    await one.slash("puzzle", daily=True)
    await one.move(ANSWER[:2])
    for _ in range(2):
        await one.slash("undo")
    solved = await one.move(ANSWER)
    assert enabled(solved) == ["Next", "Share", "Escape", "Climb", "Misses"]
    shared = await one.tap(solved, "Share")
    assert "**one** · solved in 3 tries\n🟥🟥🟩" in shared.content
    assert not (shared.ephemeral or shared.attachments)
    assert refused(await one.tap(solved, "Share"), "already shared")
    await two.tap(await two.tap(shared, "Puzzle"), "Hint")
    assert "Share" not in enabled(await two.move(ANSWER))


async def test_tries_at_it_as_a_miss_count_too(app, one):
    await one.slash("puzzle", daily=True)
    await fail(app, one)
    await one.slash("puzzle", kind="missed")
    await fail(app, one)
    await one.tap(await one.slash("puzzle", daily=True), "Retry")
    assert "solved in 3 tries" in (await one.tap(await one.move(ANSWER), "Share")).content
