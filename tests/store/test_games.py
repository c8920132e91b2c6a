import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import text

from bot.errors import Outdated, Refusal
from bot.model.game import SavedGame
from bot.model.modes.casual import ChosenDealMode
from bot.model.modes.mode import Kind
from bot.model.state import Status
from bot.store import casual, installation, saving
from bot.store.db.connection import Database
from bot.store.db.migrate import migrate
from bot.store.games import Games
from engine.typed import play_text
from tests.support.boards import after

PLAYER = 2**62


async def start(db, clock, number=1, player=PLAYER):
    started = await casual.start(db, player, ChosenDealMode(number, 4, None), after(number), clock())
    return await Games(db).reload(started.game_id)


async def play(db, clock, saved, moves):
    game = play_text(saved.game, moves)
    return await saving.append(db, saved, game, saved.mode.outcome(saved, game, clock()), clock())


@pytest.fixture
async def other_process(db):
    other = Database(db.url.render_as_string(hide_password=False))
    yield other
    await other.close()


async def test_another_process_reads_what_was_saved(db, other_process, clock):
    saved = await start(db, clock)
    assert await Games(other_process).current(PLAYER) == saved
    saved = await play(db, clock, saved, "3a 32")
    assert await Games(other_process).current(PLAYER) == saved


async def test_one_of_several_writers_wins(db, other_process, clock):
    saved = await start(db, clock)
    writers = [play(through, clock, saved, f"{n}a") for n, through in enumerate([db, other_process] * 3, 1)]
    outcomes = await asyncio.gather(*writers, return_exceptions=True)
    (winner,) = [outcome for outcome in outcomes if not isinstance(outcome, Outdated)]
    assert await Games(db).current(PLAYER) == winner


async def test_games_started_together_leave_one_open(db, other_process, clock):
    starts = [start(through, clock) for through in [db, other_process] * 3]
    outcomes = await asyncio.gather(*starts, return_exceptions=True)
    assert all(isinstance(outcome, SavedGame | Outdated) for outcome in outcomes)
    assert len(await db.all(text("SELECT id FROM games"))) == 1


async def test_a_played_game_is_set_aside_and_an_unplayed_one_leaves_no_trace(db, clock):
    played = await play(db, clock, await start(db, clock), "3a")
    unplayed = await start(db, clock, 2)
    last = await start(db, clock, 3)
    assert (await Games(db).by_id(played.id)).status is Status.SET_ASIDE
    assert await Games(db).by_id(unplayed.id) is None
    assert last.id > unplayed.id
    await casual.take_up(db, await Games(db).by_id(played.id), True, clock())
    assert (await Games(db).latest(PLAYER, Kind.CASUAL, clock())).game == played.game


@pytest.mark.parametrize(
    "damage", ["log = '0 12x1'", "start = ''", "log_format = 9", "status = 'x'", "origin = 'x'"]
)
async def test_a_damaged_game_affects_that_game_only(db, other_process, clock, damage):
    broken, whole = await start(db, clock), await start(db, clock, player=2)
    await db.write(text(f"UPDATE games SET {damage} WHERE id = {broken.id}"))
    with pytest.raises(Refusal, match="damaged"):
        await Games(other_process).current(PLAYER)
    assert await Games(other_process).current(2) == whole
    assert (await start(other_process, clock)).is_open


@pytest.mark.parametrize("damage", ["started_at = 'noon'", "started_at = 9e18", "log = x'ff00'", "start = 7"])
async def test_so_does_a_value_of_the_wrong_type_which_sqlite_lets_in(tmp_path, clock, damage):
    db = Database(f"sqlite:///{tmp_path / 'games.db'}")
    await migrate(db)
    await start(db, clock)
    await db.write(text(f"UPDATE games SET version = 1, {damage}"))
    with pytest.raises(Refusal, match="damaged"):
        await Games(db).current(PLAYER)
    assert (await start(db, clock)).is_open
    await db.close()


async def test_processes_that_start_together_log_in_one_after_another(db, other_process, clock):
    gap = timedelta(seconds=5)
    turns = (installation.reserve(one, "login", clock(), gap, 9 * gap) for one in [db, other_process] * 2)
    assert sorted(await asyncio.gather(*turns)) == [clock() + place * gap for place in range(4)]
