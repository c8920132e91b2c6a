import pytest

from engine.solver import guard
from engine.solver.answers import Ruling, Verdict
from tests.support.boards import after


@pytest.mark.parametrize(
    ("moves", "ruling"),
    [
        ("2a 27", Ruling(2)),
        ("3a", Ruling(0, 1)),
        ("2a 27 3b", Ruling(2, 3)),
        ("2a 3b 1c 58 27", Ruling(1, 2)),
    ],
)
def test_it_finds_the_move_that_lost(moves, ruling):
    game = after(617, moves)
    assert guard.rule_on(game.board, game.line) == ruling


@pytest.mark.parametrize(("unknown", "ruling"), [("2a 3b 1c", Ruling(0)), ("2a 3b", Ruling(1, 3))])
def test_nothing_is_called_lost_or_winnable_without_proof(monkeypatch, unknown, ruling):
    verdict, doubtful = guard.brief_verdict, after(617, unknown).board
    monkeypatch.setattr(
        guard, "brief_verdict", lambda board: Verdict.UNKNOWN if board == doubtful else verdict(board)
    )
    game = after(617, "2a 3b 1c")
    assert guard.rule_on(game.board, game.line) == ruling
