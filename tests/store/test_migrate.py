import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from bot.errors import HostError, Refusal
from bot.model.feat import Feat
from bot.model.help import Help
from bot.model.level import ChannelRecord
from bot.model.modes.casual import ChosenDealMode, FromReviewMode, ImportMode
from bot.model.modes.daily import DailyMode
from bot.model.modes.mode import Kind
from bot.model.modes.puzzles import DailyPuzzleMode, OnlookerPuzzleMode
from bot.model.notice import Topic
from bot.model.player import Asker
from bot.model.puzzles import Escape, PuzzleKind, WinIn
from bot.model.server import Shards
from bot.model.shared import Owed, Place
from bot.model.state import Status
from bot.service.app import App
from bot.store import (
    best_lines,
    blocks,
    board_messages,
    challenges,
    company,
    dailies,
    entries,
    helped,
    membership,
    outages,
    outbox,
    players,
    privacy,
    races,
    reminders,
    secret_deals,
    servers,
)
from bot.store.db import files
from bot.store.db import migrate as migration
from bot.store.db.connection import Database
from bot.store.db.migrate import latest_format, migrate
from bot.store.db.tables import metadata
from bot.store.games import Games
from bot.store.reports import stats
from bot.store.reports.leaderboards import Leaderboard
from bot.store.shared_games import SharedGames
from engine.board import Move
from engine.deals import Deal
from engine.squares import CLEAN
from tests.store.test_games import play
from tests.support.boards import after
from tests.support.dumps import FROZEN, dump, thaw
from tests.support.lines import WINS

TUESDAY, NOON = date(2031, 3, 4), datetime(2031, 3, 4, 12, tzinfo=UTC)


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
    won, set_aside, going, resigned = [await Games(format_1).by_id(number) for number in (1, 2, 3, 4)]
    assert (won.status, won.game.moves, won.duration) == (Status.WON, len(WINS[1]), timedelta(minutes=4))
    assert (set_aside.status, set_aside.game.board) == (Status.SET_ASIDE, after(2, "2a").board)
    assert (resigned.status, resigned.private) == (Status.RESIGNED, True)
    assert going == await Games(format_1).current(1001)
    assert (going.game.board, going.game.redo().board) == (
        after(1, "3a 32").board,
        after(1, "3a 32 7b").board,
    )
    assert await board_messages.message_id(format_1, 3, 6000) == 7000
    assert await players.preferences(format_1, 1002) == players.Preferences(
        "midnight", autoplay=False, one_tap=False, owed_one_tap_tip=True
    )
    assert (await play(format_1, clock, going, "7b")).game.moves == 3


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
    assert [line[:4] for line in await Leaderboard.running(db, "wins", NOON, None).top(5)] == [
        (1, 1001, None, 1)
    ]
    await db.close()


@pytest.mark.parametrize("name", [file.name for file in sorted(FROZEN.iterdir())[1:]])
async def test_later_formats_open_whole(tmp_path, name):
    db = thaw(name, tmp_path / "old.db")
    await migrate(db)
    for board, score in (("today", len(WINS[617])), ("streaks", 1), ("wins", 2), ("races", 1138)):
        found = (
            Leaderboard.of_day(db, board, TUESDAY, 5000)
            if board == "today"
            else Leaderboard.running(db, board, NOON, 5000)
        )
        assert (await found.top(1))[0][:4] == (1, 1001, "one", score)
    assert (await Games(db).current(1002)).game.board == after(617, "2a").board
    assert [(racer.place, racer.rating_change) for racer in (await races.by_id(db, 2)).racers] == [
        (1, 138),
        (2, -73),
    ]
    guild = await servers.settings(db, 5000)
    assert (guild.zone.key, guild.post_channel_id, guild.public_channels) == ("Asia/Tokyo", 6000, {6001})
    await db.close()


