import random
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings

from benchmarks.difficulty import KNOWN
from engine import suggestions
from engine.board import CELL_COUNTS, CELLS, COLUMNS, Board, Move
from engine.deals import deal
from engine.difficulty import Difficulty, known_ease
from engine.game import Game, play
from engine.plan import shape
from engine.rules import judge
from engine.solver import position, review
from engine.solver.answers import Effort, Verdict
from engine.solver.heuristic import ANY_WIN, NOTES, rescore, score
from engine.solver.kernel import entry
from engine.solver.ladder import find_win
from engine.solver.position import list_moves
from engine.solver.position import play as play_packed
from engine.solver.rating import ease
from engine.solver.search import beam, best_first
from engine.solver.solve import solve
from engine.stock import winnable_deal
from tests.support.boards import after, drawn, games, legal_moves
from tests.support.lines import WINS
from tests.support.samples import sample_size

CIRCLING = "1a 4b 4c 6d"  # in deal 9, after which only 81 and 18 remain


@entry
def expand(parent, moves, children, cells):
    found = list_moves(parent[0], moves, cells)
    for index in range(found):
        children[index] = parent[0]
        play_packed(children[index], moves[index])
    return found


@entry
def both_scores(now, before, notes, afresh):
    return rescore(now[0], before[0], notes[0], ANY_WIN, afresh), score(now[0], ANY_WIN)


def wins(game, line):
    for move in line:
        game = game.play(judge(game.board, *move))
    return game.board.won


def with_cells(board, cells):
    """The same columns. The cards of the cells that go are put on the first column."""
    spare = sum(board.cells[cells:], ())
    piles = (board.columns[0] + spare, *board.columns[1:], *board.cells[:cells], *[()] * (len(CELLS) - cells))
    return Board(piles, board.home, cells)


@pytest.mark.parametrize("cells", CELL_COUNTS)
@settings(max_examples=sample_size(300))
@given(game=games())
def test_the_kernel_plays_as_the_plain_engine_does(cells, game):
    board = with_cells(game.board, cells)
    moves, children = (
        np.zeros(position.MOST_MOVES, position.MOVE),
        np.zeros(position.MOST_MOVES, position.POSITION),
    )
    listed = position.unpack_moves(moves[: expand(position.pack(board), moves, children, cells)])
    repeats = {*board.empty(CELLS)[1:], *board.empty(COLUMNS)[1:]}
    worthwhile = [
        m for m in legal_moves(board) if m.target not in repeats and not suggestions.is_pointless(board, m)
    ]
    assert sorted(listed) == sorted(worthwhile)
    for move, child in zip(listed, children, strict=False):
        expected = position.pack(play(board, move, True)[1])[0]
        assert all(
            np.array_equal(child[field], expected[field]) for field in ("key", "beneath", "exposed", "home")
        )


@pytest.mark.full
@given(games())
def test_a_score_kept_from_move_to_move_is_the_score_worked_out_afresh(game):
    packed, notes = [position.pack(board) for board in game.positions()], np.zeros(1, NOTES)
    for moves, now in enumerate(packed):
        kept, afresh = both_scores(now, packed[moves - 1], notes, moves == 0)
        assert kept == afresh


def test_the_key_ignores_the_order_of_columns_and_cells():
    board = after(1, "1a 2b").board
    mirrored = Board(board.columns[::-1] + board.cells[::-1])
    assert position.pack(board)["key"] == position.pack(mirrored)["key"] != position.pack(deal(1))["key"]


def test_an_answer_reads_as_the_pair_that_the_manual_shows():
    verdict, line = found = solve(deal(1), Effort.QUICK)
    assert (verdict, line) == (found[0], found[1]) == (Verdict.WINNABLE, found.line)


def test_more_effort_gives_shorter_lines():
    lines = [solve(deal(1), effort).line for effort in (Effort.QUICK, Effort.HINT, Effort.PAR)]
    assert all(wins(after(1), line) for line in lines)
    assert len(lines[0]) > len(lines[1]) >= len(lines[2])


