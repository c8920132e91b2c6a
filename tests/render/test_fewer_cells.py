import pytest

from engine.board import CELL_COUNTS, CELLS
from engine.deals import deal
from render import layout
from render.board import draw_board
from render.theme import theme_named
from tests.support.looks import look, win_picture


@pytest.mark.parametrize("count", CELL_COUNTS)
def test_a_picture_has_a_slot_and_a_label_only_for_the_cells_that_there_are(count):
    theme = theme_named()
    for picture in (draw_board(deal(1, count), look(theme)), win_picture(look(theme), cell_count=count)):
        places = (
            picture.crop((left, 0, left + layout.CARD_WIDTH, layout.SHELF_HEIGHT - 1))
            for left in map(layout.left, CELLS)
        )
        assert [len(place.getcolors()) > 1 for place in places] == [True] * count + [False] * (4 - count)
