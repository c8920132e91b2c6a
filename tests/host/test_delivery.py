"""The real process, when Discord limits, postpones or loses what the bot sends."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.store import dailies, servers
from bot.store.db.connection import Database
from tests.host.test_discord import next_post
from tests.support.chat import held
from tests.support.loopback import CHANNEL, MANAGER, SERVER, refusal
from tests.support.samples import first_then_full

pytestmark = pytest.mark.full

ROLE = 77
KNOWN_DEAL = """
from bot.service.play.dealer import Dealer
async def deal_617(*_): return 617, 38
Dealer.race = Dealer.event = deal_617
"""


def stored(folder, statement):
    with closing(sqlite3.connect(folder / "games.db", isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.fixture(autouse=True)
async def todays_daily(loopback, tmp_path, migrated_file):
    loopback.preamble += KNOWN_DEAL
    db = Database(f"sqlite:///{shutil.copy(migrated_file, tmp_path / 'games.db')}")
    await dailies.add(db, datetime.now(UTC).date(), 617, 38)
    yield db
    await db.close()


@pytest.fixture
async def post_due(todays_daily):
    await servers.configure(
        todays_daily, SERVER, datetime.now(UTC), post_channel_id=CHANNEL, post_role_id=ROLE
    )


@pytest.mark.parametrize("under", first_then_full("/help", "the daily post"))
async def test_a_crowd_that_taps_play_needs_no_follow_up(loopback, tmp_path, post_due, under):
    async def no_follow_ups(request):
        if request.method == "POST" and "/webhooks/" in request.path:
            return refusal(429, 0, retry_after=55)
        return None

    loopback.interfere = no_follow_ups
    async with loopback.bot(tmp_path):
        post = await (loopback.ask(7, "help") if under == "/help" else next_post(loopback, "daily"))
        with held(tmp_path):
            taps = asyncio.gather(*(loopback.tap(player, post, "Play") for player in range(100, 140)))
            await loopback.deferred(40)
        boards = await asyncio.wait_for(taps, 30)
    assert all(board.deferred and board.private == (under != "/help") and board.file for board in boards)
    assert post.message["id"] not in {board.message["id"] for board in boards}


async def test_a_clock_waits_for_a_board_that_never_came_and_for_no_other(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        await loopback.ask(8, "daily")
        loopback.failures.append((404, 10062))
        await loopback.ask(7, "daily")
        assert "its clock is waiting" in (await loopback.ask(7, "cell", column=1)).text
    for hours in (1, 2):
        loopback.ahead = timedelta(hours=hours)
        async with loopback.bot(tmp_path):
            for player in (7, 8):
                assert (await loopback.ask(player, "board")).file
                await loopback.ask(player, "help")
    (undelivered,), (seen,) = stored(tmp_path, "SELECT started_at FROM games ORDER BY player_id")
    assert round((undelivered - seen) / 3_600_000) == 1


@pytest.mark.parametrize("seconds", [25, 1163])
async def test_an_edit_that_must_wait_holds_up_no_message(loopback, tmp_path, post_due, seconds):
    refused = []

    async def published(request):
        if request.method == "PATCH" and request.path.endswith(post.message["id"]):
            refused.append(request.path)
            return refusal(429, 20028, retry_after=seconds)
        return None

    async with loopback.bot(tmp_path):
        post = await next_post(loopback, "daily")
        loopback.interfere = published
        await loopback.tap(7, post, "Play")
        await loopback.settle()
        assert refused
        await loopback.settle()  # a chance to try again too soon
        lobby = await loopback.ask(7, "race")
        await loopback.tap(8, lobby, "Join")
        await loopback.tap(7, lobby, "Start")
        await loopback.tick(seconds=3)
        await asyncio.wait_for(next_post(loopback, "Go!"), 20)
    assert len(refused) == 1
    loopback.interfere, loopback.ahead = None, timedelta(minutes=24)
    async with loopback.bot(tmp_path):
        edited = await next_post(loopback, "1 played")
    assert edited.pings["roles"] == post.pings["roles"] == [ROLE]


async def test_a_long_global_limit_on_an_edit_holds_back_every_channel(loopback, tmp_path, post_due):
    asked = []

    async def limited(request):
        if "/channels/" in request.path:
            asked.append(request.path)
            return refusal(429, 0, retry_after=300, **{"global": True})
        return None

    async with loopback.bot(tmp_path):
        post = await next_post(loopback, "daily")
        loopback.interfere = limited
        await loopback.tap(7, post, "Play")
        await loopback.tick()
        await loopback.until_inside("not bot.http._global_over.is_set()")
        await loopback.ask(7, "help")
        await loopback.say_in_dm(8, "help")
        await loopback.until_inside("bot.http._global_over._waiters")  # the DM's answer is at the gate
    assert len(asked) == 1


async def open_event(loopback):
    notice = await loopback.ask(MANAGER, "event")
    return notice, "Play", "events"


async def open_lobby(loopback):
    return await loopback.ask(MANAGER, "race"), "Join", "races"


@pytest.mark.parametrize("opening", [open_event, open_lobby])
async def test_a_deleted_notice_is_edited_no_more(loopback, tmp_path, opening):
    async def deleted(request):
        return refusal(404, 10008) if request.method == "PATCH" and "/channels/" in request.path else None

    async with loopback.bot(tmp_path):
        notice, label, table = await opening(loopback)
        await until(lambda: stored(tmp_path, f"SELECT 1 FROM {table} WHERE message_id"))
        loopback.interfere = deleted
        await loopback.tap(7, notice, label)
        await loopback.settle()
        await until(lambda: stored(tmp_path, f"SELECT 1 FROM {table} WHERE message_id IS NULL"))


@pytest.mark.parametrize("opening", [open_event, open_lobby])
async def test_a_notice_whose_id_a_kill_lost_is_live_again_after_a_tap(loopback, tmp_path, opening):
    killed = """
