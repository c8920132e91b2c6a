import random
from functools import cache

import pytest

from engine.board import CELL_COUNTS, CELLS, COLUMNS, Board, Move
from engine.cards import DECK, KING, Suit
from engine.deals import deal
from engine.game import play
from engine.rules import judge
from engine.solver.answers import Effort, Solution, Verdict
from engine.solver.exact import Proof, shortest
from engine.solver.exhaustive import Search, lower_bound
from engine.solver.solve import solve
from engine.stock import winnable_deal
from tests.support.boards import drawn, legal_moves
from tests.support.samples import first_then_full, sample_size

PLENTY = 600  # seconds


def after_line(board, line, autoplay=True):
    for move in line:
        board = play(board, judge(board, *move), autoplay)[1]
    return board


def ending(number, left, cells=4):
    board = deal(number, cells)
    return after_line(board, solve(board).line[:-left])


def small_position(seed, cell_count):
    """The last dozen cards or so, heaped on a few columns, with uneven foundations and some runs."""
    chance = random.Random(seed)
    home = tuple(KING - chance.randint(1, 5) for _ in Suit)
    cards = [card for card in DECK if card.rank > home[card.suit]]
    chance.shuffle(cards)
    cells = [(cards.pop(),) if chance.random() < 0.3 and at < cell_count else () for at in range(len(CELLS))]
    columns, used = [()] * len(COLUMNS), chance.randint(1, 3)
    for card in cards:
        fitting = [at for at, column in enumerate(columns) if column and card.fits_on(column[-1])]
        columns[chance.choice(fitting or range(used))] += (card,)
    return Board((*columns, *cells), home, cell_count)


def breadth_first(board, most):
    """The length of the shortest win, by the plain engine alone. None if it is over `most`."""
    layer, seen = [board], set()
    for length in range(1, most + 1):
        parents, layer = layer, []
        for parent in parents:
            repeats = {*parent.empty(CELLS)[1:], *parent.empty(COLUMNS)[1:]}
            for move in (move for move in legal_moves(parent) if move.target not in repeats):
                child = play(parent, move, True)[1]
                if child.won:
                    return length
                if (shape := (child.home, frozenset(child.columns))) not in seen:
                    seen.add(shape)
                    layer.append(child)
    return None


@cache
def small_cases(cells):
    boards = [small_position(seed, cells) for seed in range(sample_size(200))]
    numbers = (winnable_deal(cells, random.Random(seed), None).number for seed in range(sample_size(30)))
    boards += [ending(number, 4, cells) for number in numbers]
    cases = [(board, length) for board in boards if (length := breadth_first(board, 4))]
    assert len(cases) > sample_size(60)
    return cases


@pytest.mark.parametrize("cells", first_then_full(*reversed(CELL_COUNTS)))
def test_the_bound_is_never_too_high_and_mostly_right(cells):
    gaps = [length - lower_bound(board) for board, length in small_cases(cells)]
    assert min(gaps) == 0
    assert gaps.count(0) > len(gaps) / 2


@pytest.mark.parametrize("memory", [64, 2**16])
@pytest.mark.parametrize("cells", CELL_COUNTS)
def test_the_search_agrees_with_breadth_first_search(cells, memory):
    for board, length in small_cases(cells):
        search = Search(memory)
        for limit in (length - 1, length):
            search.begin(board, limit)
            search.advance(10**6)
            assert search.finished
            assert len(search.line or ()) == (length if limit == length else 0)
        assert after_line(board, search.line).won


def test_a_search_in_vain_with_no_cells_hides_no_win_with_four():
    search = Search(2**20)
    for cells in (0, 4):
        search.begin(deal(2, cells), 40)
        search.advance(10**6)
        assert search.finished and bool(search.line) == bool(cells)


def test_the_bound_counts_columns_that_wait_for_each_other():
    # No king lies over a queen that it needs, but its partner does.
    board = drawn("QH QD QS QC\nKD KH KC KS", home="JH JS JC JD")
    assert 2 <= lower_bound(board) <= breadth_first(board, 4)


def test_no_known_win_is_ruled_out():
    """Late in a hint line the bound is often exact, so one that is too high would show."""
    search = Search(2**16)
    for number in range(1, 1 + sample_size(100)):
        board, line = deal(number), solve(deal(number)).line
        for left in range(len(line), 0, -1):
            assert lower_bound(board) <= left
            if left <= 12:
                search.begin(board, left)
                search.advance(10**7)
                assert after_line(board, search.line).won
            board = after_line(board, [line[-left]])


def test_the_bound_holds_all_along_a_shortest_win_of_a_whole_deal():
    board = deal(2)
    line = (found := shortest(board, PLENTY, memory=2**24)).line
    assert found.is_shortest and found.at_least == len(line)
    assert after_line(board, line).won
    for played in range(len(line) + 1):
        assert lower_bound(after_line(board, line[:played])) <= len(line) - played


@pytest.mark.full
def test_a_proof_in_slices_shortens_its_line_and_agrees_with_one_made_at_once():
    board = ending(4, 20)
    wandering = solve(board, Effort.QUICK).line
    proof, bounds = Proof(board, wandering, memory=2**22), []
    while not proof.done:
        proof.advance(0)
        bounds.append(proof.at_least)
    assert len(bounds) > len(set(bounds)) > 1 and bounds == sorted(bounds)
    assert proof.at_least == len(proof.line) == len(solve(board, Effort.EXACT).line) < len(wandering)
    assert after_line(board, proof.line).won


def test_a_proof_without_the_memory_stops_and_claims_nothing():
    proof = Proof(deal(4), memory=1024)
    proof.advance(PLENTY)
    assert proof.done
    assert lower_bound(deal(4)) <= proof.at_least < len(proof.line)


def test_no_time_still_gives_a_line_and_a_bound():
    verdict, line = found = shortest(deal(4), 0)
    assert verdict is Verdict.WINNABLE and after_line(deal(4), line).won
    assert 0 < found.at_least < len(line) and not found.is_shortest


def test_won_and_lost_positions_need_no_search():
    assert shortest(after_line(deal(1), solve(deal(1)).line), PLENTY) == Solution(Verdict.WINNABLE, (), 0)
    assert tuple(shortest(deal(11982), PLENTY)) == (Verdict.LOST, ())


def test_a_position_that_autoplay_would_finish_still_takes_a_move():
    found = shortest(drawn("KH KS", home="QH QS KC KD"), PLENTY)
    assert len(found.line) == found.at_least == 1


def test_a_line_that_does_not_win_is_refused():
    with pytest.raises(AssertionError, match="does not win"):
        Proof(deal(1), [Move("1", "a")])


def test_without_autoplay_the_exact_line_spells_out_the_moves_home():
    board = ending(1, 6)
    assert after_line(board, solve(board, Effort.EXACT, autoplay=False).line, autoplay=False).won
