"""The board as a new player meets it."""

from io import BytesIO

import pytest
from PIL import Image
from sqlalchemy import update

from bot.store.db.tables import players
from engine.rules import judge
from tests.support.boards import after
from tests.support.chat import button, controls, enabled, latest, menu, options, refused, said
from tests.support.lines import WINS


def labels(message):
    return [[item.get("label") for item in row["components"]] for row in message.components]


async def test_each_button_names_its_move_and_the_menu_begins_with_the_rest(one):
    await one.slash("new", deal=1)
    board = await one.move("3a")
    assert labels(board)[:4] == [
        ["a", "b", "c", "d"],
        ["6♠\ufe0e→b", "9♣\ufe0e→b", "8♦→2", "6♥→b"],
        ["6♣\ufe0e→b", "3♦→b", "8♣\ufe0e→b", "10♣\ufe0e→b"],
        ["Undo", "Redo", "Hint", "More"],
    ]
    assert menu(board)[0] == "3bx1"


async def test_a_whole_game_takes_one_interaction_a_move_and_nothing_shifts(one):
    board, game, heights = await one.slash("new", deal=617), after(617), []
    for source, target in WINS[617]:
        assert [len(row) for row in labels(board)] == [4, 4, 4, 4, 1]
        assert [len(line.removeprefix("-# ")) <= 46 for line in said(board).splitlines()] == [True] * 4, (
            board.content
        )
        heights.append(Image.open(BytesIO(await board.attachments[0].read())).height)
        game = game.play(move := judge(game.board, source, target))
        if button(board, source)["label"].endswith(f"→{target}"):
            await one.tap(board, source)
        else:  # one empty pile is as good as another, but the line goes on from this one
            board = await (one.choose(board, str(move)) if str(move) in menu(board) else one.move(str(move)))
    assert "Won in" in board.content and heights == sorted(heights)


async def test_more_has_typing_help_restart_and_resign(one):
    board = await one.slash("new", deal=1)
    form = await one.member.click(await one.tap(board, "More"), label="Type moves")
    await one.member.submit_modal(form, {"text": "3a\n32"})
    assert "2 moves" in board.content
    assert "`8♦→2`" in (await one.tap(await one.tap(board, "More"), "Help")).content
    assert len(board.components) == 5
    assert "Back at the start" in (await one.tap(board, "Restart")).content
    assert "Keep" in enabled(await one.tap(await one.tap(board, "More"), "Resign"))


async def test_a_mistake_in_the_form_is_refused_and_a_ranked_game_asks_before_resigning(one, known_daily):
    board = await one.tap(await one.slash("daily"), "More")
    form = await one.member.click(board, label="Type moves")
    assert refused(latest(await one.member.submit_modal(form, {"text": "2a 11"})), "Move 2 of 2")
    assert "Keep" in enabled(await one.tap(board, "Resign"))


async def test_a_player_from_the_days_of_two_taps_hears_of_one_tap_once(server, db, one):
    await one.slash("new", deal=1)
    await db.write(update(players).values(one_tap=False, owed_one_tap_tip=True))
    news = await one.move("3a")
    assert refused(news, "one tap a move")
    assert button(await one.move("32"), "3")["label"] == "3"
    await one.tap(news, "Switch")
    assert "→" in button(await one.slash("board"), "3")["label"]


async def test_a_board_in_words(one):
    panel = await one.slash("settings")
    for _ in range(2):
        await one.tap(panel, "Boards")
    await one.slash("new", deal=1)
    board = await one.move("3a")
    assert not board.attachments and not (await one.slash("help")).attachments
    assert "2 of hearts to cell a\n" in board.content and "Cell b: empty.\n" in board.content
    assert "Column 8: 10 of clubs, on 7 of diamonds, 7 of spades, 3 of clubs" in board.content
    assert [button(board, pile)["label"] for pile in "3b"] == ["3 · 8 of diamonds on 9 of clubs", "b · empty"]
    await one.move(button(board, "3")["label"])
    assert await one.board() == after(1, "3a 32").board


@pytest.mark.parametrize("typed", ["", "3a"])
async def test_a_suggestions_name_plays_as_its_value_does(one, typed):
    await one.slash("new", deal=1)
    for choice in (await one.suggestions("move", "moves", typed))[:3]:
        await one.move(choice["name"])
        assert await one.board() == after(1, choice["value"]).board
        await one.slash("restart")
    await one.slash("new", deal=2)
    await one.slash("home", pile=(await one.suggestions("home", "pile", ""))[0]["name"])
    assert await one.board() == after(2, "1h").board


async def test_black_suits_leave_as_text_everywhere(one):
    await one.slash("new", deal=1)
    board = await one.move("1a")
    texts = [
        board.content,
        (await one.move("2 5")).content,
        str([item.get("label") for item in controls(board) + options(board)]),
        str(await one.suggestions("move", "moves", "")),
    ]
    for text in texts:
        assert 0 < text.count("♠") + text.count("♣") == text.count("\ufe0e")


async def test_a_commands_name_in_a_dm_is_that_command(one):
    user = one.member.user
    for text, answer in (("help", "Ways to play"), ("/Stats", "No finished games"), ("import", "`/import`")):
        await user.send_dm(text)
        assert answer in said(user.dm_channel.last_message)
