from io import BytesIO

from PIL import Image

from render.replay import replay_gif
from render.theme import theme_named
from tests.support.boards import after
from tests.support.lines import WINS
from tests.support.looks import look


def test_a_replay_of_70_moves_is_under_a_mebibyte():
    game = after(617, " ".join([WINS[617][0], *["ab", "ba"] * 15, *WINS[617][1:]]))
    gif = replay_gif(game, look(theme_named()), "Deal 617")
    assert game.moves == 70
    assert Image.open(BytesIO(gif)).n_frames > 70 and len(gif) < 2**20