async def test_format_4_tells_apart_what_format_3_did_not(tmp_path):
    db = thaw("format_0003.sql", tmp_path / "old.db")
    await db.write(text("UPDATE players SET text_boards = id = 1002"))
    await db.write(text("UPDATE games SET origin = 'import', status = 'set aside', version = 0"))
    await db.write(text("UPDATE games SET kind = 'casual', cards_home = 0"))
    await db.write(text("UPDATE games SET log = '0 hint 0' WHERE id = 1"))
    await migrate(db)
    assert [(await players.preferences(db, one)).board_style for one in (1001, 1002)] == ["picture", "grid"]
    # The second is its player's current game, so they have seen it.
    assert [(await Games(db).by_id(one)).status for one in (1, 2)] == [Status.OFFERED, Status.SET_ASIDE]
    assert await db.all(text("SELECT id FROM games WHERE NOT played AND log != ''")) == [(1,)]
    await db.close()


async def test_format_9_tells_apart_what_format_8_did_not(tmp_path):
    db = thaw("format_0008.sql", tmp_path / "old.db")
    await db.write(
        text("UPDATE games SET kind = 'casual', origin = 'import', challenge_id = NULL WHERE id != 2")
    )
    await db.write(text("UPDATE games SET status = 'resigned' WHERE id = 1"))  # with all 52 cards home
    await db.write(text("UPDATE games SET log = '0 2ax1\n0 hint 0\n' WHERE id = 3"))
    await migrate(db)
    won, from_a_review = [await Games(db).by_id(one) for one in (1, 3)]
    assert (won.mode, won.status) == (ImportMode(617, 4), Status.WON)
    assert (from_a_review.mode, from_a_review.status) == (FromReviewMode(617, 4), Status.OPEN)
    racers = (await races.by_id(db, 2)).racers
    assert [racer.progress for racer in racers] == [100, None]
    assert await db.all(text("SELECT points FROM entries WHERE points IS NOT NULL")) == [(98,)]
    await db.close()


async def test_format_9_gives_no_place_to_one_who_first_moved_after_a_rated_race(tmp_path):
    db = thaw("format_0008.sql", tmp_path / "old.db")
    await db.write(text("UPDATE games SET kind = 'race', challenge_id = 2 WHERE id = 3"))
    await db.write(text("DELETE FROM entries WHERE game_id = 3"))
    await db.write(text("UPDATE entries SET game_id = 3, points = NULL WHERE game_id IS NULL"))
    await migrate(db)
    assert [racer.moved for racer in (await races.by_id(db, 2)).racers] == [True, False]
    await db.close()


async def test_format_9_keeps_each_games_mode(tmp_path):
    db = thaw("format_0009.sql", tmp_path / "old.db")
    await migrate(db)
    titles = [(await Games(db).by_id(one)).mode.title for one in range(5, 9)]
    assert titles == ["Deal 9, from a review", "Win in 3", "Lesson 2 of 6", "Imported deal 1"]
    await db.close()


async def test_format_10_measures_a_race_under_way_by_its_cards_home(tmp_path):
    db = thaw("format_0009.sql", tmp_path / "old.db")
    await db.write(text("UPDATE entries SET place = NULL WHERE challenge_id = 2"))
    await db.write(text("UPDATE games SET cards_home = 13 WHERE kind = 'race'"))
    await migrate(db)
    assert (await races.by_id(db, 2)).racer(1001).progress == 25
    await db.close()


async def test_format_10_keeps_a_shared_game_and_the_new_modes(tmp_path):
    db = thaw("format_0010.sql", tmp_path / "old.db")
    await migrate(db)
    shared = await SharedGames(db).of_channel(6001)
    assert (shared.game.board, shared.lives, shared.record) == (after(617, "2a").board, 1, (2, 2, 5))
    assert (shared.latest_by.name, str(shared.hint)) == ("one", "27x1")
    assert shared.is_dead_end(after(617, "2a 3b").board) and (await players.profile(db, 1001)).seat == 6001
    assert [(await Games(db).by_id(one)).mode for one in (9, 10, 11)] == [
        ChosenDealMode(617, 4, to_beat=40),
        OnlookerPuzzleMode(WinIn(4, 17)),
        DailyPuzzleMode.of(TUESDAY),
    ]
    await db.close()


async def test_format_11_turns_highlights_on_and_greets_no_server_that_is_set_up(tmp_path):
    db = thaw("format_0010.sql", tmp_path / "old.db")
    await migrate(db)
    assert (await players.preferences(db, 1001)).highlights
    assert await db.value(text("SELECT greeted FROM guilds WHERE id = 5000"))
    await db.close()


