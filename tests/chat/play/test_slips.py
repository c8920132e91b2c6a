"""No slip costs work: a tap too many, a typo in a form, a setting that is changed in the middle of a game."""

from io import BytesIO

import pytest
from PIL import Image

from bot.store.games import Games
from bot.store.players import prefer
from render.board import draw_board
from render.png import png
from render.theme import theme_named
from tests.support.boards import after
from tests.support.chat import button, enabled, latest, menu, refused
from tests.support.looks import look

HARMLESS = ("undo", "redo", "more", "cancel", "menu", "puzzlerules")


async def double_tap(player, board, label):
    """Returns the verb of what lies under the second tap, if anything there can be tapped."""
    tapped = button(board, label)
    ((y, x),) = [
        (y, row["components"].index(tapped))
        for y, row in enumerate(board.components)
        if tapped in row["components"]
    ]
    await player.tap(board, label)
    row = board.components[y]["components"]
    beneath = row[0] if "options" in row[0] else row[x]
    return None if beneath.get("disabled") else beneath["custom_id"].split(":")[1]


def text_in(form):
    return form.modal["components"][0]["component"].get("value")


async def submit(player, message, label, text):
    """Returns what the form held when it opened, and the answer."""
    form = await player.member.click(message, custom_id=button(message, label)["custom_id"])
    return text_in(form), latest(await player.member.submit_modal(form, {"text": text}))


async def colours(message):
    return {
        colour
        for _, colour in Image.open(BytesIO(await message.attachments[0].read())).convert("RGB").getcolors()
    }


async def test_a_second_tap_on_more_or_restart_leaves_redo_its_line(one):
    await one.slash("new", deal=1)
    board = await one.move("3a 32")
    assert await double_tap(one, board, "More") == "cancel"
    assert await double_tap(one, board, "Restart") == "menu"


@pytest.mark.parametrize("private", [False, True])
async def test_the_resign_button_asks_first_and_the_game_ends_where_it_was_played(server, one, private):
    await one.slash("new", deal=1, private=private)
    board = await one.tap(await one.move("3a"), "More")
    first, second = [await one.tap(board, "Resign") for _ in range(2)]
    assert refused(first, "Resign **Deal 1**?") and enabled(first) == ["Resign", "Keep"]
    await one.tap(first, "Keep")
    assert (await Games(server.app.db).current(one.id)).is_open
    await server.restart()
    over = await one.tap(second, "Resign")
    assert "Resigned" in over.content and over.ephemeral == private
    assert over.components[-1]["components"][0]["label"] == "Review", "it lies under a second tap"
    assert ["Resigned" in shown.content for shown in server.boards()] == [True] * (not private)


async def test_a_question_about_resigning_lapses_with_the_next_move(one, known_daily):
    await one.slash("daily")
    question = await one.slash("resign")
    await one.move("2a")
    assert refused(await one.tap(question, "Resign"), "has changed since I asked")
    assert "2 moves" in (await one.move("27")).content


async def test_the_question_about_resigning_a_puzzle_names_its_cost(one):
    board = await one.tap(await one.slash("puzzle"), "More")
    assert refused(await one.tap(board, "Resign"), "costs puzzle rating")


@pytest.mark.parametrize("way_out", ["Home", "Cancel"])
async def test_a_second_tap_after_two_taps_takes_no_hint(one, two_taps, way_out):
    board = await one.tap(await one.slash("new", deal=2), "1")
    assert await double_tap(one, board, way_out) in (None, *HARMLESS)


@pytest.mark.parametrize(
    ("solved", "label"), [(True, "Next"), (False, "Next"), (False, "Retry"), (False, "Solution")]
)
async def test_a_second_tap_after_a_puzzle_spends_nothing_of_the_next_try(app, one, solved, label):
    await one.slash("puzzle", moves=3)
    solution = (await Games(app.db).current(one.id)).mode.solution
    board = await one.move(map(str, solution if solved else solution[:2]))
    if not solved:
        await one.choose(board, next(move for move in menu(board) if move != str(solution[2])))
    assert await double_tap(one, board, label) in (None, "menu", "puzzlerules")


