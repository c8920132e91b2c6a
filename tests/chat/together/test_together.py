"""The shared game, on deal 617. There K♣ to a cell loses: from the deal, after `2a`, and after `2a 27`."""

from unittest.mock import AsyncMock

import pytest
from sqlalchemy import select, text, update

from bot.errors import Unavailable
from bot.model.server import Shards
from bot.store import privacy
from bot.store.db.tables import games, shared_games, standings
from bot.store.shared_games import SharedGames
from engine.game import MAX_ACTIONS
from tests.support.boards import after
from tests.support.chat import Player, button, enabled, give_up, in_turns, options, refused
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("shared_617")
LINE = WINS[617]
THREE_LOSSES = ["3a", "2a", "3b", "27", "3b"]


def live(server):
    return server.boards()[-1]


async def test_a_win_in_turns_credits_everyone_and_counts_for_nobody(server, db, one, two, clock):
    three = server.join("three")
    await in_turns([one, two, three], LINE[:30])
    await server.restart()
    won = await in_turns([one, two], LINE[30:])
    assert "Won together" in won.content and "streak 1" in won.content and not won.ephemeral
    assert "**three**: 10 moves, 🛡️ 1 save\n**one**: 15 moves\n**two**: 15 moves\n" in won.content
    assert [message.id for message in server.boards()] == [won.id]
    assert not await db.all(select(games)) and not await db.all(select(standings))
    assert refused(await one.move("1a"), "is over")
    assert "40 to beat" in (await three.press(won, "fc:deal:617:40")).content

    await two.tap(won, "Next")
    assert await two.board() == after(617).board and won.id in [message.id for message in server.boards()]


async def test_nobody_moves_twice_running_in_company(one, two, clock):
    await in_turns([one], LINE[:2])
    await in_turns([two], LINE[2:3])
    clock.advance(seconds=12)
    assert refused(await two.move(LINE[3]), "again in 1 second")
    assert refused(await one.move(LINE[3:5]), "one move a turn")
    clock.advance(seconds=1)
    assert "**two**: " in (await two.move(LINE[3])).content
    clock.advance(minutes=5)
    for move in LINE[4:6]:
        await two.move(move)
    assert await one.board() == after(617, " ".join(LINE[:6])).board


async def test_a_losing_move_costs_one_life_and_anyone_may_go_on(server, one, two):
    board = await in_turns([one, two], ["2a", "3b"])
    assert "2 lives" in board.content and "💔 **two**: K♣\ufe0e to cell b" in board.content
    await server.restart()
    assert await one.board() == after(617, "2a").board
    assert refused(await one.move("3 d"), "already cost a life")
    assert "2 lives" in (await two.move("27")).content
    assert "1 life" in (await one.move("3b")).content
    assert "**two**: " in (await two.move("72")).content


async def test_the_third_loss_ends_the_game(one, two):
    await in_turns([two], THREE_LOSSES[:1])
    lost = await in_turns([two, one], THREE_LOSSES[1:])
    assert "last life is gone" in lost.content and "**one** played K♣" in lost.content
    assert enabled(lost) == ["Next", "Best", "Play"]
    assert "3 lives" in (await one.tap(lost, "Next")).content


@pytest.mark.full
async def test_without_the_solver_play_goes_on_and_a_later_proof_goes_back(one, two, clock, solver):
    solver.is_down = True
    board = await in_turns([one, two], ["2a", "3b", "1c"])
    assert "3 lives" in board.content and "3 moves" in board.content
    solver.is_down = False
    board = await two.move("58")
    assert "💔 **two**: K♣" in board.content and "3 moves taken back" in board.content
    assert await one.board() == after(617, "2a").board
    clock.advance(minutes=5)
    won = await in_turns([one], LINE[1:])
    assert "**one**: 40 moves" in won.content and "**two**: 0 moves" in won.content


@pytest.mark.full
async def test_a_dead_end_is_named_until_its_ruling_takes_it_back(server, one, two, solver):
    solver.is_down = True
    assert "Dead end" in (await in_turns([one, two], ["1a", "1b", "3c", "3d"])).content
    solver.is_down = False
    await server.tick()
    assert "Dead end" not in live(server).content and "2 lives" in live(server).content


@pytest.mark.parametrize("restart", [True, False])
async def test_an_owed_ruling_comes_with_nobody_asking_however_long_it_takes(
    server, one, two, clock, solver, restart
):
    solver.is_down = True
    await in_turns([one, two], ["3a", "1b"])
    for _ in range(3):
        await server.tick()
        clock.advance(days=1)
    if restart:
        await server.restart()
    assert "3 lives" in live(server).content
    solver.is_down = False
    await server.tick()
    assert "2 lives" in live(server).content and "💔 **one**" in live(server).content
    assert "1 move" in (await two.move("2a")).content


