"""A server that adds the bot, on loopback."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.loopback import CHANNEL, OTHER_SERVER, SERVER


@pytest.fixture(autouse=True)
def in_no_server_yet(loopback):
    loopback.servers = []


async def further_posts(loopback):
    await loopback.settle()
    return loopback.posts.qsize()


@pytest.mark.full
async def test_a_new_server_is_greeted_once_in_its_language_also_across_a_restart(loopback, tmp_path):
    loopback.locales[SERVER] = "de"
    async with loopback.bot(tmp_path):
        await loopback.add_to(SERVER)
        greeting = await asyncio.wait_for(loopback.posts.get(), 30)
        assert greeting.message["channel_id"] == str(CHANNEL) and "</learn:2>" in greeting.text
        assert len(greeting.text.splitlines()) == 2
        assert [one["label"] for one in greeting.controls][:4] == [
            "Spielen",
            "Tagesspiel",
            "Rätsel",
            "Gemeinsam",
        ]
        assert (await loopback.tap(7, greeting, "Spielen")).file
        assert not await further_posts(loopback)
    loopback.forget_nonces()
    async with loopback.bot(tmp_path):
        await loopback.add_to(SERVER, while_away=True)
        assert not await further_posts(loopback)


@pytest.mark.full
@pytest.mark.parametrize(
    "obstacle",
    [
        {"may_write": False},
        {"system_channel": False},
        {"while_away": True, "joined_at": datetime(2024, 1, 1, tzinfo=UTC)},
    ],
    ids=["no permission", "no system channel", "not new"],
)
async def test_only_a_new_server_is_greeted_and_only_where_the_bot_may_write(loopback, tmp_path, obstacle):
    loopback.awaits_servers = "while_away" in obstacle  # so that they arrive as part of the login
    async with loopback.bot(tmp_path):
        await loopback.add_to(SERVER, **obstacle)
        an_hour_ago = datetime.now(UTC) - timedelta(hours=1)
        await loopback.add_to(OTHER_SERVER, channel=CHANNEL + 1, while_away=True, joined_at=an_hour_ago)
        assert (await asyncio.wait_for(loopback.posts.get(), 30)).message["channel_id"] == str(CHANNEL + 1)
        assert not await further_posts(loopback)