import os
from bot.service.compete import races
from bot.store import events
events.note_message = races.Races.note_message = lambda *_: os._exit(9)
"""
    async with loopback.bot(tmp_path, loopback.changed(killed)) as process:
        notice, label, _ = await opening(loopback)
        await asyncio.to_thread(process.wait, 30)
    async with loopback.bot(tmp_path):
        await loopback.tap(7, notice, label)
        await loopback.settle()
        assert (await next_post(loopback, "FreeCell")).message["id"] == notice.message["id"]


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_post_in_doubt_is_there_once_after_its_nonce_has_lapsed(
    loopback, tmp_path, post_due, arrived
):
    asked = asyncio.Event()

    async def answer_is_lost(request):
        if "/channels/" in request.path:
            if arrived:
                await loopback.other(request)
            asked.set()
            await asyncio.sleep(3600)

    loopback.interfere = answer_is_lost
    async with loopback.bot(tmp_path):
        await asyncio.wait_for(asked.wait(), 30)
    for message in loopback.history:
        message["content"] += "\nIt has changed since."
    loopback.forget_nonces()
    loopback.interfere, loopback.ahead = None, timedelta(minutes=12)
    async with loopback.bot(tmp_path):
        await until(lambda: stored(tmp_path, "SELECT 1 FROM posts"))
    today = datetime.now(UTC).date()
    (post,) = [message for message in loopback.history if f"fc:day:{today}" in str(message)]
    assert stored(tmp_path, f"SELECT message_id FROM posts WHERE day = '{today}'") == [(int(post["id"]),)]


async def test_a_forged_id_is_no_fault(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        notice, _, _ = await open_event(loopback)
        notice.controls[0]["custom_id"] = "fc:event:x"
        assert "don't know that button" in (await loopback.tap(7, notice, "Play")).text
    assert "Traceback" not in (tmp_path / "log").read_text()


async def test_a_races_messages_go_without_a_name_that_automod_refuses(loopback, tmp_path):
    loopback.names, loopback.refused_word = {8: "Rudeword"}, "Rudeword"
    async with loopback.bot(tmp_path):
        lobby = await loopback.ask(7, "race")
        assert "👤 **Someone**" in (await loopback.tap(8, lobby, "Join")).text
        await loopback.tap(7, lobby, "Start")
        await loopback.tick(seconds=3)
        call = await next_post(loopback, "Go!")
        for player in (7, 8):
            await loopback.tap(player, call, "Play")
            await loopback.ask(player, "cell", column=1)
            await loopback.tap(player, await loopback.ask(player, "resign"), "Resign")
        await loopback.tick()
        result = await next_post(loopback, "Nobody finished")
    assert result.text.count("**Someone**") == 2
    assert [option["label"] for option in result.controls[-2]["options"]] == ["1st", "1st"]


async def test_only_a_server_that_a_login_no_longer_lists_has_removed_the_bot(loopback, tmp_path, post_due):
    def removed():
        return {row[0] for row in stored(tmp_path, "SELECT id FROM guilds WHERE removed_at IS NOT NULL")}

    only_commands, left_while_away, kept_the_commands, left_unheard = (n << 22 for n in range(9, 13))
    loopback.servers = [SERVER, left_while_away, kept_the_commands, left_unheard]  # and all stay unavailable
    async with loopback.bot(tmp_path):
        for server in (only_commands, kept_the_commands):
            await loopback.ask(MANAGER, "setup", server=server, timezone="Asia/Tokyo")
        await next_post(loopback, "daily")
    loopback.servers = [SERVER, left_unheard]
    no_gap = (
        "import asyncio, discord\ndiscord.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)"
    )
    async with loopback.bot(tmp_path, loopback.changed(no_gap)):
        await until(removed)
        assert removed() == {left_while_away, kept_the_commands}
        loopback.servers = [SERVER]
        await loopback.shards[0].send_json({"op": 9, "d": False})  # the session is lost, so it logs in anew
        await until(lambda: left_unheard in removed())
        assert "not a member" in (await loopback.ask(7, "race", server=left_unheard)).text
    loopback.ahead = timedelta(hours=1)
    async with loopback.bot(tmp_path):
        await loopback.ask(7, "help", server=kept_the_commands)
        await until(lambda: kept_the_commands not in removed())
    loopback.ahead = timedelta(days=8)
    async with loopback.bot(tmp_path):
        await until(lambda: not removed())
    assert stored(tmp_path, "SELECT id, timezone FROM guilds ORDER BY id") == [
        (SERVER, "UTC"),
        (only_commands, "Asia/Tokyo"),
        (kept_the_commands, "Asia/Tokyo"),
    ]


def channel_requests(loopback, refused_upload=None):
    """The method of each, whether it uploads, and its body if it does not."""
    asked = []

    async def note(request):
        if "/channels/" not in request.path:
            return None
        uploads = request.content_type.startswith("multipart")
        asked.append((request.method, uploads, {} if uploads else await request.json()))
        return refusal(403, refused_upload) if uploads and refused_upload else None

    loopback.interfere = note
    return asked


async def test_an_edit_of_the_post_neither_uploads_its_picture_nor_drops_it(loopback, tmp_path, post_due):
    asked = channel_requests(loopback)
    async with loopback.bot(tmp_path):
        post = await next_post(loopback, "daily")
        await loopback.tap(7, post, "Play")
        await loopback.settle()
        await next_post(loopback, "1 played")
    assert post.file.startswith(b"\x89PNG") and [one[:2] for one in asked] == [
        ("POST", True),
        ("PATCH", False),
    ]
    assert "attachments" not in asked[1][2] and len(asked[1][2]["components"]) == 2


@pytest.mark.parametrize(("code", "boards_as_text"), [(50013, False), (400001, True)])
async def test_a_post_whose_picture_is_refused_comes_once_as_text(
    loopback, tmp_path, post_due, code, boards_as_text
):
    asked = channel_requests(loopback, code)
    async with loopback.bot(tmp_path):
        post = await next_post(loopback, "daily")
        board = await loopback.tap(7, post, "Play")
        await loopback.tick(minutes=5)
        await loopback.settle()
    assert [one[:2] for one in asked] == [("POST", True), ("POST", False), ("PATCH", False)]
    assert len(loopback.history) == 1 and post.pings["roles"] == [ROLE]
    assert bool(board.file) != boards_as_text
