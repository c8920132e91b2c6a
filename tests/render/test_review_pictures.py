from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageSequence

from engine.board import Move
from render import chart, layout
from render.comparison import draw_comparison
from render.replay import replay_gif
from render.theme import theme_named
from tests.support.boards import after
from tests.support.looks import look

FELT = theme_named()


@pytest.mark.parametrize("first", [0, 13, 97])
@pytest.mark.parametrize("level", [0, 20, 40])
def test_the_labels_of_neighbouring_moves_keep_apart_and_in_the_picture(first, level):
    drawn = chart.Chart(FELT, "", 100, 40)
    for place, text in enumerate(["13", "14", "15", "16: lost"]):
        drawn.flag(drawn.at(first + place, level), text)
    for one, other in combinations(drawn.labels, 2):
        assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]
    assert all(left >= 0 and right <= chart.SIZE[0] for left, _, right, _ in drawn.labels)


def test_the_losing_move_is_flagged_at_its_own_number():
    picture = chart.review_chart(look(FELT), [40, 40, 40, None, None], {3: "3: lost"}).convert("RGB")
    grid = chart.Chart(FELT, "", 4, 40)
    assert [picture.getpixel(grid.at(moves, 40)) for moves in (2, 3)] == [FELT.accent, FELT.label]


def test_a_comparison_marks_the_cards_of_both_moves():
    picture = draw_comparison(after(1).board, look(FELT), Move("3", "a"), Move("6", "b")).convert("RGB")

    def paper(pile, cards):
        return picture.getpixel((layout.left(pile) + 8, layout.COLUMN_TOP + (cards - 1) * layout.ROOMY + 60))

    assert [paper("3", 7), paper("6", 6), paper("8", 6)] == [FELT.moved, FELT.hinted, FELT.paper]


def test_each_frame_of_a_replay_has_its_own_move_number():
    gif = Image.open(BytesIO(replay_gif(after(1, "3a 32 7b"), look(FELT), "Deal 1")))
    box = (0, layout.HEIGHTS[0], layout.WIDTH, gif.height - 8)
    assert len({frame.convert("RGB").crop(box).tobytes() for frame in ImageSequence.Iterator(gif)}) == 4
