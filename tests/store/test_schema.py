import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from benchmarks.lines import WINS
from bot.errors import HostError
from bot.store import boards, games, guilds, players, races
from bot.store.db import Database
from bot.store.leaderboards import Leaderboard
from bot.store.saved import Status
from bot.store.schema import migrate
from bot.store.tables import metadata
from engine.typed import play_text
from tests.boards import after

# Dumps of real databases. Never edit one: every later version must open them as they are.
FROZEN = Path(__file__).with_name("frozen")
TUESDAY = date(2031, 3, 4)


def thaw(name, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((FROZEN / name).read_text())
    return Database(f"sqlite:///{file}")


@pytest.fixture
async def format_1(tmp_path):
    db = thaw("format_0001.sql", tmp_path / "old.db")
    await migrate(db)
    yield db
    await db.close()


async def test_the_migrations_build_todays_tables(db):
    async with db.connect() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


async def test_format_1_opens_whole(format_1, clock):
    won, set_aside, going, resigned = [await games.by_id(format_1, number) for number in (1, 2, 3, 4)]
    assert (won.status, won.game.moves, won.duration) == (Status.WON, len(WINS[1]), timedelta(minutes=4))
    assert (set_aside.status, set_aside.game.board) == (Status.SET_ASIDE, after(2, "2a").board)
    assert (resigned.status, resigned.private) == (Status.RESIGNED, True)
    assert going == await games.current(format_1, 1001)
    assert (going.game.board, going.game.redo().board) == (
        after(1, "3a 32").board,
        after(1, "3a 32 7b").board,
    )
    assert await boards.message_id(format_1, 3, 6000) == 7000
    assert await players.preferences(format_1, 1002) == players.Preferences("midnight", autoplay=False)
    assert (await games.save(format_1, going, play_text(going.game, "7b"), clock())).game.moves == 3


@pytest.mark.parametrize("content", [b"This is a letter, not a database. " * 9, None])
async def test_a_file_that_is_no_database_is_named(tmp_path, content):
    file = tmp_path / "games.db"
    file.write_bytes(content) if content else file.mkdir()
    db = Database(f"sqlite:///{file}")
    with pytest.raises(HostError, match=r"Can't open the database .*games\.db"):
        await migrate(db)
    await db.close()


async def test_wins_from_format_1_reach_the_leaderboard(tmp_path):
    db = thaw("format_0001.sql", tmp_path / "old.db")
    await db.write(text("UPDATE games SET origin = 'bot' WHERE id = 1"))
    await migrate(db)
    assert [line[:4] for line in await Leaderboard(db, "wins", TUESDAY, None).top(5)] == [(1, 1001, None, 1)]
    await db.close()


async def test_format_2_opens_whole(tmp_path, clock):
    db = thaw("format_0002.sql", tmp_path / "old.db")
    await migrate(db)
    for board, score in (("today", len(WINS[617])), ("streaks", 1), ("wins", 2), ("races", 1138)):
        assert (await Leaderboard(db, board, TUESDAY, 5000).top(1))[0][:4] == (1, 1001, "one", score)
    assert (await games.current(db, 1002)).game.board == after(617, "2a").board
    assert [racer.place for racer in (await races.by_id(db, 2)).racers] == [1, 2]
    guild = await guilds.settings(db, 5000)
    assert (guild.zone.key, guild.post_channel_id, guild.public_channels) == ("Asia/Tokyo", 6000, {6001})
    await db.close()