async def test_format_11_keeps_highlights_off_and_a_greeting_that_waits(tmp_path, clock):
    db = thaw("format_0011.sql", tmp_path / "old.db")
    await migrate(db)
    assert not (await players.preferences(db, 1001)).highlights
    due = await outbox.due(db, Shards(), (), clock(), 10)
    assert [(one.topic, one.channel_id) for one in due if one.guild_id == 5001] == [(Topic.GREETING, 6002)]
    await db.close()


async def test_format_12_guards_an_open_deal_before_and_after_it_is_indexed(tmp_path, clock):
    db = thaw("format_0011.sql", tmp_path / "old.db")
    await migrate(db)
    for has_work in (True, False):
        assert 617 in await secret_deals.candidates(db, after(617, "2a").board, clock())
        assert await secret_deals.renew_index(db, clock()) == has_work
    await db.close()


async def test_format_12_keeps_a_waiting_clock_a_doubt_a_streak_and_the_index(tmp_path, clock):
    db = thaw("format_0012.sql", tmp_path / "old.db")
    await migrate(db)
    assert (await Games(db).current(1004)).is_unseen
    assert (await outbox.due(db, Shards(), (), clock(), 1))[0].in_doubt_since == NOON
    assert await servers.settled_streak(db, 5000) == (date(2031, 2, 24), 12)
    assert await secret_deals.candidates(db, after(617, "2a").board, clock()) == [617]
    await db.close()


async def test_format_13_turns_a_request_for_a_reminder_into_a_promise(tmp_path):
    db = thaw("format_0012.sql", tmp_path / "old.db")
    await db.write(text("UPDATE members SET remind_since = '2031-03-04' WHERE player_id = 1002"))
    await migrate(db)
    due = (await servers.settings(db, 5000)).notice(Topic.REMINDER, TUESDAY)
    await reminders.call_up(db, due, for_streaks=False, now=NOON)
    assert await reminders.to_ping(db, due.ping(1)) == [1002]
    await db.close()


async def test_format_13_keeps_a_reminder_under_way_and_a_reviews_advice(tmp_path, clock):
    db = thaw("format_0013.sql", tmp_path / "old.db")
    await migrate(db)
    (ping,) = [one for one in await outbox.due(db, Shards(), (), clock(), 10) if one.topic is Topic.PING]
    assert (ping.day, await reminders.to_ping(db, ping)) == (TUESDAY, [1002])
    saved = await Games(db).current(1005)
    assert saved.game.advised == Move("2", "c")
    await db.close()


async def test_games_from_before_format_14_have_four_cells(tmp_path):
    db = thaw("format_0013.sql", tmp_path / "old.db")
    await migrate(db)
    for table in ("games", "contests", "shared_games"):
        assert {row.cells for row in await db.all(text(f"SELECT cells FROM {table}"))} == {4}
    await db.close()


async def test_format_14_keeps_cells_a_best_line_and_who_has_seen_it(tmp_path):
    db = thaw("format_0014.sql", tmp_path / "old.db")
    await migrate(db)
    saved, dealt = await Games(db).current(1014), after(3, cells=2)
    assert (saved.mode.cells, saved.game.board) == (2, after(3, "28 5a", cells=2).board)
    assert (await best_lines.known(db, dealt.start)).as_game(dealt.start, autoplay=True).board.won
    assert await helped.find(db, 1014, dealt.start) is Help.BEST_LINE
    assert (await SharedGames(db).of_channel(6014)).deal.cells == 3
    await db.close()


async def test_format_15_asks_again_for_rulings_and_reuses_no_id(tmp_path, clock):
    db = thaw("format_0014.sql", tmp_path / "old.db")
    await db.write(text("UPDATE shared_games SET latest = 'moved' WHERE id = 1"))
    await db.write(text("DELETE FROM shared_games WHERE id = 2"))
    await migrate(db)
    assert await SharedGames(db).owing(Shards(), clock()) == {6001: ((1, 3), Owed.RULING)}
    assert len(await db.all(text("SELECT * FROM credits"))) == 3
    assert (
        await SharedGames(db).begin(Place(None, 1, None, "en"), Deal(617, 4), ChannelRecord(), None, clock())
    ).id == 3
    await db.close()


