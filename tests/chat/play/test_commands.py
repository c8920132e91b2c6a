import pytest

from bot.chat.play import moving
from engine.deals import deal
from tests.support.boards import after
from tests.support.chat import Server, button, enabled, menu, refused
from tests.support.dumps import contents
from tests.support.lines import WINS


async def test_a_whole_game_by_commands(server, one, clock):
    await one.slash("new", deal=617)
    for move in WINS[617]:
        clock.advance(seconds=5)
        shown = await one.move(move)
        (picture,) = shown.attachments
        assert picture.description
        assert [message.id for message in server.boards()] == [shown.id]
    seconds = 5 * len(WINS[617])
    assert f"Won in {seconds // 60}:{seconds % 60:02}" in shown.content
    assert refused(await one.slash("undo"), "final")
    assert "0 moves" in (await one.tap(shown, "New")).content


async def test_cell_undo_redo_restart_and_resign(one):
    await one.slash("new", deal=1)
    await one.slash("cell", column=3)
    await one.move("32 7b")
    await one.slash("undo", steps=2)
    assert await one.board() == after(1, "3a").board
    await one.slash("redo")
    assert await one.board() == after(1, "3a 32").board
    await one.slash("restart")
    assert await one.board() == deal(1)
    assert "Resigned" in (await one.slash("resign")).content
    assert refused(await one.move("3a"), "resigned")


async def test_restart_keeps_the_clock_running(one, clock):
    await one.slash("new", deal=1)
    await one.move("3a")
    clock.advance(minutes=9)
    await one.slash("restart")
    assert "Won in 9:00" in (await one.move(WINS[1])).content


async def test_home_finds_the_card_or_asks(one):
    await one.slash("new", deal=1)
    assert refused(await one.slash("home"), "No card can")
    assert refused(await one.slash("home", pile="z"), "`z` is not a pile")
    await one.slash("new", deal=2)
    await one.slash("home")
    assert await one.board() == after(2, "1h").board
    await one.slash("new", deal=8)
    question = await one.slash("home")
    assert question.ephemeral
    pile = enabled(question)[1]
    assert not (await one.tap(question, pile)).ephemeral
    assert await one.board() == after(8, f"{pile}h").board


async def test_an_ambiguous_move_is_asked_about(one):
    await one.slash("new", deal=6)
    question = await one.move("6c 7d")
    assert refused(question, "Which did you mean?")
    await one.member.click(question, label="6♣\ufe0e on 7♦")
    assert await one.board() == after(6, "6♣ on 7♦").board


async def test_bad_input_is_private_and_changes_nothing(one):
    assert refused(await one.move("3a"), "/new")
    await one.slash("new", deal=1)
    assert refused(await one.move("3a 12"), "Move 2 of 2")
    assert refused(await one.move("@everyone"), "`@everyone`")
    assert refused(await one.slash("undo"), "nothing to undo")
    assert await one.board() == deal(1)


@pytest.mark.parametrize(
    ("number", "moves", "last", "left"), [(1, "1a 2b 3c", "4d", []), (9, "1a 4b 4c", "6d 81", ["18x1"])]
)
async def test_a_dead_end_is_named_and_undo_leads_on(one, number, moves, last, left):
    await one.slash("new", deal=number)
    before = await one.move(moves)
    lines = before.content.count("\n")
    assert "Dead end" not in before.content and button(before, "Undo")["style"] == 2
    stuck = await one.move(last)
    assert "**Dead end.** Tap **Undo**" in stuck.content and button(stuck, "Undo")["style"] == 1
    assert (menu(stuck), stuck.content.count("\n")) == (left, lines)
    assert "Dead end" not in (await one.slash("undo", steps=2)).content


async def test_suggestions_begin_with_what_was_typed(one):
    await one.slash("new", deal=1)
    assert {"name": "3a · 2♥ to cell a", "value": "3a"} in await one.suggestions("move", "moves", "")
    for typed, values in (("3", ["3", "3a"]), ("zzz", ["zzz"]), ("x" * 101, [])):
        assert [choice["value"] for choice in await one.suggestions("move", "moves", typed)] == values
    offered = [choice["value"] for choice in await one.suggestions("move", "moves", "3 a")]
    assert offered[0] == "3 a"
    assert "3 a, 32" in offered


async def test_private_boards(one):
    assert (await one.slash("new", deal=1, private=True)).ephemeral
    assert (await one.move("3a")).ephemeral
    assert not (await one.slash("new", deal=1)).ephemeral


async def test_settings_apply_to_the_game_under_way(one):
    felt = await (await one.slash("new", deal=2)).attachments[0].read()
    panel = await one.press(await one.slash("settings"), "fc:theme", "midnight")
    assert await (await one.slash("board")).attachments[0].read() != felt
    for label in ("Autoplay", "Private", "Boards"):
        panel = await one.tap(panel, label)
    assert button(panel, "Autoplay")["label"] == "Autoplay: off"
    shown = await one.move("2a")
    assert shown.ephemeral and not shown.attachments
    assert "-H  -C  -D  -S" in shown.content


async def test_a_game_follows_its_player_into_a_dm(one):
    await one.slash("new", deal=1)
    user = one.member.user
    await user.send_dm("3a 32")
    await user.send_dm("undo")
    assert len([message for message in user.dm_channel.history() if message.attachments]) == 1
    await user.send_dm("hello")
    assert "such as `3 7`" in user.dm_channel.last_message.content
    assert await one.board() == after(1, "3a").board


async def test_help_has_a_picture_and_names_every_command(server, one):
    shown = await one.slash("help")
    assert shown.ephemeral and shown.attachments
    text = shown.content + (await one.tap(shown, "Commands")).content
    assert [name for name in one.member.available_commands(server.channel) if f"</{name}:" not in text] == [
        "help"
    ]


@pytest.mark.logs_a_fault
async def test_a_bug_is_answered_with_a_reference_to_the_log(one, monkeypatch, caplog):
    await one.slash("new", deal=1)
    monkeypatch.setattr(moving, "play_text", None)
    answer = await one.move("3a")
    assert refused(answer, "on my side")
    assert f"Fault {answer.content.split('`')[-2]} in /move" in caplog.text


@pytest.mark.logs_a_fault
async def test_a_board_that_cannot_be_drawn_comes_as_text(one, monkeypatch):
    monkeypatch.setattr("bot.chat.play.pictures.draw_board", None)
    assert "JD  2D  9H" in (await one.slash("new", deal=1)).content


async def test_a_player_joins_a_servers_boards_by_playing_and_not_by_looking(server, one):
    await one.slash("new", deal=1)
    elsewhere = Server(server.env, server.app, "Elsewhere")
    visitor, members = elsewhere.join(one.member.user), set()
    for name, options, joined in (("board", {}, False), ("move", {"moves": "3a"}, True)):
        await visitor.slash(name, **options)
        members = (await contents(server.app.db))["members"]
        assert ((elsewhere.guild.id, one.id) in {member[:2] for member in members}) is joined
