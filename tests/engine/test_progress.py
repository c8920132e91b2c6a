import pytest

from engine.board import Board
from engine.progress import percent_done
from tests.support.boards import after
from tests.support.lines import WINS


@pytest.mark.parametrize("number", WINS)
def test_progress_keeps_pace_with_a_winning_line(number):
    game = after(number, " ".join(WINS[number]))
    shares = [percent_done(game.start, board) for board in game.positions()]
    assert (shares[0], shares[-1]) == (0, 100) and max(shares[:-1]) < 100
    assert all(abs(share - 100 * moves / game.moves) < 20 for moves, share in enumerate(shares))


def test_a_run_counts_once_and_a_worse_position_is_not_below_zero():
    def ending(*columns):
        lines = [f": {column}" for column in (*columns, *[""] * (8 - len(columns)))]
        return Board.parse("\n".join(["Foundations: H-T C-J D-K S-K", "Freecells: - - - -", *lines]))

    two_runs, one_run = ending("JH KH", "QH KC", "QC"), ending("JH KH QC", "QH", "KC")
    assert (percent_done(two_runs, one_run), percent_done(one_run, two_runs)) == (50, 0)