async def test_format_15_lets_go_only_of_a_server_that_surely_had_the_bot(tmp_path, clock):
    db = thaw("format_0014.sql", tmp_path / "old.db")
    set_up = "(id, timezone, public_channels, post_hour, greeted) VALUES (5002, 'Asia/Tokyo', '', 0, 1)"
    await db.write(text(f"INSERT INTO guilds {set_up}"))
    await migrate(db)
    assert await membership.note(db, Shards(), set(), clock()) == {5000, 5001}
    await db.close()


async def test_format_15_forgives_the_dates_between_the_old_version_and_the_new(tmp_path):
    await migrate(db := thaw("format_0014.sql", tmp_path / "old.db"))
    await outages.note_on(db, later := NOON + timedelta(days=4))
    assert await stats.dates_off(db) == {date(2031, 3, 5), date(2031, 3, 6)}
    assert (await stats.history(db, 1001)).streak(later).current == 1
    await db.close()


async def test_format_15_keeps_a_removal_an_outage_and_an_owed_ruling(tmp_path):
    await migrate(db := thaw("format_0015.sql", tmp_path / "old.db"))
    assert await membership.removed_before(db, Shards(), NOON) == [5015]
    assert await stats.dates_off(db) == {date(2031, 3, 1)}
    shared = await SharedGames(db).of_channel(6015)
    assert (shared.dm_of, shared.owed, shared.token) == (1015, Owed.RULING, "expired")
    await db.close()


async def test_format_16_gathers_help_and_changes_no_record(tmp_path):
    db = thaw("format_0015.sql", tmp_path / "old.db")
    await db.write(text("UPDATE games SET assisted = 1 WHERE id IN (1, 9, 11)"))
    await db.write(text("INSERT INTO challenges (deal, closes_at, event_id) VALUES (8, 0, 1)"))
    before = await db.all(
        query := text("SELECT id, origin, assisted, rating_change, kind, status FROM games")
    )
    await migrate(db)
    assert await db.all(query) == before
    for row in before:
        saved = await Games(db).by_id(row.id)
        if row.origin != "review" and (row.assisted or saved.is_won):
            assert bool(saved.help) == row.assisted
        assert saved.is_first_try == (row.kind == "puzzle" and saved.is_open and row.rating_change is None)
    assert any(row.assisted and row.origin != "review" for row in before)
    kinds = await db.all(text("SELECT kind, day IS NOT NULL, event_id IS NOT NULL FROM contests"))
    assert set(map(tuple, kinds)) == {("daily", 1, 0), ("race", 0, 0), ("event", 0, 1)}
    await db.close()


@pytest.mark.parametrize(("hints", "help"), [(1, None), (2, Help.HINT)])
async def test_format_16_clears_a_game_that_a_best_line_with_more_cells_had_marked(tmp_path, hints, help):
    db = thaw("format_0015.sql", tmp_path / "old.db")
    await db.write(
        text("UPDATE seen_lines SET position = :four"), {"four": best_lines.position_of(after(3).start)}
    )
    await db.write(
        text("UPDATE games SET assisted = 1, log = log || :more WHERE id = 14"),
        {"more": "9 hint 0\n" * hints},
    )
    await migrate(db)
    assert (await Games(db).by_id(14)).help is help
    assert await helped.find(db, 1014, after(3).start) is Help.BEST_LINE
    await db.close()


async def test_format_16_keeps_help_a_hints_move_a_first_try_and_a_par(tmp_path):
    await migrate(db := thaw("format_0016.sql", tmp_path / "old.db"))
    saved = await Games(db).current(1016)
    assert (saved.help, saved.game.advised) == (Help.HINT, Move("2", "a"))
    assert (await Games(db).latest(1016, Kind.PUZZLE, NOON)).is_first_try
    assert (await best_lines.known(db, after(1).start)).par == len(WINS[1])
    await db.close()


