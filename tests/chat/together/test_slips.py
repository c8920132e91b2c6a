"""No slip at the shared board costs a life or a game. The deal is 617, where K♣ to a cell loses."""

import pytest

from tests.support.boards import after
from tests.support.chat import button, enabled, in_turns, refused
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("shared_617")
LINE = WINS[617]


@pytest.mark.parametrize("label", ["Rules", "Hint", "Give"])
async def test_every_tap_seats_so_that_resign_spares_the_own_game(server, one, two, label):
    await two.slash("new", deal=1)
    await two.tap(await one.slash("together"), label)
    await two.slash("resign")
    assert "Together" in (await two.slash("board")).content
    await two.slash("board", game="casual")
    assert "1 move" in (await two.move("3a")).content


@pytest.mark.parametrize(("name", "given"), [("cell", {"column": 4}), ("move", {"moves": "4 b"})])
async def test_a_command_that_would_now_move_another_card_is_not_played(one, two, clock, name, given):
    await in_turns([one, two], [])
    await one.slash("cell", column=4)
    clock.advance(seconds=1.9)
    assert refused(await two.slash(name, **given), "**one** was quicker")
    assert await two.board() == after(617, "4a").board
    clock.advance(seconds=0.1)
    await two.slash(name, **given)
    assert await two.board() == after(617, "4a 4b").board


async def test_a_third_players_move_in_between_hides_no_such_command(server, one, two):
    three = server.join("three")
    await in_turns([one, two, three], [])
    await one.slash("cell", column=4)
    await two.slash("cell", column=2)
    assert refused(await three.slash("cell", column=4), "was quicker")


@pytest.mark.parametrize("move", ["4 cell", "27"], ids=["the same card", "not legal before"])
async def test_a_command_whose_meaning_has_not_changed_is_played_at_once(one, two, move):
    await in_turns([one, two], [])
    await one.move("2a")
    assert "2 moves" in (await two.move(move)).content


async def test_the_slower_tap_on_a_hints_play_costs_no_life(server, one, two):
    await in_turns([one, two], LINE[:2])
    board = await one.tap(await one.slash("hint"), "Hint")
    await one.tap(board, "Play")
    question = await two.tap(board, "Hint")
    assert refused(question, "Spend one of the shared game's 2 lives") and "2 lives" in board.content


async def test_of_two_who_agree_to_a_hint_one_pays(server, one, two):
    board = await in_turns([one, two], LINE[:2])
    questions = [await player.tap(board, "Hint") for player in (one, two)]
    await one.tap(questions[0], "Hint")
    assert refused(await two.tap(questions[1], "Hint"), "**one** was quicker")
    assert "2 lives" in server.boards()[-1].content


@pytest.mark.parametrize("news", ["wants to give up", "💔"])
async def test_a_hints_words_stay_as_long_as_its_button(one, two, news):
    await in_turns([one, two], LINE[:2])
    hinted = await one.tap(await one.slash("hint"), "Hint")
    words = hinted.content.splitlines()[2]
    two.clock.advance(seconds=15)
    board = await (two.move("3b") if news == "💔" else one.tap(await one.slash("resign"), "Give"))
    assert news in board.content and button(board, "Play")
    assert board.content.splitlines()[4:] == [f"-# {words}"] and "💡" in words


@pytest.mark.full
async def test_the_question_before_giving_up_says_what_the_tap_will_do(one, two, clock):
    await in_turns([one], LINE)
    await in_turns([one], LINE[:1])
    assert refused(await one.slash("resign"), "Your tap ends it for everyone. The streak would end at 1 win.")
    await in_turns([two], LINE[1:2])
    question = await one.slash("resign")
    assert refused(question, "once a second player agrees")
    await one.tap(question, "Give")
    assert refused(await two.slash("resign"), "Your tap ends it")
    clock.advance(days=7)
    assert refused(await one.slash("resign"), "Your tap ends it")


@pytest.mark.parametrize("refusal", ["undo", "export", "over", "struck"])
async def test_a_refusal_leads_back_to_the_own_game(server, one, refusal):
    await one.slash("new", deal=1)
    await one.move("3a")
    await in_turns([one], LINE[:1])
    if refusal == "over":
        await one.tap(await one.slash("resign"), "Give")
    elif refusal == "struck":
        await server.manager().slash("setup", strike=one.member)
    answer = await (one.slash(refusal) if refusal in ("undo", "export") else one.move("27"))
    assert "new" not in answer.content and ("Next" in enabled(answer)) == (refusal == "over")
    await server.restart()
    assert "Deal 1" in (await one.tap(answer, "My")).content
    await one.slash("undo")
    assert await one.board() == after(1).board


async def test_a_player_with_no_game_of_their_own_is_told_how_to_get_one(one):
    await one.slash("together")
    assert refused(await one.tap(await one.slash("undo"), "My"), "no game yet")


async def test_a_hint_that_is_agreed_to_after_the_next_move_costs_nothing_and_says_so(
    server, one, two, clock
):
    question = await one.tap(await in_turns([one, two], ["2a"]), "Hint")
    await two.move("27")
    clock.advance(minutes=1)
    assert refused(await one.tap(question, "Hint"), "has changed since I asked")
    assert "3 lives" in server.boards()[-1].content


async def test_a_command_that_crossed_a_move_which_discord_never_showed_gets_the_board_and_the_reason(
    server, one, two
):
    await in_turns([one, two], [])
    server.env.inject_error("POST", "/interactions/*", status=400, code=50083)
    await one.slash("cell", column=4)
    one.clock.advance(minutes=1)
    assert refused(await two.slash("cell", column=4), "**one** was quicker")
    assert "1 move\n" in server.boards()[-1].content


async def test_a_command_that_crossed_a_move_is_refused_in_private_alone_after_a_restart(server, one, two):
    await in_turns([one, two], [])
    board = await one.slash("cell", column=4)
    await server.restart()
    assert refused(await two.slash("cell", column=4), "**one** was quicker")
    assert [message.id for message in server.boards()] == [board.id]
