from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import notation
from engine.cards import BY_CODE
from engine.errors import Ambiguous, FreeCellError, Illegal, Unreadable
from engine.game import Game
from engine.scanner import Wish
from engine.typed import play_text
from tests.support.boards import after, codes, drawn, games, legal_moves
from tests.support.lines import WINS


@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        (
            [
                "3 7",
                "37",
                "3-7",
                "3->7",
                "3→7",
                "3,7",
                "3 to 7",
                "3 TO 7",
                "３７",
                "3 – 7",
                "`3 7`",
                "3\u00a07.",
            ],
            "37",
        ),
        (["3 a", "3A", "３ａ"], "3a"),
        (["a7"], "a7"),
        (["3h", "3 home", "3 HOME", "3home"], "3h"),
        (["3 cell", "3 to cell"], "3 cell"),
        (["3a 32 7b", "3a, 32; 7b", "3a327b", "3 a 3 2 7 b", "3a\n32\n7b"], "3a 32 7b"),
        (["3 7 2 5"], "37 25"),
        (["38x2", "38v2", "3 8 x2", "38×2", "38X2"], "38x2"),
        (["82vc", "82x12"], "82x12"),
        (["qs kd", "Q♠ K♦", "q♠\ufe0f on k♦\ufe0f", "QS->KD"], "Q♠ K♦"),
        (["9♥ on 10♠", "9h ts", "9h 10s"], "9♥ 10♠"),
        (["qs home", "queen of spades to the foundation"], "Q♠ h"),
        (["2c h", "2♣ home"], "2♣ h"),
        (["3 to cell a", "column 3 into free cell a", "move 3 cell a", "3a · 2♥ to cell a"], "3a"),
        (["column 3 onto 7", "from col 3 to column 7", "Move from pile 3 to 7, please"], "37"),
        (["cell a to 7", "from the freecell a onto column 7"], "a7"),
        (["3 to a free cell", "3 into an empty cell"], "3 cell"),
        (["3 cell a 7", "3 to cell, then a7"], "3 cell a7"),
        (["3 to cell a and 7 to cell b", "3a · 7b", "3a, 7b · K♣ to cell b"], "3a 7b"),
        (["3a, qs kd"], "3a Q♠ K♦"),
    ],
)
def test_ways_to_write_a_move(texts, meaning):
    for text in texts:
        assert " ".join(map(str, notation.read(text)[0])) == meaning, text


def test_a_lone_7h_is_a_move_home():
    assert notation.read("7h") == [[Wish("7", "h")]]


def test_two_legal_readings_are_asked_about():
    with pytest.raises(Ambiguous) as caught:
        after(6, "6c 7d")
    piles, cards = (after(6, moves) for moves in caught.value.readings)
    assert (piles.moves, cards.moves) == (2, 1)
    assert cards.last.cards == (BY_CODE["6C"],)


def test_the_only_legal_reading_is_played():
    assert codes(play_text(Game.begin(drawn("6C 7D")), "6c 7d").board["2"]) == "7D 6C"
    assert after(1, "6c 7d").moves == 2


@pytest.mark.parametrize(
    "text",
    [
        "qs",
        "3 7 2",
        "",
        "3",
        "9 1",
        "²³",
        "3 72 5",
        "3h 2",
        "hello",
        "38x",
        "3a 32 · 8♦ on 9♣ 7b",
        "3a · 2♥ home 4♥ home",
    ],
)
def test_unreadable_text_is_shown_the_right_way(text):
    with pytest.raises(Unreadable, match="such as `3 7`"):
        notation.read(text)


def test_a_players_text_stays_text():
    with pytest.raises(Unreadable, match=r"read `@everyone \? \*\*x\*\*`\."):
        notation.read("@everyone ` **x**")


def test_text_over_the_limit_is_refused_by_name():
    with pytest.raises(Unreadable, match="6,000"):
        notation.read("3a " * 2001)


def test_several_moves_name_the_first_bad_one():
    with pytest.raises(Illegal, match=r"Move 3 of 4 \(`12`\): 6♠ can't go on 8♦"):
        after(1, "3a 32 12 7b")


def test_moves_after_the_win_are_ignored():
    game = after(1, " ".join(WINS[1]) + " 12 h3")
    assert (game.board.won, game.moves) == (True, len(WINS[1]))


@given(games())
def test_written_moves_read_back(game):
    for move in legal_moves(game.board):
        ((wish,),) = notation.read(notation.write(game.board, move))
        assert notation.resolve(game.board, wish) == move


@given(games(), st.text() | st.text("123456780abcdhxvqkjts♥♠ ,->on", max_size=12))
def test_any_text_raises_only_our_own_errors(game, text):
    with suppress(FreeCellError):
        assert play_text(game, text).moves > game.moves


@given(games())
def test_whatever_is_printed_for_a_move_can_be_typed_back(game):
    board = game.board
    for move in legal_moves(board):
        for aloud in (False, True):
            said = notation.describe(board, move, aloud)
            for text in (
                said,
                f"{said} (+2 home)",
                f"{move.source} · {said}",
                f"{notation.write(board, move)} · {said}",
            ):
                assert play_text(game, text).last.move == move, text