@pytest.mark.parametrize(("undone", "squares"), [("", CLEAN), ("0 1ax1\n0 undo 1\n", None)])
async def test_format_17_marks_old_clean_wins_and_cheers_none(tmp_path, undone, squares):
    db = thaw("format_0016.sql", tmp_path / "old.db")
    await db.write(text("UPDATE games SET log = :undone || log WHERE kind = 'daily'"), {"undone": undone})
    await migrate(db)
    assert (await Leaderboard.of_day(db, "today", TUESDAY, 5000).top(1))[0].squares == squares
    assert not await db.all(text("SELECT * FROM entries WHERE feat IS NOT NULL"))
    await db.close()


async def test_format_17_recounts_the_streak_of_whoever_has_just_resigned_a_daily(tmp_path):
    db = thaw("format_0016.sql", tmp_path / "old.db")
    await db.write(text("UPDATE games SET started_at = 0"))
    await db.write(text("UPDATE games SET status = 'resigned' WHERE kind = 'daily' AND player_id = 1001"))
    await migrate(db)
    assert await db.all(text("SELECT id FROM players WHERE recount_at = 0")) == [(1001,)]
    await db.close()


async def test_format_17_keeps_a_finish_with_hints_and_a_first_win(tmp_path):
    await migrate(db := thaw("format_0017.sql", tmp_path / "old.db"))
    hinted, day = await Games(db).current(1017), TUESDAY + timedelta(1)
    assert (hinted.unranked, (await stats.history(db, 1017)).finished) == (True, [day])
    assert (await Leaderboard.of_day(db, "week", day, None).line_of(1017)).score == 25
    assert (await Leaderboard.of_day(db, "today", day, None).line_of(1018)).squares == "🟨" + "🟩" * 9
    assert await stats.feat(db, 1018, hinted.mode.contest.id) is Feat.FIRST_WIN
    await db.close()


async def test_format_18_counts_each_players_rated_races(tmp_path):
    await migrate(db := thaw("format_0017.sql", tmp_path / "old.db"))
    assert [racer.rated_races for racer in (await races.by_id(db, 2)).racers] == [1, 1]
    await db.close()


async def test_format_18_keeps_challenges_with_their_score_and_a_block(tmp_path):
    await migrate(db := thaw("format_0018.sql", tmp_path / "old.db"))
    rematch = await challenges.last_between(db, 1020, 1019)
    first = await challenges.by_id(db, rematch.id - 1)
    assert (first.winner.player_id, first.challenger.moves, first.venue.language) == (1020, 42, "de")
    assert await challenges.result_is_in_the_outbox(db, first)
    assert (
        rematch.score_of(1020) == (1, 0, 1)
        and (await Games(db).current(1019)).mode.contest == rematch.contest
    )
    assert (await stats.record(db, 1020, None, NOON)).bests_by_cells == {4: (40, timedelta(minutes=2))}
    assert await blocks.find(db, 1021, 1019) and not (await players.preferences(db, 1021)).takes_challenges
    await db.close()


@pytest.mark.parametrize(
    ("latest", "before", "dealt_at", "form"),
    [
        ("moved", 3, 2, (2, 3, 5)),
        ("won", 5, 3, (4, 6, 6)),
        ("gave up", 4, 3, (1, 0, 5)),
        ("dealt", 20, 7, (7, 20, 20)),
    ],
)
async def test_format_19_starts_a_channel_at_the_level_that_its_streak_had_reached(
    tmp_path, latest, before, dealt_at, form
):
    db = thaw("format_0018.sql", tmp_path / "old.db")
    await db.write(
        text(f"UPDATE shared_games SET latest = '{latest}', streak_before = {before}, best_before = 5")
    )
    await migrate(db)
    shared = await SharedGames(db).of_channel(6001)
    assert (shared.level, shared.is_practice, shared.record, shared.danger) == (dealt_at, False, form, None)
    await db.close()


async def test_format_19_keeps_a_practice_game_with_its_save_its_danger_and_its_company(tmp_path):
    await migrate(db := thaw("format_0019.sql", tmp_path / "old.db"))
    shared = await SharedGames(db).of_channel(6019)
    assert (shared.level, shared.is_practice, shared.record) == (2, True, (3, 1, 1)) and shared.was_just_saved
    assert (shared.danger.losing, shared.danger.buttons) == (6, 8)
    assert (await company.of(db, shared, 1019)).others_moved_at < shared.started_at
    await db.close()