async def test_typed_moves_come_back_after_a_refusal_and_not_after_they_are_played(server, one):
    board = await one.tap(await one.slash("new", deal=1), "More")
    held, refusal = await submit(one, board, "Type", "3a 32 11")
    assert held is None and refused(refusal, "Move 3 of 3")
    held, refusal = await submit(one, refusal, "Edit", "3a 32 22")
    assert held == "3a 32 11" and refused(refusal, "Move 3 of 3")
    assert (await submit(one, board, "Type", "3a 32 22"))[0] == "3a 32 22"
    _, board = await submit(one, refusal, "Edit", "3a 32")
    assert not board.ephemeral and len(server.boards()) == 1
    assert (await submit(one, await one.tap(board, "More"), "Type", "7b"))[0] is None
    assert await one.board() == after(1, "3a 32 7b").board


async def test_typed_moves_come_back_after_another_move_too(one):
    board = await one.tap(await one.slash("new", deal=1), "More")
    _, refusal = await submit(one, board, "Type", "32 7b")
    await one.move("3a")
    held, _ = await submit(one, refusal, "Edit", "32 7b")
    assert held == "32 7b" and await one.board() == after(1, "3a 32 7b").board


async def test_a_setting_leaves_the_hint_on_the_board(one):
    await one.slash("new", deal=1)
    board = await one.slash("hint")
    said, edited = board.content, board.message.edited_at
    await one.tap(await one.slash("settings"), "Four")
    assert board.message.edited_at != edited
    assert board.content == said and button(board, "Play")


async def test_deleting_ones_data_takes_a_kept_text_with_it(one, two):
    for player in (one, two):
        await player.slash("new")
        await player.member.submit_modal(
            await player.member.slash(one.channel, "import"), {"text": ": KS KS"}
        )
    await one.tap(await one.tap(await one.slash("privacy"), "Delete"), "Confirm")
    assert text_in(await one.member.slash(one.channel, "import")) is None
    assert text_in(await two.member.slash(two.channel, "import")) == ": KS KS"


@pytest.mark.parametrize("mistake", ["#1\n3a 11", ": KS KS"])
async def test_an_import_comes_back_after_a_refusal_and_only_to_its_writer(one, two, mistake):
    form = await one.member.slash(one.channel, "import")
    refusal = latest(await one.member.submit_modal(form, {"text": mistake}))
    assert text_in(await two.member.slash(two.channel, "import")) is None
    held, board = await submit(one, refusal, "Edit", "#1\n3a")
    assert held == mistake and "Imported deal 1" in board.content
    assert text_in(await one.member.slash(one.channel, "import")) is None


@pytest.mark.parametrize("restart", [False, True])
async def test_a_setting_reaches_the_live_board_at_once(server, one, restart):
    await one.slash("new", deal=1)
    if restart:
        await server.restart()
    panel, felt, midnight = await one.slash("settings"), theme_named(), theme_named("midnight")
    assert {felt.table, felt.buried} <= await colours(server.boards()[0])
    await one.press(panel, "fc:theme", "midnight")
    assert {midnight.table, midnight.buried} <= await colours(server.boards()[0])
    await one.tap(panel, "Highlights")
    plain = png(draw_board(after(1).board, look(midnight)))
    assert await server.boards()[0].attachments[0].read() == plain
    await one.tap(panel, "Taps")
    assert button(server.boards()[0], "3")["label"] == "3"


async def test_a_setting_reaches_a_private_board_and_shows_no_private_move_in_public(
    db, server, one, known_daily
):
    public = await one.slash("new", deal=1)
    await prefer(db, one.id, "private_boards", True)
    await one.member.user.send_dm("3a")
    daily = await one.slash("daily")
    await one.press(await one.slash("settings"), "fc:theme", "midnight")
    assert theme_named("midnight").table in await colours(daily)
    assert "0 moves" in public.content and theme_named().table in await colours(public)
