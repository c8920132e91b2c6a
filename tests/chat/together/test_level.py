"""The channel's level, and practice at another. Every deal is 617, whichever level asks for it."""

import random

import pytest
from sqlalchemy import update

from bot.model.level import LEVELS
from bot.store.db.tables import shared_games
from engine.deals import MILLION
from engine.stock import winnable_deal
from tests.support.chat import give_up, in_turns, refused
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("shared_617")
LINE = WINS[617]


@pytest.fixture
async def at_level_3(db, one):
    """With a streak of 2, and a game that nobody has moved in."""
    await one.slash("together")
    await db.write(
        update(shared_games).values(level=3, channel_level=3, streak=2, streak_before=2, best_streak=2)
    )


@pytest.mark.full
async def test_the_level_follows_the_results_and_the_best_streak_has_others(server, one, shared_617):
    assert "⬆️ Next is **level 3**: a hard deal." in (await in_turns([one], LINE)).content
    assert "⬆️ Next is **level 4**: 3 cells." in (await in_turns([one], ["3a", *LINE])).content
    await server.restart()
    lost = await in_turns([one], ["3a", "2a", "3b", "27", "3b"])
    assert "ends at 2 wins.\n⬇️ Next is **level 3**" in lost.content and "best streak 2" in lost.content
    assert "level 3 · 🔥 streak 0" in (await one.slash("together")).content
    assert shared_617 == [LEVELS[level] for level in (1, 3, 4, 3)]


async def test_giving_up_says_that_it_costs_a_level_and_does(one, at_level_3):
    await one.move("2a")
    question = await one.slash("resign")
    assert refused(question, "The streak would end at 2 wins. The channel would drop to level 2.")
    assert "⬇️ Next is **level 2**: a medium deal." in (await one.tap(question, "Give")).content


@pytest.mark.parametrize("moves", [LINE[:1], pytest.param(LINE, marks=pytest.mark.full)])
async def test_practice_changes_neither_level_nor_streak(server, one, two, at_level_3, shared_617, moves):
    board = await one.slash("together", level=7)
    assert board.content.startswith("**Practice** · level 7 · 🔥 streak 2") and shared_617[-1] == LEVELS[7]
    assert [message.id for message in server.boards()] == [board.id]
    assert "**Practice**" in (await two.slash("together")).content
    over = await in_turns([one], moves)
    if moves != LINE:
        assert "would" not in (await one.slash("resign")).content
        over = await give_up(one)
    assert "That was practice: level and streak stay.\nNext is **level 3**" in over.content
    assert "**Together** · level 3 · 🔥 streak 2" in (await two.tap(over, "Next")).content


@pytest.mark.parametrize("move", ["2a", "3a"], ids=["a move", "a move that was taken back"])
async def test_practice_waits_for_a_game_with_moves(one, two, move):
    await in_turns([one], [move])
    assert refused(await two.slash("together", level=2), "practice has to wait")
    assert refused(await two.move("4a"), "no game")


@pytest.mark.parametrize("moved", [False, True])
async def test_anyone_can_leave_a_practice_game_until_it_has_a_move(server, one, two, at_level_3, moved):
    question = await two.tap(await one.slash("together", level=7), "Give")
    assert refused(question, "Deal the channel's level 3 instead?")
    if moved:
        await one.move("2a")
    await two.tap(question, "Deal")
    (board,) = server.boards()
    assert ("level 7" if moved else "level 3") in board.content


def test_no_shared_deal_can_be_a_ranked_one():
    chance = random.Random(1)
    assert all(
        winnable_deal(cells, chance, ease).number <= MILLION for ease, cells in [*LEVELS.values()] * 200
    )
