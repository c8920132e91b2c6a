"""The real process, with what only Discord would show: its limits, its quirks, uploads and forms."""

import asyncio
import bisect
import json
import shutil
import time
from datetime import UTC, datetime, timedelta

import pytest

from bot.host.login import login_delay
from bot.store import dailies, servers
from bot.store.db.connection import Database
from tests.support.boards import after
from tests.support.loopback import read_request, refusal


async def stands_at(loopback, moves):
    return str(after(1, moves).board) in (await loopback.ask(7, "board", text=True)).text


async def next_post(loopback, holding):
    async with asyncio.timeout(60):
        while holding not in (post := await loopback.posts.get()).text:
            pass
    return post


async def with_posts_due(folder, migrated_file, count):
    """Each server's channel has the server's own number."""
    db = Database(f"sqlite:///{shutil.copy(migrated_file, folder / 'games.db')}")
    await dailies.add(db, datetime.now(UTC).date(), 617, 38)
    for number in range(1, count + 1):
        await servers.configure(db, number, datetime.now(UTC) - timedelta(minutes=1), post_channel_id=number)
    await db.close()


@pytest.mark.full
async def test_a_silent_channel_holds_up_no_other_and_the_rate_limit_is_kept(
    loopback, tmp_path, migrated_file
):
    asked = []

    async def first_is_silent(request):
        if "/channels/" in request.path:
            asked.append(time.monotonic())
            await asyncio.sleep(3600 if "/channels/1/" in request.path else 0)

    await with_posts_due(tmp_path, migrated_file, 120)
    loopback.interfere = first_is_silent
    async with loopback.bot(tmp_path):
        channels = {(await next_post(loopback, "daily")).message["channel_id"] for _ in range(119)}
    assert channels == set(map(str, range(2, 121)))
    # Unpaced, all would come within a second. The slack is for this loop's own hiccups.
    assert max(bisect.bisect(asked, moment + 1) - index for index, moment in enumerate(asked)) < 80


@pytest.mark.full
async def test_a_post_cut_off_by_a_kill_is_sent_again_with_the_same_nonce(loopback, tmp_path, migrated_file):
    nonces = asyncio.Queue()

    async def never_answers(request):
        if "/channels/" in request.path:
            body, _ = await read_request(request)
            nonces.put_nowait((body["nonce"], body["enforce_nonce"]))
            await asyncio.sleep(3600)

    await with_posts_due(tmp_path, migrated_file, 1)
    loopback.interfere, seen = never_answers, []
    for _ in range(2):
        async with loopback.bot(tmp_path):
            seen.append(await asyncio.wait_for(nonces.get(), 60))
    assert seen[0] == seen[1] and seen[0][1] and len(seen[0][0]) <= 25


@pytest.mark.full
async def test_channels_work_again_after_a_global_limit_that_outlasts_our_patience(loopback, tmp_path):
    async def limited_once(request):
        if "/channels/" in request.path:
            loopback.interfere = None
            return refusal(429, 0, retry_after=3, **{"global": True})
        return None

    impatient = loopback.changed("from bot.chat.dispatch import request; request.ANSWER_SECONDS = 1")
    async with loopback.bot(tmp_path, impatient):
        loopback.interfere = limited_once
        await loopback.say_in_dm(7, "help")
        await next_post(loopback, "Ways to play")
        await loopback.say_in_dm(8, "new")
        await next_post(loopback, "0 moves")


@pytest.mark.full
async def test_a_race_goes_on_across_a_restart_and_a_limit_on_edits(loopback, tmp_path):
    async def limited_once(request):
        if request.method == "PATCH" and "/channels/" in request.path:
            loopback.interfere = None
            return refusal(429, 0, retry_after=1)
        return None

    async with loopback.bot(tmp_path):
        lobby = await loopback.ask(7, "race")
        await loopback.tap(8, lobby, "Join")
        await loopback.tap(7, lobby, "Start")
        call = await next_post(loopback, "Go!")
        board = await loopback.tap(7, call, "Play")
    loopback.interfere = limited_once
    async with loopback.bot(tmp_path):
        assert "1 move" in (await loopback.tap(7, board, "1")).text
        await loopback.tap(7, await loopback.ask(7, "resign"), "Resign")
        assert (await next_post(loopback, "resigned")).message["id"] == lobby.message["id"]
    assert loopback.interfere is None


@pytest.mark.full
async def test_an_entry_point_command_is_kept(loopback, tmp_path):
    loopback.commands = [{"id": "9", "name": "launch", "type": 4, "handler": 2}]
    for _ in range(2):
        async with loopback.bot(tmp_path):
            assert {"launch", "move"} <= {command["name"] for command in loopback.commands}
    assert sum(request.startswith("PUT") for request in loopback.requests) == 1


async def test_where_uploads_are_refused_boards_come_as_text(loopback, tmp_path):
    refusals = []

    async def no_uploads(request):
        if request.content_type.startswith("multipart"):
            refusals.append(request.path)
            return refusal(403, 400001)
        return None

    async with loopback.bot(tmp_path):
        board = await loopback.ask(7, "new", deal=1)
        loopback.interfere = no_uploads
        assert "JD  2D  9H" in (board := await loopback.tap(7, board, "3")).text
        assert "JD  2D  9H" in (await loopback.tap(7, board, "3")).text
        assert "3a 32" in (await loopback.ask(7, "export")).text
    assert len(refusals) == 1


async def test_a_move_in_a_dm_that_cannot_be_answered_is_taken_back(loopback, tmp_path):
    refused = asyncio.Event()

    async def no_dms(request):
        if request.method == "POST" and "/channels/" in request.path:
            refused.set()
            return refusal(403, 50278)
        return None

    async with loopback.bot(tmp_path):
        await loopback.ask(7, "new", deal=1)
        loopback.interfere = no_dms
        await loopback.say_in_dm(7, "3a 32")
        await asyncio.wait_for(refused.wait(), 60)
        assert await stands_at(loopback, "")


async def test_files_and_forms_go_both_ways(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        await loopback.submit(7, await loopback.ask(7, "import"), "#1\n3a")
        await loopback.ask(7, "move", moves="32")
        exported = await loopback.ask(7, "export")
        await loopback.ask(7, "new")
        await loopback.ask(7, "import", file=exported.file)
        assert await stands_at(loopback, "3a 32")
        stored = await loopback.tap(7, await loopback.ask(7, "privacy"), "Download")
        assert [game["deal"] for game in json.loads(stored.file)["games"]] == [1, 1]


@pytest.mark.parametrize("shards", [1, 16])
def test_restarts_without_end_never_use_up_the_logins(shards):
    left, seconds = 1000, 86_400.0
    assert login_delay(left, 1000, seconds, shards) == 0
    while (seconds := seconds - login_delay(left, 1000, seconds, shards) - 1) > 0:
        left -= shards
    assert left >= shards


@pytest.mark.full
async def test_requests_that_bunch_up_on_the_way_still_keep_the_rate_limit(loopback, tmp_path, migrated_file):
    arrived, jam = [], asyncio.Event()

    async def held_up_at_first(request):
        if "/channels/" in request.path:
            asyncio.get_running_loop().call_later(0.7, jam.set)
            await jam.wait()
            arrived.append(time.monotonic())

    await with_posts_due(tmp_path, migrated_file, 100)
    loopback.interfere = held_up_at_first
    async with loopback.bot(tmp_path):
        for _ in range(100):
            await next_post(loopback, "daily")
    assert max(bisect.bisect(arrived, moment + 1) - index for index, moment in enumerate(arrived)) <= 50
