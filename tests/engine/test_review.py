from dataclasses import replace
from itertools import pairwise

import pytest

from engine import log
from engine.board import HOME, Board, Move
from engine.deals import deal
from engine.game import Game
from engine.plan import shape
from engine.solver import ladder, review
from engine.solver.answers import Effort
from engine.solver.solve import solve
from tests.support.boards import after
from tests.support.lines import WINS
from tests.support.samples import first_then_full

# Each card can go home, though autoplay would not send the jack of hearts.
ALL_FREE = Board.parse(
    "Foundations: H-T C-8 D-K S-T\nFreecells: - - - -\n: KC QC JC TC 9C JH\n: KH QH\n: KS QS JS" + "\n:" * 5
)


def played(game, line, hinted=False):
    for move in line:
        game = (game.with_hint(move) if hinted else game).play(move)
    return game


@pytest.fixture(autouse=True)
def time_enough(monkeypatch):
    monkeypatch.setattr(review, "SECONDS", 600)
    monkeypatch.setitem(ladder.WIDTHS, Effort.PAR, (240, 512))  # the full width is most of a review's time


@pytest.fixture
def ending(monkeypatch):
    """A position so near the end that all is proved, and a win from it that is one move too long."""
    for limit in ("_HINT_PROOF", "_REVIEW_PROOF"):  # compiling must not use up the time
        monkeypatch.setattr(review, limit, 600)
    game = after(617, " ".join(WINS[617]))
    return Game.begin(list(game.positions())[24]), [step.move for step in game.line[24:]]


def test_a_proved_slip_is_exact_and_its_better_move_keeps_the_shortest_win(ending):
    found = review.review(played(*ending), None, exact=True)
    (slip,) = found.slips
    assert (found.to_win[:4], slip.moves, slip.cost) == ((15, 14, 14, 13), 1, 1)
    assert found.shortest == set(range(17)) and slip.is_exact
    start, line = ending
    assert len(review.advise(played(start, [line[0], slip.better]), exact=True).solution.line) == 13


def test_a_move_that_the_coach_gave_is_no_slip_also_when_read_from_the_log(ending):
    game = played(*ending, hinted=True)
    found = review.review(log.read(game.start, True, log.write(game.unsaved, 0)), None, exact=True)
    assert (found.to_win[0], game.moves, found.slips) == (15, 16, ())


def test_a_hint_excuses_only_its_own_move_but_an_old_one_any(ending):
    start, (first, wasteful, *rest) = ending
    (slip,) = review.review(played(*ending), None, exact=True).slips
    for advice, slips in ((slip.better, (slip,)), (None, ())):
        game = played(start.play(first).with_hint(advice), [wasteful, *rest])
        assert (
            review.review(log.read(game.start, True, log.write(game.unsaved, 0)), None, exact=True).slips
            == slips
        )


@pytest.mark.full
def test_a_line_from_the_deal_bounds_the_positions_along_it():
    line = solve(deal(617), Effort.HINT).line
    to_win = review.review(played(Game.begin(deal(617)), line[:10]), None, exact=True).to_win
    assert to_win[10] <= len(line) - 10
    assert all(before <= later + 1 for before, later in pairwise(to_win))


@pytest.mark.parametrize("searches", [0, 20, 41])
def test_a_review_that_is_cut_short_charges_and_charts_only_what_it_searched(monkeypatch, searches):
    game, searched, search = after(617, " ".join(WINS[617])), [], review._solve
    monkeypatch.setattr(review, "_solve", lambda board, *how: searched.append(board) or search(board, *how))
    monkeypatch.setattr(review._Study, "_has_time", lambda *_: len(searched) < searches)
    found, positions = review.review(game, par=36, exact=False), list(game.positions())
    charted = {moves for moves, left in enumerate(found.to_win) if left is not None}
    assert (
        found.is_cut_short and {0, 40} <= charted and all(positions[moves] in searched for moves in charted)
    )
    assert all({slip.moves, slip.moves + 1} <= charted for slip in found.slips)


def test_a_long_game_is_sampled_and_charged_only_between_searched_positions(monkeypatch):
    line = [WINS[617][0], "ab", "ba", *WINS[617][1:]]
    game, searched, search = after(617, " ".join(line)), [], review._solve
    monkeypatch.setattr(review, "MOST_POSITIONS", 10)
    monkeypatch.setattr(review, "_solve", lambda board, *how: searched.append(board) or search(board, *how))
    found, positions = review.review(game, None, exact=False), list(game.positions())
    assert found.slips and not found.is_cut_short
    around = {shape(board) for slip in found.slips for board in positions[slip.moves : slip.moves + 2]}
    assert around <= set(map(shape, searched))


def test_par_is_a_known_win_and_blames_no_move_without_a_better_one():
    found = review.review(after(617, WINS[617][0]), par=30, exact=True)
    assert (found.to_win[0], found.slips) == (30, ())


@pytest.mark.full
@pytest.mark.parametrize("switched_on_since", first_then_full(False, True))
def test_a_game_without_autoplay_is_judged_without_it(switched_on_since):
    start = Game.begin(deal(1), autoplay=False)
    game = played(start, review.advise(start, exact=True).solution.line)
    found = review.review(replace(game, autoplay=switched_on_since), None, exact=True)
    assert found.to_win[0] > 52 and found.to_win[-6:] == (5, 4, 3, 2, 1, 0)
    assert not [slip for slip in found.slips if game.steps[slip.moves].cards[0].rank == 1]


@pytest.mark.parametrize(("autoplay", "moves"), [(False, 11), (True, 1)])
def test_with_every_card_free_a_hint_plays_home(autoplay, moves):
    line = review.advise(Game.begin(ALL_FREE, autoplay), exact=True).solution.line
    assert [move.target for move in line] == [HOME] * moves


def test_without_autoplay_a_hint_sends_an_ace_home_first():
    game = played(Game.begin(deal(1), autoplay=False), [Move("6", "a"), Move("6", "b")])
    assert review.advise(game, exact=True).solution.line[0] == Move("6", HOME)
