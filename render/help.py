"""The picture in /help: a move, and how to write it."""

from functools import cache

from engine.board import Move
from engine.deals import deal
from engine.game import Game
from engine.phrase import say
from render import layout
from render.board import draw_board
from render.look import Look
from render.pen import Pen
from render.png import png

_HEIGHT = 720
_CAPTION = (layout.WIDTH, 96)
HELP_ALT_TEXT = say("Deal 1 after 3 a. The next move, 3 2, puts the 8 of diamonds on the 9 of clubs.")


@cache
def help_picture(look: Look) -> bytes:
    board = Game.begin(deal(1)).play(Move("3", "a")).board
    image = draw_board(board, look, hint=Move("3", "2"), height=_HEIGHT)
    theme = look.theme
    pen = Pen(_CAPTION, theme.shelf, scale=2)
    pen.text("/move 3 2", (layout.WIDTH / 2, 44), 42, theme.hint)
    # Translators: this stands under the command "/move 3 2" and says what it does.
    meaning = look.translate(say("plays from column 3 to column 2"))
    pen.text(meaning, (layout.WIDTH / 2, 82), 31, theme.label, room=layout.INNER_WIDTH)
    image.paste(pen.sprite(theme), (0, image.height - _CAPTION[1]))
    return png(image)
