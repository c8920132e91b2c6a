import pytest

from bot.model.modes.casual import ImportMode
from bot.store import casual
from engine.board import Board
from engine.cards import BY_CODE, DECK
from engine.game import Game
from tests.support.boards import after
from tests.support.chat import button, enabled, menu, refused
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("two_taps")


async def test_a_whole_game_by_taps_across_a_restart(server, one):
    board = await one.slash("new", deal=1)
    for number, (source, target) in enumerate(WINS[1]):
        if number == 5:
            await server.restart()
        picture = board.attachments[0].id
        await one.tap(board, source)
        assert board.attachments[0].id == picture
        await one.tap(board, "Home" if target == "h" else target)
        (fresh,) = board.attachments
        assert fresh.id != picture
    assert "Won in" in board.content
    assert [message.id for message in server.boards()] == [board.id]


async def test_a_pick_enables_only_its_destinations(one):
    await one.slash("new", deal=1)
    board = await one.tap(await one.move("3a"), "3")
    assert enabled(board) == ["b", "c", "d", "2", "3", "Cancel"]
    assert menu(board) == ["32x1", "3bx1"]
    for way_out in ("Cancel", "3"):
        await one.tap(board, way_out)
        assert "Undo" in enabled(board)
        await one.tap(board, "3")
    assert await one.board() == after(1, "3a").board


async def test_tapping_the_picked_pile_again_sends_its_card_home(one):
    board = await one.tap(await one.slash("new", deal=2), "1")
    assert button(board, "1")["label"] == "1→h"
    await one.tap(board, "1")
    assert await one.board() == after(2, "1h").board


async def test_a_double_tap_plays_once(server, one):
    await one.slash("new", deal=1)
    board = await one.move("3a 32")
    before = board.components
    await one.tap(board, "Undo")
    await one.tap_as_it_was(board, before, "Undo")
    assert "1 move" in board.content
    await one.tap(board, "Redo")
    assert await one.board() == after(1, "3a 32").board


async def test_an_outdated_board_plays_nothing_and_becomes_the_live_one(server, one):
    old = await one.tap(await one.slash("new", deal=1), "1")
    server.env.inject_error("DELETE", "*", status=403, code=50013)
    await one.move("3a")
    await one.tap(old, "b")
    assert [message.id for message in server.boards()] == [old.id]
    assert await one.board() == after(1, "3a").board


async def test_a_board_from_before_a_restart_is_removed(server, one):
    await one.slash("new", deal=1)
    await server.restart()
    shown = await one.move("3a")
    assert [message.id for message in server.boards()] == [shown.id]


async def test_the_run_limit_is_the_same_by_command_button_and_menu(app, one):
    run = tuple(BY_CODE[code] for code in ["KD", "9S", "8H", "7S", "6H", "5S"])
    rest = [card for card in DECK if card not in run]
    piles = (run, (), *(tuple(rest[x:-2:6]) for x in range(6)), (rest[-1],), (rest[-2],), (), ())
    await casual.start(app.db, one.id, ImportMode(None, 4), Game.begin(Board(piles)), app.clock())
    assert refused(await one.move("12x4"), "room to move 3")
    board = await one.slash("board")
    assert "12x3" in menu(board)
    assert [move for move in menu(await one.tap(board, "1")) if move[1] == "2"] == ["12x3", "12x2", "12x1"]
    await one.tap(board, "2")
    assert (await one.board())["2"] == run[-3:]
    await one.choose(await one.tap(await one.slash("undo"), "1"), "12x2")
    assert (await one.board())["2"] == run[-2:]
