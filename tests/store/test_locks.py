"""Writers that meet on PostgreSQL, as those of several processes do."""

import ast
import asyncio
import random
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import select, update

import bot
from bot.errors import Outdated
from bot.model.player import Asker
from bot.model.puzzles import PuzzleKind
from bot.service.app import App
from bot.store import dailies, events, news, players, posts, privacy, servers
from bot.store.db import tables
from bot.store.db.connection import Database, retried
from bot.store.db.migrate import migrate
from bot.store.games import Games
from engine.typed import play_text
from tests.support.lines import WINS

SERVERS = (5000, 5001)


@pytest.fixture
async def shards(postgres_url, clock, worker):
    databases = [Database(postgres_url) for _ in range(3)]
    await migrate(databases[0])
    yield [App(db, clock, random.Random(seed), worker) for seed, db in enumerate(databases)]
    await asyncio.gather(*(db.close() for db in databases))


def test_every_transaction_is_retried():
    opening = [
        function
        for files in ("store/*.py", "service/**/*.py")
        for file in Path(bot.__file__).parent.glob(files)
        for function in ast.walk(ast.parse(file.read_text()))
        if isinstance(function, ast.AsyncFunctionDef)
        and any(call in ast.unparse(function.body) for call in ("transaction()", "races.editing("))
    ]
    bare = [one.name for one in opening if "retried" not in map(ast.unparse, one.decorator_list)]
    assert len(opening) > 20 and bare == ["editing"]  # whose users are


async def test_a_deadlock_is_retried_and_turns_no_other_writer_away(shards, caplog):
    db, both_hold_one = shards[0].db, asyncio.Barrier(2)
    for player in (1, 2):
        await players.prefer(db, player, "theme", "felt")
    first_tries = {1, 2}

    @retried
    async def paint(first, second):
        async with db.transaction() as connection:
            await players.hold(db, connection, first)
            if first in first_tries:
                first_tries.remove(first)
                await both_hold_one.wait()
            await connection.execute(update(tables.players).filter_by(id=second).values(theme="midnight"))

    async def queue_behind():
        await asyncio.sleep(0.3)
        await asyncio.gather(*(players.prefer(db, 1, "hidden", True) for _ in range(10)))

    await asyncio.gather(paint(1, 2), paint(2, 1), queue_behind())
    assert [row.theme for row in await db.all(select(tables.players))] == ["midnight"] * 2
    assert "deadlock" in caplog.text


async def test_deletions_strikes_news_and_wins_meet_no_deadlock(shards, clock, caplog):
    (one, two, three), day = shards, clock().date()
    db, later = one.db, clock() + timedelta(minutes=5)
    await dailies.add(db, day, 617, 38)
    for guild_id in SERVERS:
        await servers.configure(db, guild_id, clock(), post_channel_id=guild_id)
        await posts.note(db, guild_id, day, guild_id, 1, clock(), is_text=False)
        await events.add(db, guild_id, guild_id, [(617, 38)], later)

    async def entrant(player_id):
        for guild_id in SERVERS:
            saved = await one.dailies.play(asker := Asker(player_id, "player", guild_id, clock()), day)
        return asker._replace(now=later), saved.saved

    async def strike(app, player_ids):
        with suppress(servers.NotAMember):  # the deletion came first
            await app.servers.configure(SERVERS[0], clock(), strikes=dict.fromkeys(player_ids, True))

    for first in range(100, 160, 3):
        _, *winners = [await entrant(player_id) for player_id in range(first, first + 3)]
        await asyncio.gather(
            privacy.erase(two.db, first, clock()),
            strike(three, [first, first + 1]),
            strike(one, [first + 1, first]),
            news.spread(db, clock()),
            *(
                two.playing.play(asker, saved, play_text(saved.game, " ".join(WINS[617])))
                for asker, saved in winners
            ),
        )
    assert len(await db.all(select(tables.entries).where(tables.entries.c.moves > 0))) == 40
    assert "deadlock" not in caplog.text


@pytest.mark.parametrize(
    "begin",
    [
        lambda app, asker: app.puzzles.of_kind(asker),
        lambda app, asker: app.puzzles.of_kind(asker, PuzzleKind.CLIMB),
        lambda app, asker: app.puzzles.daily(asker),
        lambda app, asker: app.exercises.learn(asker),
    ],
    ids=["puzzle", "climb", "daily puzzle", "lesson"],
)
async def test_an_exercise_begun_on_several_shards_at_once_is_open_once(shards, clock, begin):
    for player_id in range(1, 6):
        asker = Asker(player_id, "player", None, clock())
        starts = (begin(app, asker) for app in shards)
        failures = [
            one for one in await asyncio.gather(*starts, return_exceptions=True) if isinstance(one, Exception)
        ]
        assert all(isinstance(one, Outdated) for one in failures)
        assert len(await Games(shards[0].db).in_progress(player_id, clock())) == 1