async def test_a_late_ruling_that_finds_no_loss_leaves_the_buttons_working(server, one, two, solver):
    solver.is_down = True
    board = await in_turns([one], LINE[:1])
    solver.is_down = False
    for _ in ("ruling", "warning"):
        await server.tick()
    assert not await server.app.together.owing(Shards())
    assert "2 moves" in (await two.tap(board, "2")).content


@pytest.mark.parametrize("then", ["the edit is tried again", "someone types a move"])
async def test_nobody_moves_on_a_position_that_discord_has_not_shown(server, one, two, clock, solver, then):
    solver.is_down = True
    await in_turns([one, two], ["3a"])
    solver.is_down = False
    server.env.inject_error("PATCH", "/webhooks/*", status=400, code=50083)
    await server.tick()
    assert "3 lives" in live(server).content
    if then == "someone types a move":
        assert refused(await two.move("2b"), "did nothing but show")
    else:
        clock.advance(seconds=1)
        await server.tick()
    assert "2 lives" in live(server).content and await two.board() == after(617).board
    assert "1 move" in (await two.move("2a")).content


@pytest.mark.full
async def test_a_lost_position_is_taken_back_before_anyone_gives_up(server, one, solver):
    await in_turns([one], LINE)
    solver.is_down = True
    await in_turns([one], ["3a"])
    assert refused(await give_up(one), "still checking")
    solver.is_down = False
    assert "It goes on" in (await give_up(one)).content
    assert "🔥 streak 1\n❤️ 2 lives" in live(server).content
    assert "Given up" in (await give_up(one)).content


async def test_a_question_from_before_a_take_back_gives_nothing_up(server, one, solver):
    solver.is_down = True
    await in_turns([one], ["3a"])
    question = await one.slash("resign")
    solver.is_down = False
    await server.tick()
    assert "It goes on" in (await one.tap(question, "Give")).content and "2 lives" in live(server).content


async def test_a_move_that_could_not_be_stored_holds_up_no_ruling(server, one, solver, monkeypatch):
    solver.is_down = True
    await in_turns([one], ["3a"])
    with monkeypatch.context() as patch:
        patch.setattr(SharedGames, "save", AsyncMock(side_effect=Unavailable))
        assert refused(await one.move("1b"), "can't reach my records")
    solver.is_down = False
    await server.tick()
    assert "2 lives" in live(server).content


