"""Nobody alone ends what others built, and nothing blocks a channel for good. The deal is 617."""

import pytest
from sqlalchemy import select, update

from bot.store import privacy
from bot.store.db.tables import earlier_movers, shared_games, spent_tries
from engine.game import MAX_ACTIONS
from tests.support.chat import give_up, in_turns, refused
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("shared_617")
LINE = WINS[617]
TWO_LOSSES = ["3a", "2a", "3b"]
SITS_OUT = "You have cost this game two lives, so you sit it out"


@pytest.fixture
async def passer_by(server, one, two):
    """In a channel where two friends have just ended a game."""
    await in_turns([one, two], LINE[:2])
    for friend in (one, two):
        await give_up(friend)
    return server.join("passer-by")


async def test_who_has_cost_two_lives_sits_out_and_slows_nobody(server, one, passer_by, clock):
    board = await in_turns([passer_by], TWO_LOSSES)
    assert "**passer\\-by** sits out: two lives spent." in board.content
    await server.restart()
    for answer in (await passer_by.tap(board, "2"), await passer_by.move("27")):
        assert refused(answer, SITS_OUT) and "or <t:" in answer.content
    assert "3 moves" in (await in_turns([one], LINE[1:3])).content


async def test_the_hint_that_would_bench_a_player_says_so_first(passer_by):
    await in_turns([passer_by], ["2a"])
    assert "sit out" not in (await passer_by.slash("hint")).content
    await passer_by.move("3b")
    question = await passer_by.slash("hint")
    assert refused(question, "sit out the rest of this game")
    assert "sits out" in (await passer_by.tap(question, "Hint")).content
    assert refused(await passer_by.move("27"), SITS_OUT)


async def test_sitting_out_is_announced_before_a_hint_that_still_stands(passer_by):
    await in_turns([passer_by], ["2a"])
    await passer_by.tap(await passer_by.slash("hint"), "Hint")
    assert "sits out" in (await passer_by.move("3b")).content


async def test_deleting_ones_data_before_a_ruling_gives_no_life_back(server, db, passer_by, clock, solver):
    await in_turns([passer_by], TWO_LOSSES[:2])
    solver.is_down = True
    await passer_by.move("3d")  # which no button plays
    await privacy.erase(db, passer_by.id, clock())
    solver.is_down = False
    await server.tick()
    assert refused(await in_turns([passer_by], ["27"]), SITS_OUT)


async def test_a_hint_is_for_those_who_have_moved(one, passer_by):
    board = await in_turns([passer_by, one], ["2a"])
    assert refused(await one.tap(board, "Hint"), "make a move in this game first")
    paying = [
        {"type": 1, "components": [{"type": 2, "label": "Hint", "style": 4, "custom_id": "fc:paylife:2:1"}]}
    ]
    assert refused(await one.tap_as_it_was(board, paying, "Hint"), "make a move in this game first")


async def test_deleting_ones_data_gives_no_lives_back(server, db, one, passer_by, clock):
    for moves in (TWO_LOSSES[:2], TWO_LOSSES[2:]):
        await in_turns([passer_by], moves)
        await privacy.erase(db, passer_by.id, clock())
    assert refused(await in_turns([passer_by], ["27"]), SITS_OUT)
    assert "2 moves" in (await in_turns([server.join("newcomer")], ["27"])).content
    clock.advance(days=7)
    await server.tick()
    assert not await db.all(select(spent_tries))


async def test_giving_up_takes_a_second_player_however_long_one_waits(one, passer_by, clock):
    await in_turns([passer_by], TWO_LOSSES)
    assert "wants to give up" in (await give_up(passer_by)).content
    clock.advance(days=6)
    assert refused(await give_up(passer_by), "a second player has to agree")
    await one.slash("together")
    assert "**passer\\-by** and **one** agreed to give up." in (await give_up(one)).content


async def test_a_clock_that_is_set_back_lifts_no_guard(passer_by, clock):
    clock.set_back(hours=1)
    assert refused(await in_turns([passer_by], [*TWO_LOSSES, "27"]), SITS_OUT)


async def test_practice_games_shake_off_no_company(one, passer_by):
    for level in (2, 3):
        await passer_by.slash("together", level=level)
    await passer_by.move("2a")
    await give_up(passer_by)
    await one.slash("together")
    assert "Given up" in (await give_up(one)).content
    await in_turns([passer_by], ["2a"])
    assert "wants to give up" in (await give_up(passer_by)).content


async def test_company_reaches_back_one_game(one, passer_by):
    await in_turns([passer_by, one], ["2a"])
    for player in (passer_by, one):
        await give_up(player)
    await in_turns([passer_by], ["2a"])
    assert "**passer\\-by** gave up." in (await give_up(passer_by)).content


@pytest.mark.parametrize("others", ["stay away", "are struck", "delete their data"])
async def test_without_company_one_plays_on_and_gives_up_alone(
    server, db, one, two, passer_by, clock, others
):
    await in_turns([passer_by], TWO_LOSSES)
    await give_up(passer_by)
    for friend in (one, two):
        assert refused(await passer_by.move("27"), SITS_OUT)
        if others == "are struck":
            await server.manager().slash("setup", strike=friend.member)
        elif others == "delete their data":
            await privacy.erase(db, friend.id, clock())
        else:
            clock.advance(days=3.5)
    assert "2 moves" in (await passer_by.move("27")).content
    assert "gave up" in (await give_up(passer_by)).content


async def test_a_move_of_over_a_week_ago_is_not_carried_into_the_next_game(db, passer_by, clock):
    clock.advance(days=7)
    await passer_by.slash("together")
    assert not await db.all(select(earlier_movers))


async def test_a_game_that_was_left_at_the_limit_of_actions_can_be_given_up_by_anyone(db, one):
    await one.slash("together")
    there_and_back = "0 2ax1\n" + "0 abx1\n0 bax1\n" * (MAX_ACTIONS // 2 - 1) + "0 abx1\n"
    left = {
        "log": there_and_back,
        "version": 1,
        "winnable_after": MAX_ACTIONS,
        "latest": "moved",
        "danger": None,
    }
    await db.write(update(shared_games).values(left))
    assert refused(await one.move("1a"), "limit of 5,000 actions")
    assert "Given up" in (await give_up(one)).content
