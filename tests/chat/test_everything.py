"""Every feature against every other: two players do anything in any order, and some things always hold."""

import asyncio
import re
from datetime import timedelta
from functools import partial
from unittest.mock import AsyncMock, patch

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from sqlalchemy import select, update

from bot.chat.client import ROUTES
from bot.model.danger import buttons
from bot.model.modes.casual import OFFER_LIFE
from bot.model.modes.daily import DailyMode
from bot.model.modes.mode import Origin
from bot.model.modes.puzzles import PuzzleMode
from bot.model.player import Asker
from bot.model.puzzles import PuzzleKind, named
from bot.model.shared import LIVES, Deed, Owed
from bot.service.capacity import jobs
from bot.service.play import judge
from bot.service.play.dealer import Dealer
from bot.service.together.guard import Guard
from bot.store import helped, installation, outages
from bot.store.db.tables import (
    challenge_totals,
    challenges,
    contests,
    credits,
    entries,
    games,
    members,
    races,
    shared_games,
)
from bot.store.reports import stats
from bot.store.reports.calendar import month_of
from bot.store.reports.leaderboards import Leaderboard
from bot.store.shared_games import SharedGames
from engine import puzzles, suggestions, survival
from engine.board import Board
from engine.dead_end import is_dead_end, trap
from engine.deals import deal
from engine.game import Game
from engine.solver.answers import Effort, Verdict
from engine.solver.ladder import verdict
from engine.solver.solve import solve
from engine.squares import CLEAN
from engine.typed import play_text
from tests.support.chat import controls, latest
from tests.support.dumps import contents
from tests.support.earnings import earned_by
from tests.support.lines import WIN_OF_3_WITH_TWO_CELLS, WINS
from tests.support.truth import Truth, dated_by
from tests.support.unmarked import speak_only_pseudo, unmarked_words
from tests.support.world import World

PLAYERS = st.sampled_from([0, 1])
WHOLE_WIN = f"#1\n{' '.join(WINS[1])}"
KNOWN_WINS = {(deal, 4): " ".join(line) for deal, line in WINS.items()} | {(3, 2): WIN_OF_3_WITH_TWO_CELLS}
ENDING = puzzles.puzzle(9, 0).board
COMMANDS = [
    *((name, {}) for name in ("undo", "redo", "restart", "resign", "home", "hint", "export", "board")),
    *(
        (name, {})
        for name in ("settings", "privacy", "games", "stats", "leaderboard", "help", "race", "review")
    ),
    *(("board", {"game": mode}) for mode in ("casual", "daily", "race", "event", "challenge", "puzzle")),
    ("leaderboard", {"board": "week", "date": "yesterday"}),
    ("leaderboard", {"date": "last week"}),
    ("cell", {"column": 2}),
    ("move", {"moves": "1a 99"}),
]
STARTS = [
    ("new", {}),
    *(("new", {"deal": deal}) for deal in WINS),
    *(("new", {"deal": 1, "private": private}) for private in (True, False)),
    *(("new", {"cells": cells}) for cells in (0, 2)),
    ("new", {"deal": 3, "cells": 2}),
    ("new", {"deal": 50_000, "cells": 1}),
    ("import", {"file": ("game.txt", b"#3 with 2 cells\n28 5a 45")}),
    ("daily", {}),
    ("learn", {}),
    ("together", {}),
    ("together", {"level": 5}),
    ("puzzle", {"daily": True}),
    ("puzzle", {}),
    ("puzzle", {"moves": 3}),
    ("puzzle", {"moves": 5}),
    *(("puzzle", {"kind": kind.value}) for kind in PuzzleKind),
    ("daily", {"date": "yesterday"}),
    *(
        ("import", {"file": ("game.txt", text.encode())})
        for text in ("#1", "#1\n3a 32", "#1\n3a 32 11", WHOLE_WIN, "#617", "nonsense", str(ENDING))
    ),
]
CHOOSING = (
    "choose",
    "resume",
    "daily",
    "day",
    "dated",
    "begin",
    "race",
    "takeup",
    "rechallenge",
    "daypuzzle",
    "missed",
    "missedmenu",
)  # they may name a finished game
SHARED_COMMANDS = ("move", "cell", "home", "undo", "redo", "restart", "resign", "hint")
SHARED_VERBS = (
    "turn",
    "turnmenu",
    "lifeline",
    "paylife",
    "giveup",
    "whiteflag",
    "houserules",
    "owngame",
    "ownlevel",
)
SEATING = {"players", "members"}
WAITS = [
    timedelta(seconds=40),
    timedelta(minutes=11),
    timedelta(hours=13),
    timedelta(days=2),
    timedelta(days=9),
]
RUNNING = timedelta(minutes=55)  # between two looks at the outbox


