"""The real process, when Discord fails, players crowd in or it is told to stop."""

import asyncio
import logging
import re
import signal
import socket
import sys

import aiohttp
import pytest

from bot.host.logs import Discreet
from tests.support.boards import after
from tests.support.chat import held
from tests.support.loopback import TOKEN
from tests.support.samples import first_then_full

pytestmark = pytest.mark.full


async def stands_at(loopback, moves, player=7):
    return str(after(1, moves).board) in (await loopback.ask(player, "board", text=True)).text


async def test_a_move_is_played_once_and_shown_whatever_discord_answers(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        await loopback.ask(7, "new", deal=1)
        for move, failure in (("3a", (502, 0)), ("32", (429, 0)), ("7b", (400, 40060))):
            loopback.failures.append(failure)
            assert (await loopback.ask(7, "move", moves=move)).file
        loopback.failures.append((400, 50035))
        told = await loopback.ask(7, "move", moves="1c")
        assert told.private and "Your game is safe" in told.text
        await loopback.shards.pop(0).close(code=4000)
        await loopback.connected()
        assert await stands_at(loopback, "3a 32 7b 1c")


async def test_an_expired_answer_goes_to_the_channel_unless_it_is_private(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        await loopback.ask(8, "new", deal=1, private=True)
        await loopback.ask(7, "new", deal=1)
        for player in (8, 7):
            loopback.failures.append((404, 10062))
            await loopback.ask(player, "move", moves="3a 32")
        posted = await asyncio.wait_for(loopback.posts.get(), 30)
        assert posted.file and "2 moves" in posted.text
        board = await loopback.ask(7, "board")
        loopback.failures.append((404, 10062))
        await loopback.tap(7, board, "Undo")
        assert "-# 1 move" in (await asyncio.wait_for(loopback.posts.get(), 30)).text
        assert await stands_at(loopback, "3a 32", player=8)
        assert loopback.posts.empty()


async def test_past_capacity_it_says_busy_and_recovers(loopback, tmp_path):
    async with loopback.bot(
        tmp_path, loopback.changed("from bot.service.capacity import traffic; traffic.MOST_UNANSWERED = 5")
    ):
        with held(tmp_path):
            asked = [asyncio.create_task(loopback.ask(player, "new", deal=1)) for player in range(10, 22)]
            await asyncio.wait(asked[5:])
        answers = await asyncio.gather(*asked)
        assert all(answer.file for answer in answers[:5])
        assert all(answer.private and "busy" in answer.text for answer in answers[5:])
        assert (await loopback.ask(21, "new")).file


async def test_old_boards_that_wait_to_be_removed_make_nobody_busy(loopback, tmp_path):
    async def slow_to_delete(request):
        await asyncio.sleep(3 if request.method == "DELETE" else 0)

    loopback.interfere = slow_to_delete
    two_at_once = loopback.changed("from bot.service.capacity import traffic; traffic.MOST_UNANSWERED = 2")
    async with loopback.bot(tmp_path, two_at_once):
        await loopback.ask(1, "new", deal=1)
        assert all([(await loopback.ask(1, "move", moves=move)).file for move in ("1a", "2b", "3c", "4d")])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
@pytest.mark.parametrize("stop", first_then_full(signal.SIGTERM, signal.SIGINT))
async def test_a_signal_to_stop_finishes_what_is_in_flight(loopback, tmp_path, stop):
    loopback.cold = True
    async with loopback.bot(tmp_path) as process:
        await loopback.ask(7, "new", deal=1)
        await loopback.until_inside("not bot.app.traffic.in_flight")
        with held(tmp_path):
            move = asyncio.create_task(loopback.ask(7, "move", moves="3a"))
            await loopback.until_inside("bot.app.traffic.in_flight")
            process.send_signal(stop)
            while loopback.shards:  # noqa: ASYNC110  # it hangs up with the move still waiting
                await asyncio.sleep(0.05)
        assert (await move).file
        assert await asyncio.to_thread(process.wait, 30) == 0
    assert not re.search("Traceback|ERROR|Unclosed", (tmp_path / "log").read_text())


async def test_a_reset_token_ends_it_with_one_line(loopback, tmp_path):
    loopback.cold = True
    async with loopback.bot(tmp_path) as process:
        async with asyncio.timeout(60):
            while process.poll() is None:  # a close code can get lost, and then it resumes
                if gateway := loopback.shards.pop(0, None):
                    await gateway.close(code=4004)
                await asyncio.sleep(0.2)
        assert process.returncode == 1
    log = (tmp_path / "log").read_text()
    assert "refused DISCORD_TOKEN" in log.splitlines()[-1] and "Traceback" not in log


async def test_a_bug_is_tied_to_its_traceback_and_counted(loopback, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    broken = loopback.changed("from bot.chat.play import moving; moving.play_text = None")
    async with (
        loopback.bot(tmp_path, broken, METRICS_PORT=str(port)),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web,
    ):
        await loopback.ask(7, "new")
        reference = (await loopback.ask(7, "move", moves="3a")).text.split("`")[-2]
        await loopback.ask(7, "board")
        assert (await web.get("/healthz")).status == 200
        figures = await (await web.get("/metrics")).text()
        loopback.gateway_is_down = True
        await loopback.shards[0].close(code=4000)
        async with asyncio.timeout(30):
            while (status := (await web.get("/healthz")).status) == 200:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        assert status == 503
    assert f"Fault {reference} in /move\nTraceback" in (tmp_path / "log").read_text()
    for line in (
        'freecell_request_seconds_count{command="/new"} 1.0',
        'freecell_requests_total{outcome="fault"} 1.0',
        'freecell_errors_total{level="error",source="bot.chat.dispatch.serve"} 1.0',
        'freecell_queue_depth{queue="worker"}',
        "freecell_loop_lag_seconds_bucket",
    ):
        assert line in figures


def test_the_log_holds_no_token_even_in_a_traceback():
    error = OSError(f"{TOKEN} at https://example.com/api/interactions/12/s3cret/callback, /webhooks/1/s3cret")
    record = logging.LogRecord("bot", logging.ERROR, "", 0, "Fault", (), (OSError, error, None))
    text = Discreet(TOKEN).format(record)
    assert "OSError" in text and TOKEN not in text and "s3cret" not in text