@pytest.mark.full
async def test_at_the_limit_of_actions_a_hint_is_free_and_a_loss_is_still_taken_back(server, db, one, solver):
    await one.slash("together")
    there_and_back = "0 2ax1\n" + "0 abx1\n0 bax1\n" * (MAX_ACTIONS // 2 - 1)
    await db.write(update(shared_games).values(log=there_and_back, version=1, winnable_after=MAX_ACTIONS - 1))
    solver.is_down = True
    await one.move("3b")
    solver.is_down = False
    await server.tick()
    assert "2 lives" in live(server).content and "1 move taken back" in live(server).content
    await server.restart()
    assert refused(await one.slash("hint"), "limit of 5,000 actions")
    assert "2 lives" in (await one.slash("board")).content


async def test_a_hint_costs_a_life_once_and_never_the_last(one, two):
    board = await in_turns([two, one], ["2a"])
    board = await two.tap(await two.tap(board, "Hint"), "Hint")
    assert "2 lives" in board.content and "**two** spent a life" in board.content
    assert refused(await one.slash("hint"), "cost nothing: **")
    hinted = button(board, "Play")["custom_id"].split(":")[4]
    board = await one.move("3b")
    assert button(board, "Play")["custom_id"].split(":")[4] == hinted  # a lost life does not waste it
    await one.tap(board, "Play")
    assert await two.board() == after(617, f"2a {hinted}").board
    assert refused(await two.slash("hint"), "your last one")


async def test_giving_up_takes_two_and_a_move_ends_the_question(one, two):
    await in_turns([one, two], LINE[:2])
    assert "**one** wants to give up" in (await give_up(one)).content
    assert refused(await give_up(one), "second player")
    await one.move(LINE[2])
    assert "wants to give up" in (await give_up(two)).content
    assert "Given up" in (await give_up(one)).content


async def test_the_only_player_gives_up_alone_and_an_old_question_ends_no_new_game(one):
    await in_turns([one], LINE[:2])
    question = await one.slash("resign")
    assert "Given up\n**one** gave up." in (await give_up(one)).content
    await in_turns([one], LINE[:2])
    assert refused(await one.tap(question, "Give"), "left the new one alone")


@pytest.mark.full
@pytest.mark.parametrize("gone", ["struck", "deleted"])
async def test_a_player_who_is_gone_blocks_nothing_and_is_not_named(server, db, one, two, clock, gone):
    await in_turns([one, two], LINE[:2])
    if gone == "struck":
        await server.manager().slash("setup", strike=two.member)
        assert refused(await two.tap(live(server), "1"), "excluded you")
    else:
        await privacy.erase(db, two.id, clock())
    assert "Someone: " in (await one.slash("board")).content
    won = await in_turns([one], LINE[2:])
    assert "**one**: 39 moves" in won.content and "two" not in won.content


async def test_a_player_who_deleted_their_data_can_sit_down_again_by_name(db, one, two, clock):
    board = await in_turns([two, one], LINE[:2])
    await privacy.erase(db, two.id, clock())
    await two.choose(board, "72x2")
    assert "**two**: " in (await one.slash("board")).content


async def test_commands_mean_the_game_that_was_used_last(server, one, two):
    own = await one.slash("new", deal=1)
    await one.tap(await two.slash("together"), "2")
    for name in ("undo", "redo", "restart"):
        assert refused(await one.slash(name), "lives instead of undo")
    for name in ("review", "replay", "export"):
        assert refused(await one.slash(name), "for your own games")
    assert refused(await one.slash("replay", player=two.member), "no game of theirs")
    assert "current" not in str(options(await one.slash("games")))
    assert "27" in [choice["value"] for choice in await one.suggestions("move", "moves", "2")]
    await one.slash("cell", column=4)
    assert await one.board() == after(617, "2a 4b").board
    elsewhere = Player(one.member, server.guild.create_text_channel("other"), one.clock)
    assert await elsewhere.board() == after(1).board
    await one.tap(own, "3")
    assert "Deal 1" in (await one.slash("board")).content
    for name, given in (("board", {"game": "casual"}), ("new", {"deal": 2}), ("puzzle", {})):
        await one.slash("together")
        await one.slash(name, **given)
        assert "Together" not in (await one.slash("board")).content


async def test_the_daily_takes_the_commands_back(one, known_daily):
    await one.slash("together")
    await one.slash("daily")
    assert "Daily" in (await one.move("3a")).content


@pytest.mark.full
async def test_a_doubtful_move_is_asked_about_and_then_played_in_public(server, one):
    await in_turns([one], LINE[:33])
    question = await one.slash("home")
    assert refused(question, "Which card")
    board = await one.press(question, question.components[0]["components"][0]["custom_id"])
    assert "34 moves" in board.content and server.boards()[-1].id == board.id and not board.ephemeral


async def test_a_slower_tap_is_told_who_was_quicker_and_a_late_one_sees_the_board(server, one, two, clock):
    board = await one.slash("together")
    rows = board.components
    await one.tap(board, "2")
    assert refused(await two.tap_as_it_was(board, rows, "4"), "**one** was quicker")
    clock.advance(minutes=1)
    assert (await two.tap_as_it_was(board, rows, "4")).id == board.id
    assert await two.board() == after(617, "2a").board


@pytest.mark.full
async def test_the_message_of_a_win_stays(server, one, two, clock):
    board = await in_turns([one, two], LINE[:-1])
    rows = board.components
    await two.choose(board, str(after(617, " ".join(LINE)).last.move))
    assert "Won together" in board.content and (await one.slash("board")).ephemeral
    await one.tap(board, "Next")
    clock.advance(minutes=1)
    assert "3 lives" in (await two.tap_as_it_was(board, rows, "1")).content
    assert board.id in [message.id for message in server.boards()]


async def test_a_passer_by_can_agree_to_give_up_but_not_ask(one, two, server):
    passer_by = server.join("passer-by")
    await passer_by.slash("together")
    assert refused(await give_up(passer_by), "has made a move")
    await in_turns([one, two], LINE[:2])
    await give_up(one)
    assert "Given up" in (await give_up(passer_by)).content


async def test_boards_that_must_be_private_stop_the_shared_game(server, one):
    board, manager = await one.slash("together"), server.manager()
    other = server.guild.create_text_channel("other")
    await manager.press(await manager.slash("setup"), "fc:public", other)
    for answer in (await one.tap(board, "2"), await one.move("2a"), await one.slash("together")):
        assert refused(answer, "keeps boards private")


async def test_it_follows_the_servers_language_and_no_players_settings(server, one):
    manager = server.manager()
    await manager.press(await manager.slash("setup"), "fc:postlanguage", "de")
    panel = await one.slash("settings")
    for custom_id in (
        "fc:switch:private_boards:on",
        "fc:switch:one_tap:off",
        "fc:style:grid",
        "fc:style:words",
    ):
        await one.press(panel, custom_id)
    aloud = await one.slash("together")
    assert aloud.ephemeral and "Column 1" in aloud.content
    assert "3 Leben" in live(server).content and button(live(server), "2")["label"] == "K♠\ufe0e→a"


@pytest.mark.full
@pytest.mark.logs_a_fault
async def test_a_damaged_game_makes_way_and_the_streak_stays(db, one):
    await in_turns([one], LINE)
    await in_turns([one], LINE[:1])
    await db.write(text("UPDATE shared_games SET log = 'nonsense', version = 9"))
    assert refused(await one.move("27"), "`/together` deals one")
    assert "streak 1" in (await one.slash("together")).content