class Everything(RuleBasedStateMachine):
    def __init__(self, database_url, worker):
        super().__init__()
        self._last_shared = None
        self._runner = asyncio.Runner()
        self.run = self._runner.run
        self.world = self.run(World.create(database_url, worker))
        self.truth = Truth(self.world)
        self._endings, self._places = {}, {}  # as first seen: by game, and by race
        self._results = {}  # their messages, by challenge

    def teardown(self):
        self.run(self.world.close())
        self._runner.close()

    # What players do

    @rule(who=PLAYERS, command=st.sampled_from(STARTS))
    def start(self, who, command):
        self.slash(who, command[0], **command[1])

    @rule(who=PLAYERS, command=st.sampled_from(COMMANDS))
    def command(self, who, command):
        self.slash(who, command[0], **command[1])

    @rule(who=PLAYERS, choice=st.integers(0, 9))
    def move(self, who, choice):
        meant = self.shared() if self.is_seated(who) else self.current(who)
        if meant and (moves := suggestions.for_board(meant.game.board)):
            self.slash(who, "move", moves=str(moves[choice % len(moves)]))

    @rule(who=PLAYERS, seconds=st.sampled_from([0, 60]))
    def win(self, who, seconds):
        if (saved := self.current(who)) and (line := KNOWN_WINS.get(saved.mode.deal)):
            self.slash(who, "restart")
            self.world.clock.advance(seconds=seconds)
            self.slash(who, "move", moves=line)

    @rule(
        who=PLAYERS,
        ending=st.sampled_from(["win", "resign"]),
        then=st.sampled_from(["deal:", "trydeal:", "lineplay:", "new:"]),
    )
    def look_at_the_best_line(self, who, ending, then):
        if ending == "win":
            self.win(who, seconds=60)
        else:
            self.slash(who, "resign")
        for verb in ("resign:", "line:", "linestep:", then):
            self.press(who, verb)

    @rule(who=PLAYERS, date=st.sampled_from(["today", "yesterday"]), share=st.booleans())
    def win_a_daily(self, who, date, share):
        self.slash(who, "daily", date=date)
        self.win(who, seconds=60)
        if share:
            self.press(who, "share:")

    @rule(who=PLAYERS, ending=st.sampled_from(["hints", "resign", "both"]))
    def end_a_daily_without_a_win(self, who, ending):
        self.slash(who, "daily")
        self.move(who, 0)
        if ending != "resign":
            self.slash(who, "hint")
            for verb in ("withhints:", "follow:"):
                self.press(who, verb)
        if ending == "hints":
            self.win(who, seconds=0)
        else:
            self.slash(who, "resign")
            self.press(who, "resign:")
        for verb in ("share:", "review:"):
            self.press(who, verb)

    @rule(who=PLAYERS, tapper=PLAYERS, verb=st.sampled_from(["month:", "missed:", "missedmenu:"]))
    def use_a_calendar(self, who, tapper, verb):
        self.slash(who, "stats")
        before = self.rows(select(entries.c.game_id))
        self.press(tapper, verb)
        assert self.rows(select(entries.c.game_id)) == before, "a calendar has started a clock"

    @rule(who=PLAYERS)
    def run_into_a_dead_end(self, who):
        self.slash(who, "new", deal=9)
        self.slash(who, "move", moves="1a 4b 4c 6d 81")

    @rule(who=PLAYERS)
    def make_up_a_date(self, who):
        self.time_passes(timedelta(hours=(6 - self.world.clock().hour) % 24))  # when yesterday's is open
        for date in ("today", "yesterday"):
            self.win_a_daily(who, date, share=True)

    @rule(who=PLAYERS, hours=st.integers(0, 23), stops_the_post=st.booleans())
    def ask_for_a_reminder(self, who, hours, stops_the_post):
        self.slash(0, "setup", channel=self.world.server.channel)
        self.time_passes(timedelta(hours=hours))
        self.press(who, "remind:on")
        if stops_the_post:
            self.press(0, "quiet")

    @rule(who=PLAYERS, other=st.sampled_from(["win", "hints", "resign"]))
    def end_a_week_with_a_win(self, who, other):
        self.time_passes(timedelta(days=6 - self.settings().today(self.world.clock()).weekday()))
        self.slash(0, "setup", channel=self.world.server.channel)
        self.win_a_daily(who, "today", share=False)
        if other == "win":
            self.win_a_daily(1 - who, "today", share=False)
        else:
            self.end_a_daily_without_a_win(1 - who, other)
        for _ in range(3):
            self.time_passes(timedelta(hours=12))

    @rule(who=PLAYERS, choices=st.lists(st.integers(0, 9), max_size=6), wait=st.sampled_from([0, 20]))
    def play_together(self, who, choices, wait):
        for one in (0, 1):
            self.slash(one, "together")
        for turn, choice in enumerate(choices, who):
            self.world.clock.advance(seconds=wait)
            self.move(turn % 2, choice)

    @rule(who=PLAYERS)
    def win_together(self, who):
        self.slash(who, "together")
        if self.is_seated(who) and (shared := self.shared()) and shared.is_open:
            who = 1 - who if self.company(who).sits_out(self.world.clock()) else who
            *line, last = solve(shared.game.board, Effort.QUICK).line
            for move in line:  # past the chat, which would take most of this test's time
                self.world.clock.advance(seconds=15)
                asker = Asker(self.world.players[who].id, "member", shared.guild_id, self.world.clock())
                shared = self.run(self.world.app.turns._move(asker, shared, partial(Game.play, move=move)))
            self.world.clock.advance(seconds=15)
            self.slash(who, "move", moves=str(last))

    @rule(who=PLAYERS, tries=st.integers(1, 4))
    def one_player_plays_together_as_badly_as_can_be(self, who, tries):
        self.slash(who, "together")
        for _ in range(tries):
            if not (self.is_seated(who) and (shared := self.shared()) and shared.is_open):
                return
            moves = [
                one
                for one in buttons(shared.game.board)
                if not shared.is_dead_end(shared.game.play(one).board)
            ]
            moves.sort(key=lambda one: verdict(shared.game.play(one).board) is not Verdict.LOST)
            self.world.clock.advance(seconds=15)
            before = self.company(who)
            self.slash(who, "move", moves=str(moves[0]) if moves else "1h")
            if before.sits_out(self.world.clock()):
                assert self.shared().stamp == shared.stamp, "a player who sits out has moved"

    @rule(
        who=PLAYERS,
        verbs=st.sampled_from(
            [
                ("giveup", "whiteflag"),
                ("giveup", "ownlevel"),
                ("lifeline", "paylife"),
                ("houserules", "owngame"),
            ]
        ),
    )
    def answer_a_question_at_the_shared_board(self, who, verbs):
        for verb in verbs:
            self.press(who, verb)

    @rule(who=PLAYERS, verb=st.sampled_from(["more", "next"]))
    def try_anothers_cards(self, who, verb):
        self.press(who, f"{verb}:")
        self.press(who, "try")

    @rule(who=PLAYERS)
    def delete_all_data(self, who):
        self.slash(who, "privacy")
        for verb in ("delete", "erase"):
            self.press(who, verb)

    @rule(who=PLAYERS)
    def solve_a_puzzle(self, who):
        if (saved := self.current(who)) and isinstance(saved.mode, PuzzleMode):
            self.slash(who, "move", moves=" ".join(map(str, saved.mode.solution)))

    @rule(
        who=PLAYERS,
        kind=st.sampled_from([one.value for one in PuzzleKind]),
        solved=st.integers(0, 2),
        then=st.sampled_from(["restart:", "solution:", "next:", "sharepuzzle:", "escaped:", "puzzle:"]),
    )
    def solve_puzzles_and_then_fail_one(self, who, kind, solved, then):
        self.slash(who, "puzzle", kind=kind)
        for _ in range(solved):
            self.solve_a_puzzle(who)
            self.press(who, "next:")
        for _ in range(5):
            if (saved := self.current(who)) and saved.mode.puzzle and saved.is_open and not saved.has_failed:
                moves = survival.choices(saved.game.board)
                self.slash(
                    who, "move", moves=str(max(moves, key=lambda one: bool(trap(moves[one])), default="1h"))
                )
        self.press(who, then)

    @rule(who=PLAYERS, by_the_review=st.booleans())
    def go_back_to_where_a_game_was_lost(self, who, by_the_review):
        self.run_into_a_dead_end(who)
        self.slash(who, "resign")
        if by_the_review:
            for verb in ("review:", "escape:"):
                self.press(who, verb)
        else:
            self.slash(who, "puzzle", kind="missed")

    @rule(who=PLAYERS)
    def play_on_from_a_review(self, who):
        self.slash(who, "resign")
        for verb in ("review", "compare", "playon"):
            self.press(who, f"{verb}:")

    @rule(who=PLAYERS)
    def accept_an_offer(self, who):
        self.slash(who, "import", file=("game.txt", b"#1\n3a 32 11"))
        self.press(who, "resume:")

    @rule(who=PLAYERS, struck=st.booleans())
    def strike_or_reinstate(self, who, struck):
        self.slash(0, "setup", **{"strike" if struck else "reinstate": self.world.players[who].member})

    @rule(who=PLAYERS, age=st.integers(0, 5) | st.integers(0, 500), choice=st.integers(0, 24))
    def tap_anything(self, who, age, choice):
        if seen := self.world.open_to(self.world.players[who]):
            self.use(who, seen[age % len(seen)], choice)

    @rule(who=PLAYERS, pick=st.integers(0, 99), choice=st.integers(0, 24))
    def tap_any_kind(self, who, pick, choice):
        """Piles outnumber all other buttons, so this gives each verb an equal chance."""
        by_verb = {verb_of(control): control for control in self.world.open_to(self.world.players[who])[::-1]}
        if by_verb:
            self.use(who, by_verb[sorted(by_verb)[pick % len(by_verb)]], choice)

    @rule(
        who=PLAYERS,
        setting=st.sampled_from(
            ["private_boards", "autoplay", "one_tap", "hidden", "highlights", "takes_challenges"]
        ),
    )
    def change_a_setting(self, who, setting):
        self.slash(who, "settings")
        self.press(who, f"switch:{setting}:")

    @rule(
        zone=st.sampled_from(["UTC", "Pacific/Kiritimati", "America/Los_Angeles"]), choice=st.integers(0, 1)
    )
    def set_up_the_server(self, zone, choice):
        self.slash(0, "setup", channel=self.world.server.channel, timezone=zone)
        self.press(0, "public", choice)

    @rule(level=st.sampled_from([3, 5]))
    def the_channel_has_come_far(self, level):
        self.run(
            self.world.db.write(update(shared_games).values(channel_level=level, streak=2, best_streak=2))
        )
        self._last_shared = None

    @rule(host=PLAYERS, cells=st.sampled_from([4, 2]))
    def race(self, host, cells):
        self.slash(host, "race", minutes=10, cells=cells)
        for who, verb in ((1 - host, "join"), (host, "start"), (0, "race"), (1, "race")):
            self.press(who, f"{verb}:")

    @rule(who=PLAYERS, again=PLAYERS)
    def ask_for_a_lobby_again(self, who, again):
        self.slash(who, "race")
        self.press(1 - who, "join:")
        self.slash(again, "race")
        self.press(again, "rematch:")

    @rule(
        who=PLAYERS,
        cells=st.sampled_from([4, 2]),
        answer=st.sampled_from([(), ("decline:",), ("decline:", "block:")]),
    )
    def call_a_challenge(self, who, cells, answer):
        self.slash(who, "challenge", player=self.world.players[1 - who].member, cells=cells)
        for verb in answer:
            self.press(1 - who, verb)

    @rule(
        who=PLAYERS,
        endings=st.lists(st.sampled_from(["win", "too quick", "resign", "leave"]), min_size=1, max_size=2),
        then=st.sampled_from(["try:", "rechallenge:", "result:"]),
    )
    def play_a_challenge(self, who, endings, then):
        self.call_a_challenge(who, 4, ())
        for one, ending in enumerate(endings):
            self.press(one, "takeup:")
            self.move(one, one)
            if ending == "resign":
                self.resign_by_the_button(one)
            elif ending != "leave":
                self.win(one, seconds=(60 + one) * (ending == "win"))
        self.time_passes(timedelta(days=2 * ("leave" in endings)))
        for verb in (then, "trystep:"):
            self.press(who, verb)

    @rule(who=PLAYERS)
    def resign_by_the_button(self, who):
        self.press(who, "more:")
        ended = select(games.c.id).filter_by(status="resigned")
        before = self.rows(ended)
        self.press(who, "quit:")
        assert self.rows(ended) == before, "a game was resigned without a question"
        self.press(who, "resign:")

    @rule(who=PLAYERS)
    def event(self, who):
        self.slash(0, "event", deals=2, hours=12)
        self.press(who, "event:")

    @rule(who=PLAYERS, verb=st.sampled_from(["event:", "eventranks:"]))
    def end_an_event_and_tap_it(self, who, verb):
        self.slash(0, "event")
        self.press(0, "end:")
        self.press(who, verb)

    @rule(wait=st.sampled_from(WAITS))
    def time_passes(self, wait):
        clock, end = self.world.clock, self.world.clock() + wait
        while self.truth.owes_a_reminder and clock.now + RUNNING < end:  # otherwise the bot is down meanwhile
            clock.now += RUNNING
            self.run(self.world.server.tick())
        clock.now = end
        self.check(self.run(self.world.observe(None, self.world.server.tick())))
        self.run(self.world.app.misses.examine())
        self.run(self.truth.check_posts())
        self.run(self.truth.check_reminders())
        assert not self.rows(select(shared_games).filter_by(owed=Owed.RULING)), "a ruling stays owed"
        self.check_challenges()
        offers = self.rows(select(games.c.started_at).filter_by(status="offered"))
        assert all(self.world.clock() - one.started_at <= OFFER_LIFE for one in offers), "an offer stays"

    @rule(who=PLAYERS)
    def discord_loses_a_dailys_board(self, who):
        older = {game.id for game in self.rows(select(games.c.id))}
        self.world.server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
        self.run(self.world.slash(self.world.players[who], "daily"))
        assert not self.world.faults, self.world.faults[0]
        if (saved := self.current(who)) and saved.id not in older:
            assert saved.is_unseen, "a clock runs for a board that never came"

    @rule()
    def the_bot_restarts(self):
        self.run(self.world.server.restart())

    @rule(days=st.sampled_from([1, 3]))
    def the_bot_is_off(self, days):
        if not self.truth.owes_a_reminder:
            # The days that other rules have skipped are no outage, since streaks were settled on them.
            today = self.world.clock().date().isoformat()
            self.run(installation.remember(self.world.db, outages._ON_THROUGH, today))
            self.world.clock.advance(days=days)
            self.the_bot_restarts()
            self.run(self.world.app.chores.note_on())
            self.time_passes(timedelta())

    @rule()
    def the_server_removes_the_bot_and_adds_it_again(self):
        self.time_passes(timedelta())
        before = self.run(contents(self.world.db))
        self.run(self.world.server.remove_the_bot())
        self.run(self.world.server.add_the_bot())
        assert self.run(contents(self.world.db)) == before, "a short removal has changed something"

    @rule(who=PLAYERS, choices=st.lists(st.integers(0, 9), min_size=1, max_size=6), gives_up=st.booleans())
    def play_together_while_the_solver_is_down(self, who, choices, gives_up):
        with patch.object(Guard, "_run", AsyncMock(side_effect=lambda _, asked: [None] * len(asked))):
            self.play_together(who, choices, wait=20)
        if gives_up:
            self.answer_a_question_at_the_shared_board(who, ("giveup", "whiteflag"))
        self.the_bot_restarts()
        self.time_passes(timedelta())

    # What always holds

    def check(self, step, takes_a_seat=False):
        assert not self.world.faults, self.world.faults[0]
        assert step.player is None or step.result.acknowledged, "a request was not answered"
        changed = {table for table, rows in step.before.items() if rows != step.after[table]}
        assert not step.refused or changed <= (SEATING if takes_a_seat else set()), (
            "a refusal changed something"
        )
        for message in step.shown:
            assert not unmarked_words(message), "some text is not translated"
            if "fc:houserules" in str(message.components) and step.player:
                assert self.settings().allows_public(message.channel_id, None), (
                    "a shared game is shown in public"
                )
                assert f"fc:turnmenu:{':'.join(map(str, self.shared().stamp))}'" in str(message.components), (
                    "a shared board has gone back"
                )
                if warned := re.search(r"⚠\D*(\d+)", message.content):
                    game = self.shared().game
                    losing = [
                        one for one in buttons(game.board) if verdict(game.play(one).board) is Verdict.LOST
                    ]
                    assert int(warned[1]) == len(losing), "a warning is untrue"
            if "fc:linestep" in str(message.components) or "fc:dealstep" in str(message.components):
                self.check_best_line(message)
            if "fc:trystep" in str(message.components):
                assert message.is_ephemeral, "a challenge's game is shown in public"
            if (
                result := re.search(r"fc:rechallenge:(\d+)", str(message.components))
            ) and not message.is_ephemeral:
                assert self._results.setdefault(int(result[1]), message.id) == message.id, (
                    "a result came twice"
                )
            saved = self.game_shown_by(message)
            assert not (saved and saved.is_unseen), "a board is shown, and its clock still waits"
            if saved and isinstance(saved.mode, DailyMode):
                self.run(self.truth.check_win_card(message, saved.player_id, saved.mode.day))
            elif (shared_day := dated_by("day", message)) and message.content.startswith("**"):
                assert len(re.findall("[🟩🟨🟦⬛]", message.content)) == 10, "a share has not ten squares"
                self.run(self.truth.check_win_card(message, step.player.id, shared_day))
            if saved and saved.is_open and not saved.has_failed and "fc:undo" in str(message.components):
                assert ("🚧" in message.content) == is_dead_end(saved.game.board), "a dead end is not named"
            if saved and not message.is_ephemeral:
                owner = self.run(self.world.app.accounts.viewer(saved.player_id)).preferences
                allowed = self.settings().allows_public(
                    message.channel_id, None
                ) and not saved.is_private_for(owner)
                assert allowed, "a game that must be private is shown in public"

    def check_challenges(self):
        """After the scheduler's turn: none hangs, and each that is decided has been announced."""
        for row in self.rows(select(challenges)):
            challenge = self.run(self.world.app.challenges.among([row.id]))[0]
            if challenge.has_a_result:
                assert row.stage == "announced" and row.id in self._results, "a result is not announced"
            else:
                assert challenge.contest.is_open(self.world.clock()), "a challenge outlasts its close"

    def check_best_line(self, message):
        assert message.is_ephemeral, "a best line is shown in public"
        _, verb, *details = message.components[1]["components"][0]["custom_id"].split(":")
        if verb == "linestep":
            saved = self.run(self.world.games.by_id(int(details[0])))
            assert not saved.is_open, "a deal is given away during its try"
            game = Game.begin(saved.game.start, saved.game.autoplay)
        else:
            game = Game.begin(deal(*map(int, details)))
        if moves := message.content.split("```")[1].strip():
            game = play_text(game, moves)
        assert game.board.won, "a best line does not win"

    @invariant()
    def a_game_is_filed_under_the_cells_that_it_has(self):
        assert all(Board.parse(game.start).cell_count == game.cells for game in self.rows(select(games)))

    @invariant()
    def no_unfinished_game_is_out_of_reach(self):
        for player in self.world.players:
            theirs = select(games.c.id).filter_by(player_id=player.id)
            unfinished = self.run(self.world.db.all(theirs.where(games.c.status.in_(["open", "set aside"]))))
            listed = self.run(self.world.games.listed(player.id, len(unfinished), 0))
            assert {row.id for row in unfinished} == {one.id for one in listed}

    @invariant()
    def no_move_is_made_while_the_clock_waits(self):
        assert not self.rows(select(games.c.id).filter_by(undelivered=True, played=True))

    @invariant()
    def any_game_but_an_escape_is_won_just_when_all_its_cards_are_home(self):
        for game in self.rows(select(games).where(games.c.status != "offered")):
            is_an_escape = game.kind == "puzzle" and named(game.puzzle).kind is PuzzleKind.ESCAPE
            assert (game.status == "won") == (game.cards_home == 52) or is_an_escape

    @invariant()
    def an_escape_is_solved_by_five_safe_moves_and_failed_by_a_losing_one(self):
        for row in self.rows(select(games.c.id).where(~games.c.puzzle.startswith("win"))):
            saved = self.run(self.world.games.by_id(row.id))
            assert saved.has_failed == (verdict(saved.game.board) is Verdict.LOST)
            assert saved.is_won == (saved.game.board.won or (saved.game.moves == 5 and not saved.has_failed))
            assert not survival.goes_back(saved.game)

    @invariant()
    def a_climb_has_no_gap_and_the_best_one_is_kept(self):
        for player in self.world.players:
            theirs = select(games).filter_by(player_id=player.id, origin=Origin.CLIMB).order_by(games.c.id)
            height = best = 0
            for game in self.rows(theirs):
                assert game.series_index == height
                height = height + 1 if game.status == "won" else 0
                best = max(best, height)
            assert (self.run(stats.rating(self.world.db, player.id, "climbs")) or 0) == best

    @invariant()
    def a_hint_is_noted_as_help_and_its_win_sets_no_record(self):
        hinted = select(games).where(games.c.log.contains("hint"), games.c.origin != Origin.REVIEW)
        for game in self.rows(hinted):
            if game.kind == "puzzle" and not re.search(r"hint \w\w", game.log):  # only the note of a loss
                continue
            assert self.run(helped.find(self.world.db, game.player_id, Board.parse(game.start)))
            assert game.assisted or game.status != "won"

    @invariant()
    def a_dailys_entry_tells_how_its_game_went(self):
        tries = select(entries, games.c.log, games.c.status).join(games, games.c.id == entries.c.game_id)
        rows = self.rows(tries.where(games.c.kind == "daily"))
        for one in rows:
            assert bool(one.points) == bool(one.squares) <= (one.status == "won")
            if one.points:
                assert (
                    ("hint" in one.log) == (one.points == 25) == (one.moves is None) == ("🟦" in one.squares)
                )
                assert (one.squares == CLEAN) == (not re.search("undo|restart|hint", one.log))
        firsts = [one.player_id for one in rows if one.feat == "first win"]
        assert sorted(firsts) == sorted({one.player_id for one in rows if one.moves})

    @invariant()
    def a_game_keeps_its_ending_until_it_is_taken_up_again(self):
        endings = {game.id: (game.status, game.finished_at) for game in self.rows(select(games))}
        for game_id, (status, finished_at) in self._endings.items():
            is_final = status in ("won", "resigned")
            if is_final or endings.get(game_id, ("gone",))[0] == status:
                assert endings.get(game_id, (status, finished_at)) == (status, finished_at)
        self._endings = endings

    @invariant()
    def a_finished_race_keeps_its_places_and_gave_none_to_the_struck(self):
        for row in self.rows(select(races.c.id).filter_by(stage="finished")):
            race = self.run(self.world.app.races.by_id(row.id))
            if race.id not in self._places:
                assert not any(racer.struck for racer in race.racers)
            first = self._places.setdefault(race.id, race.places)
            assert race.places.items() <= first.items()  # less those who have deleted their data

    @invariant()
    def two_players_have_one_open_challenge_and_a_score_that_is_their_results(self):
        ids = [player.id for player in self.world.players]
        stored = self.run(self.world.app.challenges.among([row.id for row in self.rows(select(challenges))]))
        still_open = [one for one in stored if one.stage == "open"]
        assert len(still_open) <= 1 and not (still_open and self.rows(select(members).filter_by(struck=True)))
        winners = [one.winner.player_id for one in stored if one.winner]
        assert not stored or stored[0].score_of(ids[0])[:2] == tuple(map(winners.count, ids))
        for player_id in ids:
            settled = select(games).join(contests, (contests.c.id == games.c.contest_id) & contests.c.settled)
            over = self.rows(settled.where(games.c.player_id == player_id, games.c.kind == "challenge"))
            totals = self.rows(select(challenge_totals).filter_by(player_id=player_id))
            assert sum(row.wins for row in totals) == sum(
                one.status == "won" and not one.unranked for one in over
            )
            assert sum(row.games for row in totals) <= sum(one.played for one in over)

    @invariant()
    def a_shared_game_is_never_left_lost_and_its_lives_and_credits_add_up(self):
        if not (shared := self.shared()):
            return
        deeds = self.rows(select(credits).filter_by(game_id=shared.id))
        standing = sorted(deed.move for deed in deeds if deed.move)
        hints = sum(deed.deed == Deed.TOOK_A_HINT for deed in deeds)
        assert shared.owed is Owed.RULING or verdict(shared.game.board) is not Verdict.LOST
        assert all(verdict(board) is Verdict.LOST for board in shared.dead_ends)
        assert (shared.lives == 0) == (shared.latest is Deed.LOST)
        assert len(set(standing)) == len(standing) and set(standing) <= set(range(1, shared.game.moves + 1))
        if len(deeds) == shared.version:  # nobody has deleted their part
            assert (len(standing), shared.lives) == (shared.game.moves, LIVES - len(shared.dead_ends) - hints)

    @invariant()
    def only_an_ending_outside_practice_changes_a_channels_level_and_streak(self):
        shared, before = self.shared(), self._last_shared
        if shared and before and (shared.id == before.id or not before.is_open):
            has_ended = not shared.is_open and shared.stamp != before.stamp and not shared.is_practice
            if shared.id <= before.id + 1 and not has_ended:
                assert shared.record == before.record, "level or streak has changed without an ending"
        self._last_shared = shared

    @invariant()
    def stats_and_leaderboards_agree_with_the_games_played(self):
        db, now = self.world.db, self.world.clock()
        today, guild_id = self.settings().today(now), self.world.server.guild.id
        for player in self.world.players:
            record = self.run(stats.record(db, player.id, guild_id, now))
            month = self.run(month_of(db, player.id, record.history, today, today, now))
            finished = [day for day, one in month.dailies.items() if one.mark in ("clean", "won", "hinted")]
            assert finished == [day for day in record.history.finished if month.first <= day <= month.last]
            struck = self.rows(select(members).filter_by(player_id=player.id, struck=True))
            shown = {"streaks": record.streak.current, **record.scores}
            for name, earned in self.run(earned_by(db, player.id, now)).items():
                line = self.run(Leaderboard.running(db, name, now, guild_id).line_of(player.id))
                assert shown.get(name, 0) == earned, f"/stats is wrong about {name}"
                assert (line.score if line else 0) == (0 if struck else earned), f"the {name} board is wrong"
            assert record.scores.get("wins", 0) <= record.wins - record.assisted_wins
            assert record.deals_won <= sum(record.wins_by_cells.values()) == record.wins
            assert record.casual_streak <= record.longest_casual_streak <= record.wins

    # How

    def slash(self, who, name, **options):
        before, was_seated = self.current(who), self.is_seated(who)
        own_games = self.rows(select(games))
        step = self.run(self.world.slash(self.world.players[who], name, **options))
        self.check(step)
        if name == "together" or (was_seated and name in SHARED_COMMANDS):
            assert self.rows(select(games)) == own_games, "playing together changed someone's own game"
        elif name in ("move", "cell", "undo") and before and not before.is_open:
            casual = select(games.c.id).filter_by(player_id=before.player_id, kind="casual", status="open")
            offered = {item["custom_id"] for item in controls(latest(step.result))}
            assert {f"fc:resume:{row.id}" for row in self.rows(casual)} <= offered, "a game is not offered"

    def rows(self, query):
        return self.run(self.world.db.all(query))

    def use(self, who, control, choice=0):
        player, before = self.world.players[who], self.current(who)
        step = self.run(self.world.use(player, control, choice))
        self.check(step, takes_a_seat=verb_of(control) in SHARED_VERBS)
        if control.item["custom_id"] == "fc:remind:on" and not step.refused:
            self.truth.note_promise(player, latest(step.result))
        elif verb_of(control) in ("remind", "erase") and not step.refused:
            self.truth.release(player, forgotten=verb_of(control) == "erase")
        if ROUTES._buttons[verb_of(control)].new_message:
            assert "UPDATE" not in step.result._interaction.response_kind.name, "its answer is no new message"
        if (after := self.current(who)) and before and after.id != before.id:
            assert after.is_open or verb_of(control) in CHOOSING, "a tap on a finished game took over"
        if step.result.modal:
            self.check(
                self.run(self.world.observe(player, player.member.submit_modal(step.result, {"text": "3a"})))
            )

    def press(self, who, beginning, choice=0):
        """The newest control whose id begins so, if there is one."""
        for control in self.world.open_to(self.world.players[who]):
            if control.item["custom_id"].startswith(f"fc:{beginning}"):
                return self.use(who, control, choice)
        return None

    def settings(self):
        return self.run(self.world.app.servers.settings(self.world.server.guild.id))

    def current(self, who):
        return self.run(self.world.games.current(self.world.players[who].id))

    def shared(self):
        return self.run(SharedGames(self.world.db).of_channel(self.world.server.channel.id))

    def company(self, who):
        return self.run(self.world.app.together.company(self.shared(), self.world.players[who].id))

    def is_seated(self, who):
        return self.run(self.world.app.accounts.viewer(self.world.players[who].id)).seat is not None

    def game_shown_by(self, message):
        """Every board has a button that names its game."""
        for item in (item for row in message.components for item in row["components"]):
            _, verb, *details = item["custom_id"].split(":")
            if verb in ("undo", "review", "next", "sharepuzzle"):
                return self.run(self.world.games.by_id(int(details[0])))
        return None


def verb_of(control):
    return control.item["custom_id"].split(":")[1]


@pytest.mark.full
def test_anything_in_any_order(db, database_url, worker, monkeypatch):
    async def known_deal(_dealer, _urgency, _player_id, job, *_):
        return (3, 39) if job is jobs.first_in_reach else (617, 38)

    speak_only_pseudo(monkeypatch)
    monkeypatch.setattr(Dealer, "_draw", known_deal)
    monkeypatch.setattr(judge, "PATIENCE", 60)
    phases = [Phase.generate]  # shrinking a failure would take minutes, and a run is short enough to read
    how = settings(
        max_examples=25 if db.file else 12,
        stateful_step_count=40,
        phases=phases,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Everything(database_url, worker), settings=how)
