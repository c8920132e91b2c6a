import asyncio
import subprocess
import sys

import pytest
from sqlalchemy import text

from bot.errors import HostError
from bot.model.modes.casual import ChosenDealMode
from bot.store import casual
from bot.store.db import backup
from bot.store.db.backup import back_up, transfer
from bot.store.db.connection import Database
from bot.store.db.migrate import latest_format
from bot.store.db.whole_files import written_whole
from bot.store.games import Games
from tests.support.boards import after
from tests.support.dumps import contents, thaw


@pytest.fixture
async def source(tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "_BATCH", 2)
    db = thaw(f"format_{latest_format()}.sql", tmp_path / "source.db")
    yield db
    await db.close()


@pytest.fixture
async def target(database_url):
    db = Database(database_url)
    yield db
    await db.close()


async def new_game(db, clock):
    return (await casual.start(db, 2**62, ChosenDealMode(1, 4, None), after(1), clock())).game_id


async def test_a_transfer_and_a_backup_of_it_keep_every_row_and_reuse_no_id(source, target, tmp_path, clock):
    highest = await new_game(source, clock)
    await source.write(text(f"DELETE FROM games WHERE id = {highest}"))
    everything = await contents(source)
    assert await transfer(source, target) == sum(map(len, everything.values()))
    await back_up(target, tmp_path / "100% copy.db")
    copy = Database(f"sqlite:///{tmp_path / '100% copy.db'}")
    for db in (target, copy):
        assert await contents(db) == everything
        assert await new_game(db, clock) == highest + 1
    await copy.close()


async def test_an_older_format_is_transferred_too(target, tmp_path):
    await transfer(thaw("format_0001.sql", tmp_path / "old.db"), target)
    assert (await Games(target).current(1001)).game.board == after(1, "3a 32").board


async def test_a_target_that_holds_data_is_left_alone(source, target):
    await target.write(text("CREATE TABLE recipes AS SELECT 1 AS eggs"))
    with pytest.raises(HostError, match="already holds data, in its table recipes"):
        await transfer(source, target)
    with pytest.raises(HostError, match="already holds data"):
        await transfer(source, source)


async def test_a_copy_that_differs_is_not_kept(source, db):
    sabotage = "UPDATE ratings SET mu = 0"
    if db.file:
        await db.write(text(f"CREATE TRIGGER spoil AFTER INSERT ON ratings BEGIN {sabotage}; END"))
    else:
        await db.write(text(f"CREATE RULE spoil AS ON INSERT TO ratings DO ALSO {sabotage}"))
    with pytest.raises(HostError, match="ratings did not read back"):
        await transfer(source, db)
    assert not any((await contents(db)).values())


async def test_a_backup_overwrites_nothing_and_invents_nothing(source, tmp_path):
    with pytest.raises(HostError, match="already exists"):
        await back_up(source, source.file)
    with pytest.raises(HostError, match="Can't write"):
        await back_up(source, tmp_path / "no" / "folder.db")
    with pytest.raises(HostError, match="no database at"):
        await back_up(Database(f"sqlite:///{tmp_path / 'typo.db'}"), tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == [source.file]


async def test_the_draft_of_a_killed_backup_is_swept_away_and_a_live_one_is_not(source, tmp_path):
    killed = "import os, sys, pathlib, bot.store.db.whole_files as d\n"
    killed += "with d.written_whole(pathlib.Path(sys.argv[1])): os._exit(1)"
    await asyncio.to_thread(subprocess.run, [sys.executable, "-c", killed, tmp_path / "killed.db"])
    assert len(list(tmp_path.glob(".freecell-*"))) == 1
    with written_whole(tmp_path / "live.db") as live:
        await back_up(source, tmp_path / "copy.db")
        assert list(tmp_path.glob(".freecell-*")) == [live.parent]
