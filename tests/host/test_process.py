"""The real process, against Discord on loopback."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.store import dailies
from bot.store.db.connection import Database
from tests.support.boards import after
from tests.support.chat import held
from tests.support.loopback import THE_BOT, TOKEN


async def test_a_kill_loses_no_answered_move_and_commands_are_registered_once(loopback, tmp_path):
    loopback.cold = True
    async with loopback.bot(tmp_path):
        await loopback.ask(7, "new", deal=1)
        await loopback.ask(7, "move", moves="3a 32")
    loopback.cold = False
    async with loopback.bot(tmp_path):
        assert str(after(1, "3a 32").board) in (await loopback.ask(7, "board", text=True)).text
    assert len([request for request in loopback.requests if request.startswith("PUT")]) == 1
    log = (tmp_path / "log").read_text()
    assert "oauth2/authorize" in log
    assert TOKEN not in log


async def test_user_installs_missing_permissions_and_commands_sent_together(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        first = await loopback.ask(7, "new", deal=1, user_install=True)
        answers = await asyncio.gather(
            *(loopback.ask(7, "cell", column=n, user_install=True) for n in range(1, 6))
        )
        assert [answer.private for answer in answers] == [False] * 4 + [True]
        assert first.deleted
        await loopback.settle()
        assert not [request for request in loopback.requests if "/channels/" in request]
        plain = await loopback.ask(8, "new", deal=1, can_attach=False)
        assert not plain.file
        assert "JD  2D  9H" in plain.text


@pytest.mark.full
async def test_a_slow_answer_is_deferred_and_keeps_its_visibility(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        await loopback.ask(7, "new", deal=1)
        with held(tmp_path):
            asked = [loopback.ask(7, "move", moves=moves) for moves in ("3a", "12", "32")]
            waiting = asyncio.gather(*asked)
            await loopback.deferred(3)
        answers = await waiting
    assert [(answer.deferred, answer.private) for answer in answers] == [
        (True, False),
        (True, True),
        (True, False),
    ]


async def test_only_commands_that_need_a_server_are_kept_to_one(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        places = {item["name"]: (item["contexts"], item["integration_types"]) for item in loopback.commands}
    assert places.pop("race") == places.pop("setup") == places.pop("event") == ([0], [0])
    assert all(place == ([0, 1, 2], [0, 1]) for place in places.values())


@pytest.mark.full
async def test_dailies_are_dealt_ahead_without_anyone_asking(loopback, tmp_path):
    tomorrow = datetime.now(UTC).date() + timedelta(days=1)
    async with loopback.bot(tmp_path, THE_BOT), asyncio.timeout(120):
        db = Database(loopback.environment(tmp_path)["DATABASE_URL"])
        while not (daily := await dailies.of_day(db, tomorrow)):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await db.close()
    assert daily.par > 15
