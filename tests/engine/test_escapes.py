import hashlib
import random
from itertools import accumulate

from benchmarks.escapes import FIRST_DEAL, from_deal, grade_of, judged
from benchmarks.puzzles import after, outline
from engine import escapes, puzzles, survival
from engine.dead_end import movable, trap
from engine.game import Game
from engine.plan import shape
from engine.solver.answers import Effort, Verdict
from engine.solver.solve import solve
from engine.typed import play_text
from tests.support import boards
from tests.support.samples import sample_size

RELEASED = 1000
STOCK = [escapes.escape(index) for index in range(escapes.count())]


def sample(size):
    return random.Random(1).sample(range(escapes.count()), sample_size(size))


def test_released_escapes_keep_their_indexes_and_grades():
    text = "\n".join(f"{escapes.grade(index)} {puzzles.encode(STOCK[index])}" for index in range(RELEASED))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "5118b0903eba8383"


def test_every_escape_is_a_position_of_its_own_and_every_grade_has_plenty():
    assert len({outline(board) for board, _ in STOCK}) == len(STOCK)
    assert min(len(escapes.of_grade(grade)) for grade in escapes.GRADES) >= 100


def test_every_solution_survives_without_going_back():
    for board, line in STOCK:
        positions = list(accumulate(line, after, initial=board))
        assert len(set(map(shape, positions))) == survival.MOVES + 1 and not trap(positions[-1])


def test_a_trap_is_just_what_the_solver_proves_lost_wherever_a_try_can_go():
    for index in sample(100):
        for board in judged(STOCK[index].board):
            assert solve(board, Effort.QUICK).verdict is (Verdict.LOST if trap(board) else Verdict.WINNABLE)


def test_at_least_half_of_four_or_more_first_moves_lose_in_plain_sight():
    for index in sample(200):
        board = STOCK[index].board
        reached = {shape(one): one for one in (after(board, move) for move in boards.legal_moves(board))}
        reached.pop(shape(board), None)
        traps = list(filter(None, map(trap, reached.values())))
        assert 4 <= len(reached) <= 2 * len(traps) and max(len(movable(one)) for one in traps) <= 3
        assert grade_of(board) == escapes.grade(index)


def test_the_script_chooses_the_first_escape_again():
    assert next(filter(None, map(from_deal, range(FIRST_DEAL, FIRST_DEAL + 500)))).puzzle == STOCK[0]


def test_a_move_that_only_renames_a_cell_goes_back():
    game = boards.after(1, "1a")
    assert not survival.goes_back(game) and survival.goes_back(play_text(game, "ab"))


def test_no_player_is_cornered_at_the_start_or_along_the_solution():
    for index in sample(100):
        games = accumulate(STOCK[index].line, Game.play, initial=Game.begin(STOCK[index].board))
        assert not any(map(survival.is_cornered, games))
