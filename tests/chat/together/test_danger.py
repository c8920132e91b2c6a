"""The warning and the saves. In deal 617 one of eight buttons loses at first, and four do after `1a`."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops
from sqlalchemy import update

from bot.model.server import Shards
from bot.store.db.tables import shared_games
from tests.support.chat import controls, in_turns
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("shared_617")
LINE = WINS[617]


def lives_and_warning(board):
    return board.content.splitlines()[1]


async def picture(board):
    return Image.open(BytesIO(await board.attachments[0].read())).convert("RGB")


async def test_the_board_counts_the_buttons_that_lose_in_as_many_lines_as_ever(one):
    shown = [(await one.slash("together")).content]
    shown += [(await one.move(move)).content for move in LINE[:8]]
    assert [text.splitlines()[1] for text in shown[::4]] == [
        "❤️ 3 lives · ⚠️ **1 of these buttons loses**",
        "❤️ 3 lives · ⚠️ **2 of these buttons lose**",
        "❤️ 3 lives",
    ]
    assert {len(text.splitlines()) for text in shown} == {5}


async def test_a_buttons_verdict_rules_on_its_tap_also_after_a_restart_with_the_solver_down(
    server, one, solver
):
    board = await one.tap(await one.slash("together"), "2")
    await server.restart()
    solver.is_down = True
    board = await one.tap(board, "3")
    assert lives_and_warning(board) == "❤️ 2 lives · ⚠️ **1 of these buttons loses**" and solver.rulings == 0


@pytest.mark.parametrize("restart", [False, True])
async def test_a_late_warning_changes_words_and_picture_and_no_button(server, one, two, solver, restart):
    await one.slash("together")
    solver.is_down = True
    board = await one.move("1a")
    before, drawn = controls(board), await picture(board)
    assert "⚠" not in board.content
    if restart:
        await server.restart()
    solver.is_down = False
    await server.tick()
    assert "4 of these" in board.content and controls(board) == before
    _, top, _, bottom = ImageChops.difference(drawn, await picture(board)).getbbox()
    assert top == 0 and bottom <= 68
    assert not await server.app.together.owing(Shards())
    assert "A save!" in (await two.tap(board, "2")).content


async def test_a_warning_that_is_owed_holds_up_no_move_and_no_giving_up(one, solver):
    await one.slash("together")
    solver.is_down = True
    await one.move("2a")
    assert "Given up" in (await one.tap(await one.slash("resign"), "Give")).content


async def test_a_late_take_back_gets_its_warning_too(server, one, solver):
    solver.is_down = True
    board = await in_turns([one], ["1a", "3b"])
    solver.is_down = False
    for _ in range(2):
        await server.tick()
    assert lives_and_warning(board) == "❤️ 2 lives · ⚠️ **4 of these buttons lose**"


async def test_where_every_button_loses_the_board_points_to_the_menu(db, one):
    await in_turns([one], ["2a"])
    assert "menu" not in (await one.slash("board")).content
    await db.write(update(shared_games).values(danger="3bx1:lost 4bx1:lost"))
    assert "the way on is in the menu" in (await one.slash("board")).content


async def test_only_a_safe_move_in_danger_is_a_save(one):
    assert "🛡" not in (await in_turns([one], ["1a"])).content
    assert "🛡" not in (await one.move("3b")).content
    assert "🛡️ **one**: " in (await one.move("1b")).content


async def test_neither_going_round_nor_following_a_hint_is_a_save(one):
    assert "🛡" not in (await in_turns([one], ["1a", "ab"])).content
    board = await one.tap(await one.slash("hint"), "Hint")
    assert "4 of these" in board.content and "🛡" not in (await one.tap(board, "Play")).content


async def test_a_save_is_cheered_only_once_it_is_proved(server, one, solver):
    await in_turns([one], ["1a"])
    solver.is_down = True
    board = await one.move("1d")  # which no button plays
    assert "🛡" not in board.content
    solver.is_down = False
    for _ in range(2):
        await server.tick()
    assert "A save!" in board.content


@pytest.mark.full
async def test_the_win_names_first_who_saved_it(one, two, clock):
    for player, moves in ((one, LINE[:14]), (two, LINE[14:15]), (one, LINE[15:])):
        clock.advance(minutes=5)
        won = await in_turns([player], moves)
        clock.advance(minutes=5)
    assert "\n**two**: 1 move, 🛡️ 1 save\n**one**: 39 moves\n" in won.content
