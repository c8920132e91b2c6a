"""What one player or server can take, and what must not grow with them."""

import asyncio
import gzip
import json
import random
import time
import tracemalloc

import pytest
from sqlalchemy import insert, select

from bot.errors import Refusal
from bot.model.days import DAY, closing
from bot.model.modes.casual import ImportMode
from bot.model.player import Asker
from bot.service.capacity import allowance, jobs
from bot.service.capacity.worker import Urgency, Worker
from bot.service.coach import helping
from bot.service.play import fair_play
from bot.service.play.dealer import Dealer
from bot.store import dailies, events, helped, secret_deals, servers
from bot.store.db.tables import entries, games, telltales
from bot.store.games import Games
from bot.store.reports import leaderboards
from engine import likeness
from engine.board import Board
from engine.deals import Deal, deal
from engine.game import Game
from engine.solver.answers import Solution, Verdict
from engine.typed import play_text
from render.replay import replay_gif
from tests.support.boards import after, disguised
from tests.support.lines import WINS

SERVER = 5000


@pytest.fixture
def asker(clock):
    return Asker(1, "one", SERVER, clock())


async def set_aside(app, asker, numbers, **columns):
    saved = (await app.playing.deal(asker, Deal(1, 4))).saved
    row = (await app.db.first(select(games).filter_by(id=saved.id)))._asdict()
    del row["id"]
    row |= {"status": "set aside", "played": True, **columns}
    await app.db.write(insert(games), [row | {"deal": n, "start": str(deal(n))} for n in numbers])


async def test_a_burst_of_events_deals_one_and_a_series_meets_the_limit(app, asker, monkeypatch):
    drawn = []

    async def draw(*_):
        await asyncio.sleep(0)
        drawn.append(617)
        return 617, 38

    monkeypatch.setattr(Dealer, "event", draw)
    burst = (app.events.open(asker._replace(id=manager), SERVER, 1, 16, 1) for manager in range(1, 41))
    event, *others = await asyncio.gather(*burst, return_exceptions=True)
    assert len(drawn) == 16 and all("has an event already" in str(other) for other in others)
    await app.events.end(SERVER, event.id)
    await app.events.end(SERVER, (await app.events.open(asker, SERVER, 1, 16, 1)).id)
    with pytest.raises(Refusal, match="limit on hints, reviews and other slow work"):
        await app.events.open(asker, SERVER, 1, 16, 1)


@pytest.fixture
def jobs_run(app, monkeypatch):
    """The names of the worker's jobs, in their order. Each takes a while, and finds nothing."""
    names = []

    def hand_over(job, _arguments, _options):
        names.append(job.__name__)
        time.sleep(0.1)
        return Solution(Verdict.UNKNOWN) if job is jobs.best_line else None

    monkeypatch.setattr(app, "worker", worker := Worker())
    monkeypatch.setattr(worker, "_hand_over", hand_over)
    for service in (app.pars, app.coaching):
        monkeypatch.setattr(service, "_worker", worker)
    yield names
    worker.close()


async def test_one_players_wins_take_one_place_in_the_workers_queue(app, asker, jobs_run):
    wins = []
    for number, line in WINS.items():
        saved = (await app.playing.deal(asker, Deal(number, 4))).saved
        wins.append(await app.playing.play(asker, saved, play_text(saved.game, " ".join(line))))
    async with asyncio.TaskGroup() as waiting:
        waiting.create_task(app.worker.run(Urgency.SLOW, 3, time.sleep))
        for win in wins:
            waiting.create_task(app.pars.of(win))
        async with asyncio.timeout(10):
            while jobs_run.count("best_line") < 1:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        await app.worker.run(Urgency.SLOW, 2, replay_gif)
    assert (
        jobs_run == ["sleep", "best_line", "replay_gif", *["best_line"] * (len(wins) - 1)] and len(wins) > 1
    )


async def test_of_many_deals_in_a_row_only_the_one_still_in_play_is_looked_into(app, asker, jobs_run):
    dealt = [(await app.playing.deal(asker, Deal(32342, 1))).saved for _ in range(12)]
    await asyncio.gather(*map(app.coaching.proves_lost, dealt))
    assert jobs_run == ["is_lost"]


async def test_a_day_holds_only_so_many_games_and_moves(app, asker, clock):
    saved = (await app.playing.deal(asker, Deal(1, 4))).saved
    app.allowance.store(asker.id, 100_000 - allowance.NEW_GAME - 1)
    saved = await app.playing.play(asker, saved, play_text(saved.game, "3a"))
    for more in (
        app.playing.play(asker, saved, saved.game.undo()),
        app.playing.deal_at_random(asker, 4, None, None),
        app.puzzles.of_kind(asker),
        app.races.open(asker, 1, 10, 4),
    ):
        with pytest.raises(Refusal, match="limit on games and moves in a day"):
            await more
    assert (await app.playing.current(asker)).game.moves == 1
    assert not (await app.playing.resign(asker, saved)).is_open
    await app.playing.deal_at_random(asker._replace(id=2), 4, None, None)
    clock.advance(minutes=1)
    await app.playing.deal_at_random(asker, 4, None, None)


async def test_a_flood_of_requests_is_refused_and_moves_go_on(app, one):
    await one.slash("new", deal=1)
    app.allowance.ask(one.id, 719)
    assert "No finished games" in (await one.slash("stats")).content
    for refusal in (await one.slash("leaderboard"), await one.move("3a ab " * 50)):
        assert "limit on requests in a row" in refusal.content
    assert "1 move" in (await one.move("3a")).content


