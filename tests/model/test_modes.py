"""What each mode makes of an action, from values alone."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.errors import Refusal
from bot.model.contest import Contest
from bot.model.help import Help
from bot.model.modes.casual import ChosenDealMode, FromReviewMode, ImportMode, RandomDealMode
from bot.model.modes.daily import DailyMode
from bot.model.modes.exercises import LessonMode
from bot.model.modes.figures import (
    AgainstPar,
    Cheer,
    DailyStanding,
    DealRecords,
    EventStanding,
    RaceStanding,
    Squares,
    StreakNews,
)
from bot.model.modes.mode import Mode
from bot.model.modes.onward import NextEventDeal, NextLesson, NextPuzzle, SameDeal, Share
from bot.model.modes.puzzles import RatedPuzzleMode
from bot.model.modes.ranked import EventMode, RaceMode
from bot.model.outcome import (
    FirstTry,
    HasWon,
    JudgeFeat,
    Outcome,
    RecountDailies,
    RecountEvent,
    RecountStreak,
    RecountWins,
    Score,
)
from bot.model.puzzles import PuzzleKind, WinIn
from bot.model.state import GameState, Status
from bot.store.modes import MODES
from engine import suggestions
from engine.deals import Deal
from engine.game import Game
from engine.squares import CLEAN
from engine.typed import play_text
from tests.support.boards import after
from tests.support.clock import march
from tests.support.lines import WINS

START, DAY = march(4), date(2031, 3, 4)
LATER = START + timedelta(minutes=1)
CONTEST = Contest(7, Deal(617, 4), par=38, closes_at=march(5, 13), par_proved=None)
DAILY, RACE, EVENT = DailyMode(CONTEST, DAY), RaceMode(CONTEST), EventMode(CONTEST, 3, 0, True)
PUZZLE = RatedPuzzleMode(WinIn(3, 0))
WON = after(617, " ".join(WINS[617]))
OPEN = GameState(
    after(617), Status.OPEN, START, None, unranked=False, help=None, is_first_try=True, rating_change=None
)


@pytest.mark.parametrize(
    ("mode", "results"),
    [
        (RandomDealMode(617, 4), [HasWon(), RecountWins()]),
        (ChosenDealMode(617, 4, None), [HasWon()]),
        (ImportMode(617, 4), [HasWon()]),
        (FromReviewMode(617, 4), [HasWon()]),
        (LessonMode(0), [HasWon()]),
        (
            DAILY,
            [Score(7, 40, 60_000, 98, CLEAN), JudgeFeat(7, 2), RecountDailies(DAY), HasWon(), RecountWins()],
        ),
        (EVENT, [Score(7, 40, 60_000, 98), RecountEvent(3), HasWon(), RecountWins()]),
        (RACE, [Score(7, 40, 60_000, None), HasWon(), RecountWins()]),
    ],
)
def test_what_a_win_earns(mode, results):
    progress = 100 if mode is RACE else None
    assert mode.outcome(OPEN, WON, LATER) == Outcome(Status.WON, LATER, False, tuple(results), progress)


def test_a_win_with_help_is_not_on_the_leaderboard():
    assert RandomDealMode(617, 4).outcome(replace(OPEN, help=Help.HINT), WON, LATER).results == (HasWon(),)


@pytest.mark.parametrize("mode", [DAILY, RACE, EVENT])
@pytest.mark.parametrize(
    ("now", "unranked"),
    [
        (START + timedelta(seconds=19.9), True),
        (START + timedelta(seconds=20), False),
        (CONTEST.closes_at, False),
        (CONTEST.just_too_late(LATER), True),
    ],
)
def test_a_win_too_quick_or_too_late_is_kept_but_scores_nothing(mode, now, unranked):
    outcome = mode.outcome(OPEN, WON, now)
    assert (outcome.status, outcome.unranked) == (Status.WON, unranked)
    assert (set(outcome.results) <= {HasWon(), RecountStreak()}) == unranked


@pytest.mark.parametrize(
    ("now", "results"),
    [
        (START, (Score(7, None, None, 25, "🟦" * 10), RecountDailies(DAY), HasWon())),
        (CONTEST.just_too_late(LATER), (HasWon(), RecountStreak())),
    ],
)
def test_a_daily_with_hints_scores_at_any_pace_until_the_close_and_is_no_win(now, results):
    hinted = play_text(OPEN.game.with_hint(None), " ".join(WINS[617]))
    assert DAILY.outcome(OPEN, hinted, now) == Outcome(Status.WON, now, True, results)


def test_a_game_that_arrives_won_is_won_and_earns_nothing():
    assert Outcome.of_opening(WON, START) == Outcome(Status.WON, START)
    assert Outcome.of_opening(OPEN.game, START) == Outcome(Status.OPEN)


def test_only_a_copy_is_kept_without_a_move():
    assert RandomDealMode.making_room(False, LATER) is None
    kept = Outcome(Status.SET_ASIDE, LATER)
    assert RandomDealMode.making_room(True, LATER) == ImportMode.making_room(False, LATER) == kept


def tried(moves):
    game = Game.begin(PUZZLE.start)
    for move in moves:
        game = game.play(move)
    return game


def astray(moves):
    game = tried([])
    for _ in range(moves):
        game = game.play(
            next(one for one in suggestions.for_board(game.board)[::-1] if one not in PUZZLE.solution)
        )
    return game


@pytest.mark.parametrize(
    ("game", "resigned", "first_try"),
    [
        (astray(2), False, None),
        (tried(PUZZLE.solution), False, FirstTry(PUZZLE.puzzle, solved=True, rated=True)),
        (astray(3), False, FirstTry(PUZZLE.puzzle, solved=False, rated=True)),
        (astray(1).undo(), False, FirstTry(PUZZLE.puzzle, solved=False, rated=True)),
        (astray(1), True, FirstTry(PUZZLE.puzzle, solved=False, rated=True)),
        (astray(0).with_hint(PUZZLE.solution[0]), False, FirstTry(PUZZLE.puzzle, solved=False, rated=True)),
        (astray(0), True, FirstTry(PUZZLE.puzzle, solved=False, rated=True)),
    ],
)
def test_what_ends_a_puzzles_first_try(game, resigned, first_try):
    def tries(before):
        results = PUZZLE.outcome(before, game, LATER, resigned).results
        return [result for result in results if isinstance(result, FirstTry)]

    assert tries(OPEN) == ([first_try] if first_try else [])
    assert tries(replace(OPEN, is_first_try=False)) == []


@pytest.mark.parametrize("moves", [0, 1, 3])
def test_help_from_elsewhere_ends_a_first_try_unsolved(moves):
    outcome = PUZZLE.outcome(replace(OPEN, help=Help.HINT), tried(PUZZLE.solution[:moves]), LATER)
    assert outcome.results[-1] == FirstTry(PUZZLE.puzzle, solved=False, rated=True)


def test_a_puzzle_takes_no_move_beyond_its_goal():
    with pytest.raises(Refusal, match="3 moves"):
        PUZZLE.outcome(OPEN, astray(4), LATER)


@pytest.mark.parametrize(
    ("mode", "unranked", "onward"),
    [
        (ChosenDealMode(617, 4, None), False, SameDeal(Deal(617, 4), to_beat=40)),
        (ImportMode(None, 4), False, None),
        (DAILY, False, Share(DAY)),
        (DAILY, True, Share(DAY)),
        (RACE, False, None),
        (EVENT, True, NextEventDeal(3)),
        (PUZZLE, False, NextPuzzle(PuzzleKind.WIN)),
        (LessonMode(2), False, NextLesson(3)),
    ],
)
def test_the_way_onward(mode, unranked, onward):
    assert mode.onward(replace(OPEN, game=WON, status=Status.WON, unranked=unranked)) == onward


@pytest.mark.parametrize(
    ("mode", "figures"),
    [
        (ChosenDealMode(617, 4, 45), (DealRecords(Deal(617, 4), 45),)),
        (RandomDealMode(617, 2), (DealRecords(Deal(617, 2), None),)),
        (ImportMode(617, 4), ()),
        (
            DAILY,
            (
                Squares(CLEAN, True),
                AgainstPar(38),
                DailyStanding(DAY, 98),
                Cheer(CONTEST, 40),
                StreakNews(DAY),
            ),
        ),
        (EVENT, (AgainstPar(38), EventStanding(3, 98))),
        (RACE, (AgainstPar(38), RaceStanding(CONTEST))),
    ],
)
def test_the_figures_of_a_win(mode, figures):
    assert mode.figures(replace(OPEN, game=WON, status=Status.WON), LATER) == figures
    assert mode.figures(OPEN, LATER) == (figures[1:] if mode is RACE else ())


def test_every_mode_is_stored_and_has_a_name_of_its_own():
    def family(mode):
        return {mode}.union(*map(family, mode.__subclasses__()))

    playable = {mode for mode in family(Mode) if hasattr(mode, "kind") and hasattr(mode, "origin")}
    assert playable == set(MODES) and len({(mode.kind, mode.origin) for mode in MODES}) == len(MODES)
