"""The cards that home needs next, and each column's last run."""

import pytest
from hypothesis import given

from engine.board import COLUMNS, Move
from engine.cards import BY_CODE
from engine.rules import next_for_home, run_length
from render import layout
from render.board import draw_board
from render.png import png
from render.text import in_words
from render.theme import THEMES, theme_named
from tests.support.boards import after, codes, drawn, games
from tests.support.lines import WINS
from tests.support.looks import look

LOOKS = [theme_named(name, four) for name in THEMES for four in (False, True)]
BOARD = drawn(
    """
    KD 4C 2H
    AH .. ..
    9S .. ..
    8H .. ..
    """,
    cells="AD",
    home="3C KS",
)


def grey_strips(board, theme, pile, **marks):
    """How light the top of each card is at a phone's size, to an eye that sees no colour."""
    image = draw_board(board, look(theme, highlights=True), **marks).convert("L")
    cards, x = board[pile], layout.left(pile)
    for depth in range(len(cards)):
        gap = layout.RUN_GAP * (0 < len(cards) - run_length(cards) <= depth)
        y = layout.COLUMN_TOP + depth * layout.spacing(len(cards), image.height) + gap
        pixels = sorted(image.crop((x + 5, y + 5, x + 87, y + 38)).resize((34, 14)).tobytes())
        yield pixels[len(pixels) // 2]


def test_home_needs_one_card_of_each_unfinished_suit():
    assert codes(next_for_home(BOARD)) == "4C AD AH"


@pytest.mark.parametrize("theme", LOOKS)
def test_both_highlights_show_without_colour(theme):
    buried, needed, *run = grey_strips(BOARD, theme, "1")
    assert abs(needed - buried) > 80
    assert min(run) - buried > 20
    for marks in ({}, {"hint": Move("2", "h")}):
        ((needed,), (plain,)) = (grey_strips(BOARD, theme, pile, **marks) for pile in "23")
        assert abs(needed - plain) > 80


@pytest.mark.parametrize("theme", LOOKS)
def test_a_gap_parts_the_run_from_what_it_buries(theme):
    spot = layout.left("1") + layout.CARD_WIDTH // 2, layout.COLUMN_TOP + 2 * layout.ROOMY + 4
    off, on = (
        draw_board(BOARD, look(theme, highlights=on)).convert("RGB").getpixel(spot) for on in (False, True)
    )
    assert (off, on) == (theme.paper, theme.table)


def test_a_card_in_a_cell_is_highlighted_too():
    spot, theme = (layout.left("a") + layout.CARD_WIDTH // 2, layout.SHELF_TOP + 20), theme_named()
    picture = draw_board(BOARD, look(theme, highlights=True)).convert("RGB")
    assert picture.getpixel(spot) == theme.inks[BY_CODE["AD"].suit]


@given(games())
def test_every_column_ends_within_the_picture(game):
    image = draw_board(game.board, look(theme_named(), highlights=True))
    feet = {image.getpixel((layout.left(pile) + 40, image.height - 1)) for pile in COLUMNS}
    assert feet == {image.getpixel((0, image.height - 1))}


@pytest.mark.parametrize("theme", LOOKS)
def test_pictures_stay_under_48_kib(theme):
    for number, line in WINS.items():
        for played in range(len(line)):
            game = after(number, " ".join(line[:played]))
            assert len(png(draw_board(game.board, look(theme, highlights=True), game.last))) < 48 * 1024


def test_words_say_the_same():
    lines = in_words(BOARD, str, highlights=True).splitlines()
    assert lines[1] == (
        "Home needs next: 4 of clubs in column 2, uncovered; ace of diamonds in cell a; "
        "ace of hearts in column 1, under 2 cards."
    )
    assert "Column 1: a run of 2 (8 of hearts, 9 of spades), on ace of hearts, king of diamonds." in lines
    ending = in_words(drawn("KS KH\nQH ..", home="KC KD JH QS"), str, highlights=True)
    assert "Column 1: a run of 2 (queen of hearts, king of spades)." in ending
    assert "run" not in in_words(BOARD, str, highlights=False) and "needs" not in in_words(
        BOARD, str, highlights=False
    )