async def test_a_large_download_is_whole_and_never_all_in_memory(app, asker):
    await set_aside(app, asker, range(2, 602), log="1000 3ax1\n" * 5000)  # 30 MB
    tracemalloc.start()
    try:
        file = await app.downloads.file_for(asker, 2**20)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert file.name.endswith(".json.gz") and peak < 15 * 2**20
    assert [game["deal"] for game in json.loads(gzip.decompress(file.data))["games"]] == list(range(1, 602))
    with pytest.raises(Refusal, match="more than I can send"):
        await app.downloads.file_for(asker, 20_000)


async def test_downloads_have_a_rate(app, asker):
    for _ in range(9):
        assert json.loads((await app.downloads.file_for(asker, 2**20)).data)["games"] == []
    with pytest.raises(Refusal, match="limit on hints"):
        await app.downloads.file_for(asker, 2**20)


async def test_a_hint_finds_an_old_original_without_looking_at_every_game(app, db, asker, monkeypatch):
    await set_aside(app, asker, range(600, 1000))
    copy = Game.begin(disguised(after(617, " ".join(WINS[617][:8])).board))
    saved, compared = (await app.playing.start(asker, ImportMode(None, 4), copy)).saved, []
    monkeypatch.setattr(helping, "resembles", lambda *both: compared.append(1) or likeness.resembles(*both))
    await app.coaching.hint(asker, saved)
    marked = [number for number in range(600, 1000) if await helped.find(db, asker.id, deal(number))]
    assert marked == [617] and (await Games(db).by_id(saved.id)).help
    assert len(compared) < 35


async def test_many_games_of_the_hinted_deal_are_marked_without_being_replayed(app, db, asker, monkeypatch):
    await set_aside(app, asker, [617] * 1200)
    saved, loaded, by_id = (await app.playing.deal(asker, Deal(617, 4))).saved, [], Games.by_id
    monkeypatch.setattr(Games, "by_id", lambda *given: loaded.append(given[1]) or by_id(*given))
    await app.coaching.hint(asker, saved)
    assert not loaded and (await Games(db).by_id(saved.id - 1200)).help
    assert (await app.playing.resume(asker, saved.id - 1)).saved.help


async def test_an_event_that_the_solver_is_too_busy_for_costs_nothing(app, asker, monkeypatch):
    async def busy(*_):
        raise Refusal("busy")

    monkeypatch.setattr(Dealer, "event", busy)
    for _ in range(4):
        with pytest.raises(Refusal, match="busy"):
            await app.events.open(asker, SERVER, 1, 16, 1)


async def test_nobody_enters_the_event_of_a_server_that_they_are_not_in(app, db, asker):
    event = await events.add(db, SERVER, 1, [(617, 38)], asker.now + DAY)
    with pytest.raises(Refusal, match="another server"):
        await app.events.enter(asker._replace(guild_id=None), event.id)
    entered = await app.events.enter(asker, event.id)
    assert (await app.events.enter(asker._replace(guild_id=None), event.id)).id == entered.id


async def test_the_index_finds_a_deal_that_is_played_on_disguised_or_altered(app, db, clock):
    chance, closes_at = random.Random(1), clock() + DAY
    numbers = [*WINS, *(chance.randrange(10**6, 10**9) for _ in range(300))]
    await events.add(db, SERVER, 1, [(number, 38) for number in numbers], closes_at)
    await app.chores.index_secret_deals()
    found = 0
    for number, line in WINS.items():
        for board in map(disguised, after(number, " ".join(line)).positions()):
            secret = await fair_play.is_secret(db, board, None, clock())
            assert secret == likeness.resembles_any(board, numbers)
            assert len(await secret_deals.candidates(db, board, clock())) <= 2
            found += secret
    assert found > 30
    for depth in range(6):  # with the cards of one row moved on by a column
        rows = [list(column) for column in deal(617).columns]
        for column, card in zip(rows, [column[depth] for column in (*rows[1:], rows[0])], strict=True):
            column[depth] = card
        assert await fair_play.is_secret(db, Board((*map(tuple, rows), *[()] * 4)), None, clock())
    assert [await fair_play.is_secret(db, deal(n), Deal(n, 4), clock()) for n in (617, 8)] == [True, False]
    clock.now = closes_at
    assert not await fair_play.is_secret(db, deal(617), Deal(617, 4), clock())
    await app.chores.index_secret_deals()
    assert not await db.all(select(telltales))


async def test_a_servers_streak_is_counted_once_and_then_only_its_last_days(
    app, db, asker, clock, monkeypatch
):
    today = clock().date()
    await servers.configure(db, SERVER, clock())
    await app.servers.enrol(asker)

    async def win(day):
        daily = await dailies.add(db, day, 617, 38)
        await db.write(insert(entries).values(contest_id=daily.id, player_id=asker.id, moves=40, points=90))

    for back in (*range(1, 101), 102):
        await win(today - back * DAY)
    assert await app.posts.server_streak(SERVER, today, clock()) == 100

    looked_at, days_finished = [], leaderboards.days_finished
    monkeypatch.setattr(
        leaderboards, "days_finished", lambda *asked: looked_at.append(asked[2]) or days_finished(*asked)
    )
    for ahead in range(12):
        await win(day := today + ahead * DAY)
        assert await app.posts.server_streak(SERVER, day, closing(day) - DAY) == 101 + ahead
        assert await app.posts.server_streak(SERVER, day - DAY, closing(day) - DAY) == 100 + ahead
    assert min(looked_at) >= today - 9 * DAY
    for ahead in (13, 30):
        assert await app.posts.server_streak(SERVER, day := today + ahead * DAY, closing(day) - DAY) == 0
