import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from engine.board import Board
from engine.deals import LAST_DEAL, deal
from engine.errors import Unreadable
from tests.support.boards import codes


@given(st.integers(1, LAST_DEAL))
@example(1)
@example(2**31 - 1)
@example(2**31)
@example(2**32 - 1)
@example(2**32)
@example(LAST_DEAL)
def test_deals_match_pysol(number):
    theirs = Game("freecell", number, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
    assert [codes(column) for column in deal(number).columns] == theirs.strip().splitlines()


@pytest.mark.parametrize("number", [0, -1, LAST_DEAL + 1])
def test_numbers_out_of_range_are_refused(number):
    with pytest.raises(Unreadable, match="8,589,934,591"):
        deal(number)


def test_a_board_as_text():
    text = str(deal(1))
    assert text.splitlines()[:3] == [
        "Foundations: H-0 C-0 D-0 S-0",
        "Freecells: - - - -",
        ": JD KD 2S 4C 3S 6D 6S",
    ]
    assert Board.parse(text) == deal(1)
    with pytest.raises(ValueError, match="whole deck"):
        Board.parse(text.replace("JD", "KD"))