def has_a_win(board):
    """By trying every move with the plain engine, which is soon done in a lost position."""
    seen, waiting = {shape(board)}, [board]
    while waiting and not (board := waiting.pop()).won:
        for move in suggestions.for_board(board):
            if shape(reached := play(board, move, True)[1]) not in seen:
                seen.add(shape(reached))
                waiting.append(reached)
    return board.won


@settings(max_examples=sample_size(30))
@given(games())
def test_a_line_wins_with_autoplay_on_or_off_and_a_lost_position_has_none(game):
    verdict, line = solve(game.board, Effort.QUICK, game.autoplay)
    assert wins(game, line) if verdict is Verdict.WINNABLE else not has_a_win(game.board)


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("number", WINS)
def test_positions_along_a_known_win_are_won(number, autoplay):
    for board in list(after(number, " ".join(WINS[number])).positions())[:-1:4]:
        verdict, line = solve(board, Effort.QUICK, autoplay)
        assert verdict is Verdict.WINNABLE and wins(Game.begin(board, autoplay), line)


@pytest.mark.parametrize("board", [deal(11982), after(9, CIRCLING).board, after(1, "1a 2b 3c 4d").board])
def test_lost_positions_are_proved(board):
    assert solve(board).verdict is Verdict.LOST


@pytest.mark.parametrize("cells", CELL_COUNTS[:-1])
def test_a_hint_with_fewer_cells_is_short(cells):
    board = winnable_deal(cells, random.Random(1), Difficulty.HARD).start
    line = solve(board).line
    assert len(line) < 70 and wins(Game.begin(board), line)


def test_a_budget_that_runs_out_is_unknown_and_never_lost():
    small = [partial(best_first, limit=500), partial(beam, width=4)]
    assert find_win(deal(11982), Effort.QUICK, autoplay=True, ladder=small).verdict is Verdict.UNKNOWN


@pytest.mark.full
def test_a_review_finds_the_move_that_lost():
    game = after(9, f"{CIRCLING} 81 18")
    downfall = review.review(game, None, exact=True).downfall
    positions = list(game.positions())
    assert downfall.certain
    assert solve(positions[downfall.moves + 1]).verdict is Verdict.LOST
    assert solve(play(positions[downfall.moves], downfall.better, True)[1]).verdict is Verdict.WINNABLE
    assert review.advise(after(11982, "1a"), exact=True).downfall is None


@pytest.mark.full
def test_a_review_finds_wasted_moves_also_in_a_very_long_game():
    line = WINS[617]
    short = review.review(after(617, " ".join([line[0], "ab", "ba", *line[1:]])), None, exact=True)
    assert {1, 2} <= {slip.moves for slip in short.slips}
    long = review.review(after(617, " ".join([line[0], *["ab", "ba"] * 900, *line[1:]])), None, exact=True)
    assert (long.to_win[-1], len(long.to_win)) == (0, 1801 + len(line))
    assert long.to_win[0] <= len(line)


def test_difficulty_agrees_with_what_people_report():
    levels = {
        name: {Difficulty.of(ease(deal(number))) for number in numbers} for name, numbers in KNOWN.items()
    }
    assert levels == {"famously hard": {"hard"}, "need no cells": {"easy"}, "very easy": {"easy"}}


@pytest.mark.parametrize("level", Difficulty)
def test_the_shipped_ratings_are_what_the_measure_gives(level):
    for number in (winnable_deal(4, random.Random(seed), level).number for seed in range(10)):
        assert known_ease()[number - 1] == ease(deal(number))
        assert Difficulty.of(ease(deal(number))) is level


def test_the_menu_prefers_building_to_filling_a_cell():
    game = replace(Game.begin(drawn("KS 9H TS\n4D .. ..")), autoplay=False)
    assert suggestions.likeliest_first(game, suggestions.for_board(game.board))[0] == Move("2", "3")
