"""Two real processes on one PostgreSQL."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

import pytest

from bot.store import servers
from bot.store.db.connection import Database
from tests.host.test_challenges import DEAL_617, HEADING, LINES, both_begin
from tests.support.loopback import CHANNEL, OTHER_SERVER, SERVER, THE_BOT

SERVERS = (SERVER, OTHER_SERVER)


@asynccontextmanager
async def pair(loopback, postgres_url, tmp_path, program=()):
    async with AsyncExitStack() as stack:
        settings = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
        bots = [loopback.bot(tmp_path, program, SHARD_IDS=shard, **settings) for shard in "01"]
        await asyncio.gather(*map(stack.enter_async_context, bots))
        yield
    log = (tmp_path / "log").read_text()
    assert log.count("Brought the database") == 1 and "Traceback" not in log


@pytest.fixture
async def driven_pair(loopback, postgres_url, tmp_path):
    loopback.logins["max_concurrency"] = 2  # so that neither waits for the other's login
    async with pair(loopback, postgres_url, tmp_path):
        yield


@pytest.fixture
async def real_pair(loopback, postgres_url, tmp_path):
    async with pair(loopback, postgres_url, tmp_path, THE_BOT):
        yield


async def test_they_agree_on_the_daily_post_once_and_share_games(loopback, driven_pair, postgres_url):
    await asyncio.gather(loopback.ask(7, "daily"), loopback.ask(8, "daily", server=OTHER_SERVER))
    boards = [await loopback.ask(player, "board", text=True) for player in (7, 8)]
    assert boards[0].text.split("```")[1] == boards[1].text.split("```")[1]

    db = Database(postgres_url)
    await servers.configure(db, SERVER, datetime.now(UTC), post_channel_id=CHANNEL)
    await db.close()
    await loopback.settle()
    assert "FreeCell daily" in (await asyncio.wait_for(loopback.posts.get(), 30)).text
    await loopback.settle()
    assert len(loopback.history) == 1

    lobby = await loopback.ask(7, "race")
    await loopback.tap(8, lobby, "Join")
    await loopback.settle()
    loopback.posts = asyncio.Queue()  # the scheduler has shown the join too
    await loopback.ask(8, "race", server=OTHER_SERVER, channel=CHANNEL + 1)  # which leaves the first lobby
    for _ in range(2):  # a repeat could come a turn later
        await loopback.settle()
    sent = [loopback.posts.get_nowait() for _ in range(loopback.posts.qsize())]
    edited = [one.message["id"] for one in sent]  # the new lobby is brought up to date too
    assert edited.count(lobby.message["id"]) == 1 and len(set(edited)) == len(edited)


async def test_two_hosts_can_join_each_others_lobbies_at_once(loopback, real_pair):
    for host in range(10, 20, 2):
        lobbies = [await loopback.ask(host + side, "race", server=SERVERS[side]) for side in (0, 1)]
        joins = (loopback.tap(host + 1 - side, lobbies[side], "Join") for side in (0, 1))
        assert sorted("has closed" in answer.text for answer in await asyncio.gather(*joins)) == [False, True]


async def test_two_friends_who_finish_at_once_on_two_shards_get_one_result(loopback, postgres_url, tmp_path):
    loopback.logins["max_concurrency"] = 2
    async with pair(loopback, postgres_url, tmp_path, loopback.changed(DEAL_617)):
        for played in range(1, 6):
            await both_begin(loopback)
            wins = (
                loopback.ask(one, "move", moves=line, server=SERVERS[one % 2]) for one, line in LINES.items()
            )
            await asyncio.gather(*wins)
            await loopback.settle()
            assert len(loopback.history) == played and HEADING in loopback.history[-1]["content"]
    assert "**5–0**" in loopback.history[-1]["content"] and "deadlock" not in (tmp_path / "log").read_text()