async def test_what_went_wrong_before_format_20_comes_back_and_ratings_stay(tmp_path, worker):
    db = thaw("format_0019.sql", tmp_path / "old.db")
    await db.write(text("UPDATE games SET rating_change = -30, first_try = 0 WHERE id = 6"))
    lost = "0 1ax1\n0 4bx1\n0 4cx1\n"
    resigned = f"status = 'resigned', played = 1, start = '{after(9).start}', log = '{lost}', deal = 9"
    await db.write(text(f"UPDATE games SET {resigned} WHERE id = 1"))
    (goal, index), ratings = (
        await db.first(text("SELECT goal, series_index FROM games WHERE id = 6")),
        text("SELECT * FROM standings"),
    )
    before = await db.all(ratings)
    await migrate(db)
    app = App(db, lambda: NOON, worker=worker)
    assert await app.misses.newest(Asker(1004, "four", None, NOON)) == WinIn(goal, index)
    assert not await app.misses.newest(Asker(1001, "one", None, NOON))  # their game was an open daily
    miss = await app.misses.newest(Asker(1001, "one", None, NOON + timedelta(days=2)))
    assert miss.cards.board == after(9, "1a 4b").board
    assert await db.all(ratings) == before
    await db.close()


async def test_format_20_keeps_a_climb_a_failed_escape_and_the_misses(tmp_path):
    await migrate(db := thaw("format_0020.sql", tmp_path / "old.db"))
    app, asker = App(db), Asker(1021, "player", None, NOON)
    climb = (await app.puzzles.of_kind(asker, PuzzleKind.CLIMB)).saved
    assert (climb.id, climb.mode.solved_before, await stats.rating(db, 1021, "climbs")) == (24, 2, 2)
    escape = (await app.puzzles.of_kind(asker)).saved
    assert escape.mode.puzzle == Escape(306) and escape.has_failed
    miss = (await app.puzzles.of_kind(asker, PuzzleKind.MISSED)).saved
    assert miss.id == 27 and miss.mode.start == miss.game.board == after(9, "1a 4b").board
    await app.close()


async def test_deleting_a_friend_who_has_no_row_reaches_an_upgrades_copy(tmp_path):
    db = thaw("format_0018.sql", tmp_path / "games.db")
    await db.write(text("UPDATE challenges SET friend_id = 987654321 WHERE friend_id = 1021"))
    copy = files.keep_copy(db.file, "0018")
    await migrate(db)
    await privacy.erase(db, 987654321, NOON)
    assert "987654321" not in str([dump(copy), dump(db.file)])
    await db.close()


async def test_a_spent_try_from_format_3_stays_spent(tmp_path, clock):
    db = thaw("format_0003.sql", tmp_path / "old.db")
    await migrate(db)
    deleted = Asker(1003, "three", None, clock())
    with pytest.raises(Refusal, match="one try"):
        await entries.enter(db, DailyMode(await dailies.of_day(db, TUESDAY), TUESDAY), deleted, clock())
    await db.close()


async def test_sqlite_is_backed_up_before_a_migration_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    db, revise = thaw("format_0001.sql", tmp_path / "old.db"), migration._run_revisions
    before = dump(db.file)

    def revise_and_fail(connection):
        revise(connection)
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch, pytest.raises(HostError, match="disk I/O error"):
        patch.setattr(migration, "_run_revisions", revise_and_fail)
        await migrate(db)
    assert dump(db.file) == before
    await migrate(db)
    assert dump(tmp_path / "old.format-0001.db") == before != dump(db.file)


async def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    db = thaw("format_0003.sql", tmp_path / "new.db")
    with closing(sqlite3.connect(db.file, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = db.file.read_bytes()
    with pytest.raises(HostError, match="newer freecell-bot"):
        await migrate(db)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


async def test_processes_that_start_together_migrate_once(database_url, caplog):
    caplog.set_level("INFO", "bot")
    together = [Database(database_url) for _ in range(4)]
    await asyncio.gather(*map(migrate, together))
    assert caplog.messages == [f"Brought the database to format {latest_format()}"]
