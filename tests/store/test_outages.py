import asyncio

import pytest
from sqlalchemy import text

from bot.errors import Unavailable
from bot.store import installation
from bot.store.db.connection import Database
from bot.store.db.migrate import migrate
from bot.store.games import Games
from tests.store.test_games import PLAYER, play, start


async def test_a_held_database_turns_the_whole_queue_away_and_then_recovers(db, database_url, clock, caplog):
    impatient = Database(database_url, patience=1)
    saved = await start(impatient, clock)
    async with db.transaction() as holder:
        await holder.execute(text("UPDATE games SET moves = moves"))
        queue = [play(impatient, clock, saved, "3a") for _ in range(50)]
        outcomes = await asyncio.gather(*queue, return_exceptions=True)
        assert await Games(impatient).current(PLAYER) == saved
    assert all(isinstance(outcome, Unavailable) for outcome in outcomes)
    assert 1 <= len(caplog.records) <= 5  # only those at the front had to wait
    assert (await play(impatient, clock, saved, "3a")).game.moves == 1
    await impatient.close()


async def test_a_full_database_loses_nothing(tmp_path, clock, caplog):
    db = Database(f"sqlite:///{tmp_path / 'games.db'}")
    await migrate(db)
    saved = await play(db, clock, await start(db, clock), "3a")
    writer, shuttle = db._direct_writer, "ab ba " * 500
    await writer._on_thread(lambda: writer._connection.execute("VACUUM").close())  # migrations free pages
    await writer._on_thread(lambda: writer._connection.execute("PRAGMA max_page_count = 1").close())
    with pytest.raises(Unavailable):
        await play(db, clock, saved, shuttle)
    assert "disk is full" in caplog.text
    assert await Games(db).current(PLAYER) == saved
    await writer._on_thread(lambda: writer._connection.execute("PRAGMA max_page_count = 100000").close())
    assert (await play(db, clock, saved, shuttle)).game.moves == 1001
    await db.close()


async def test_postgres_is_found_again_after_it_hangs_up(postgres_url):
    db, other = Database(postgres_url), Database(postgres_url)
    await migrate(db)
    await installation.remember(db, "cards", "52")
    others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    await other.all(text(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}"))
    with pytest.raises(Unavailable):
        await installation.recall(db, "cards")
    assert await installation.recall(db, "cards") == "52"
    await asyncio.gather(db.close(), other.close())
