from dataclasses import replace

import pytest
from hypothesis import given

from engine import log
from engine.board import Board, Move
from engine.cards import DECK
from engine.deals import deal
from engine.errors import Illegal
from engine.game import MAX_ACTIONS, Game, Playout
from engine.typed import play_text
from tests.support.boards import after, drawn, games
from tests.support.lines import WINS


@given(games())
def test_there_are_always_52_cards(game):
    at_home = [card for card in DECK if card.rank <= game.board.home[card.suit]]
    assert sorted([*at_home, *(card for pile in game.board.piles for card in pile)]) == list(DECK)


@given(games().filter(lambda game: not game.board.won))
def test_undo_restores_each_position_and_redo_returns(game):
    for steps, earlier in enumerate(reversed(list(game.positions())[:-1]), 1):
        assert game.undo(steps).board == earlier
        assert game.undo(steps).redo(steps).board == game.board


@given(games())
def test_a_log_replays_to_the_same_game(game):
    if game.moves and not game.board.won:
        game = game.restart().redo(3).with_hint(None).undo()
    assert log.read(game.start, game.autoplay, log.write(game.unsaved, 7)) == game.saved()


def test_one_undo_takes_back_a_move_with_its_autoplay():
    start = drawn("2H 9C\nAH ..\nKS ..")
    game = play_text(Game.begin(start), "1a")
    assert (game.board.cards_home, game.moves) == (2, 1)
    assert (game.undo().board, game.undo().moves) == (start, 0)


def test_each_of_several_moves_is_its_own_undo_step():
    assert after(1, "3a 32 7b").undo().board == after(1, "3a 32").board


def test_undo_stops_at_the_deal_and_a_new_move_ends_redo():
    game = after(1, "3a 32").undo(99)
    assert game.board == deal(1)
    with pytest.raises(Illegal, match="nothing to undo"):
        game.undo()
    with pytest.raises(Illegal, match="nothing to redo"):
        play_text(game, "1a").redo()


def test_a_won_game_is_final():
    with pytest.raises(Illegal, match="a finished game is final"):
        after(1, " ".join(WINS[1])).undo()


def test_the_limit_on_actions_is_named():
    game = play_text(replace(after(1), actions=MAX_ACTIONS - 1), "3a")
    with pytest.raises(Illegal, match="5,000 actions"):
        game.undo()


def test_a_log_keeps_the_autoplay_of_its_day():
    assert log.read(deal(2), True, "0 2ax1\n").board.cards_home == 0
    assert after(2, "2a").board.cards_home > 0


@pytest.mark.parametrize("text", ["0 12x1", "0 undo 1", "0", "0 3ax1 5", "0 zz", "0 3ax1 q"])
def test_a_damaged_log_is_noticed(text):
    with pytest.raises(ValueError, match="line 1"):
        log.read(deal(1), True, text)


def test_after_an_undo_the_cards_that_came_back_are_the_ones_that_just_moved():
    game = after(1, "3a 32")
    assert game.just_moved.move == Move("3", "2")
    for undone in (game.undo(), game.undo().with_hint(None)):
        assert undone.just_moved[:2] == (Move("2", "3"), game.last.cards)
    assert game.undo().redo().just_moved == game.last


def test_the_longest_column_is_remembered_past_an_undo():
    assert [game.longest_column for game in (after(1), after(1, "3a 32").undo().play(Move("7", "b")))] == [
        7,
        8,
    ]


def test_restart_and_redo_replay_nothing_when_a_log_is_read(monkeypatch):
    played = after(1, "1a " + "ab ba " * 100)
    moves, carried = log.write(played.unsaved, 0), []
    monkeypatch.setattr(Board, "carry", lambda *given, real=Board.carry: carried.append(1) or real(*given))
    log.read(deal(1), True, moves)
    for_the_moves = len(carried)
    game = log.read(deal(1), True, moves + "0 restart 201\n0 redo 200\n0 redo 1\n" * 50)
    assert (game.board, len(carried)) == (played.board, 2 * for_the_moves)
    assert (game.restart().board, len(carried)) == (deal(1), 2 * for_the_moves)


def test_many_moves_copy_the_line_once(monkeypatch):
    copies = []
    monkeypatch.setattr(Playout, "game", lambda playout, real=Playout.game: copies.append(1) or real(playout))
    game = after(1, "1a " + "ab ba " * 100)
    assert log.read(deal(1), True, log.write(game.unsaved, 0)).moves == 201
    assert len(copies) == 2


def test_a_log_forgets_the_positions_of_a_line_that_was_replaced():
    game = play_text(after(1, "3a 32 7b").undo(2), "1b 2c").restart().redo(2)
    assert log.read(deal(1), True, log.write(game.unsaved, 0)).board == after(1, "3a 1b").board
