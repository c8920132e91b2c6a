"""The shared game in a real process: crowds, places that the bot is not in, and a slow solver."""

import asyncio

import pytest

from tests.support.chat import held
from tests.support.lines import WINS
from tests.support.loopback import CHANNEL, SERVER

DEAL_617 = "from bot.service.play.dealer import Deal, Dealer; Dealer.shared = lambda *_: Deal(617, 4)"
HELD_SOLVER = """
import asyncio, pathlib, bot.service.capacity.worker
run = bot.service.capacity.worker.Worker.run
async def when_let(*given):
    while not pathlib.Path("go").exists():
        await asyncio.sleep(0.05)
    return await run(*given)
bot.service.capacity.worker.Worker.run = when_let
"""


async def test_thirty_taps_in_one_instant_play_one_move(loopback, tmp_path):
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        board = await loopback.ask(7, "together")
        answers = await asyncio.gather(*(loopback.tap(10 + n, board, "1245678"[n % 7]) for n in range(30)))
        (played,) = [answer for answer in answers if answer.file]
        assert "1 move\n" in played.text and played.message["id"] == board.message["id"]
        assert all(one.private and "was quicker" in one.text for one in answers if one is not played)
        assert "1 move\n" in (await loopback.ask(39, "board")).text


@pytest.mark.parametrize("server", [None, SERVER])
async def test_it_needs_no_channel_route_and_keeps_its_language_across_a_kill(loopback, tmp_path, server):
    loopback.locales = {7: "de", 8: "fr", SERVER: "pt-BR"}
    lives = "3 vidas" if server else "3 Leben"
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        board = await loopback.ask(7, "together", server=server, user_install=True)
        board = await loopback.tap(8, board, "2")
        assert lives in board.text
    async with loopback.bot(tmp_path):
        newer = await loopback.ask(7, "move", server=server, user_install=True, moves=WINS[617][1])
        assert lives in newer.text and newer.file and not newer.private
        await loopback.settle()
    assert not [request for request in loopback.requests if f"/channels/{CHANNEL}" in request]


async def test_a_slow_solver_holds_up_no_move_and_its_proof_reaches_the_board(loopback, tmp_path):
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617 + HELD_SOLVER)):
        board = await loopback.ask(7, "together", server=None)
        board = await loopback.tap(8, await loopback.tap(7, board, "3"), "1")
        assert "3 lives" in board.text and "2 moves" in board.text
        board.arrived.clear()
        (tmp_path / "go").touch()
        await loopback.tick()
        await asyncio.wait_for(board.arrived.wait(), 60)
        assert "2 lives" in board.text and "2 moves taken back" in board.text and board.file


async def test_an_answer_that_discord_makes_private_leaves_the_public_board_live(loopback, tmp_path):
    loopback.private_only = {8}
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        board = await loopback.ask(7, "together", user_install=True)
        await loopback.ask(8, "together", user_install=True)
        await loopback.ask(8, "move", user_install=True, moves="2a")
        await loopback.ask(8, "help", user_install=True)  # which waits for their move to end
        assert "1 move\n" in board.text and not board.deleted


async def test_without_uploads_the_board_is_text(loopback, tmp_path):
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        board = await loopback.ask(7, "together", can_attach=False)
        assert "3 lives" in board.text and "```" in board.text and not board.file


async def test_a_command_that_waited_behind_a_move_is_not_played_on_the_new_position(loopback, tmp_path):
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617 + HELD_SOLVER)):
        for player in (7, 8):
            await loopback.ask(player, "together")
        first = asyncio.create_task(loopback.ask(7, "cell", column=2))
        await loopback.until_inside("bot.app.turns._guard._job_since")  # it waits for its ruling
        second = await loopback.ask(8, "cell", column=2)
        assert sorted("was quicker" in answer.text for answer in (await first, second)) == [False, True]


async def test_a_thread_has_a_game_of_its_own(loopback, tmp_path):
    loopback.threads = {CHANNEL + 1: CHANNEL}
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        await loopback.tap(8, await loopback.ask(7, "together", channel=CHANNEL + 1), "2")
        assert "Anyone can play" in (await loopback.ask(7, "together")).text
        assert "1 move\n" in (await loopback.ask(8, "board", channel=CHANNEL + 1)).text


async def test_a_ruling_that_a_kill_cut_off_reaches_a_board_that_has_no_channel_route(loopback, tmp_path):
    loopback.servers = []
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617 + HELD_SOLVER)):
        await loopback.ask(7, "together", user_install=True)
        board = await loopback.ask(7, "move", user_install=True, moves="3a")
        loopback.private_only = {8}  # whose answer is no way to the public board
        for name in ("together", "help"):
            await loopback.ask(8, name, user_install=True)
    assert "3 lives" in board.text
    board.arrived.clear()
    async with loopback.bot(tmp_path):
        await asyncio.wait_for(board.arrived.wait(), 60)
        await loopback.settle()
    assert "2 lives" in board.text and board.file
    assert not [request for request in loopback.requests if "/channels/" in request]


@pytest.mark.full
async def test_an_edit_that_discord_holds_delays_no_other_channels_ruling(loopback, tmp_path):
    is_held = asyncio.Event()

    async def hold_the_first_edit(request):
        if request.method == "PATCH" and not is_held.is_set():
            is_held.set()
            await asyncio.Event().wait()

    async def lose_unruled(channel):
        (tmp_path / "go").unlink(missing_ok=True)
        await loopback.ask(channel, "together", channel=channel)
        board = await loopback.ask(channel, "move", channel=channel, moves="3a")
        board.arrived.clear()
        (tmp_path / "go").touch()
        await loopback.tick()
        return board

    async with loopback.bot(tmp_path, loopback.changed(DEAL_617 + HELD_SOLVER)):
        loopback.interfere = hold_the_first_edit
        first = await lose_unruled(CHANNEL)
        await asyncio.wait_for(is_held.wait(), 60)
        second = await lose_unruled(CHANNEL + 1)
        await asyncio.wait_for(second.arrived.wait(), 20)  # the held edit is given 30 s
    assert "3 lives" in first.text and "2 lives" in second.text


async def test_a_name_that_automod_refuses_is_left_out_and_the_game_goes_on(loopback, tmp_path):
    loopback.names, loopback.refused_word, loopback.locales = {8: "Rudeword"}, "Rudeword", {SERVER: "de"}
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        board = await loopback.tap(8, await loopback.ask(7, "together", user_install=True), "2")
        assert "**Jemand**: K♠" in board.text and board.file
        assert "**Jemand**: K♠" in (await loopback.ask(7, "together", user_install=True)).text
        assert "**FreeCell**: " in (await loopback.ask(7, "move", user_install=True, moves="27")).text
        with held(tmp_path):
            slow = asyncio.create_task(loopback.ask(8, "new", user_install=True, deal=1))
            await loopback.deferred(1)
        own = await slow
        assert own.deferred and own.text.startswith("**Deal 1** · Someone\n") and own.file
