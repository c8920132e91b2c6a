"""A move beside a better one. They share a board, because two boards are too small to read on a phone."""

from cmath import rect
from functools import partial
from math import radians

from PIL import Image, ImageChops, ImageDraw

from engine.board import CELLS, HOME, Board, Move, Pile
from engine.game import Step
from engine.phrase import say
from render import layout
from render.board import draw_board
from render.look import Look
from render.pen import Pen
from render.theme import Colour, Theme

_LEGEND, _TEXT = 100, 34
_HEAD, _BARB = 30, rect(1, radians(28))
_YOURS = say("Your move")
# Translators: the legend of a better move than the player's.
_INSTEAD = say("Better")


def draw_comparison(board: Board, look: Look, played: Move, better: Move) -> Image.Image:
    """The position before both moves, each with its cards marked, an arrow and a line of the legend."""
    theme, draw = look.theme, partial(draw_board, board, look)
    plain = draw()
    image = plain.copy()
    for marked in (draw(last=Step(played, board.moving(played))), draw(hint=better)):
        changed = ImageChops.difference(plain.convert("RGB"), marked.convert("RGB")).convert("L")
        image.paste(marked, mask=changed.point(lambda difference: 255 * bool(difference)))

    legend = Pen((layout.WIDTH, _LEGEND), theme.shelf, scale=2)
    for row, (move, colour, text) in enumerate(
        ((played, theme.accent, _YOURS), (better, theme.hint, _INSTEAD))
    ):
        # Side by side, for when the two moves share a pile.
        tail, tip = (end + 16 * row - 8 for end in _ends(board, move, image.height))
        _arrow(image, theme, tail, tip, colour)
        legend.box((16, 24 + 44 * row, 56, 34 + 44 * row), 5, colour)
        legend.text(look.translate(text), (68, 40 + 44 * row), _TEXT, theme.label, "ls", layout.WIDTH - 84)
    image = image.crop((0, 0, layout.WIDTH, image.height + _LEGEND))
    image.paste(legend.sprite(theme), (0, plain.height))
    return image


def _ends(board: Board, move: Move, height: int) -> tuple[complex, complex]:
    """Low on the exposed cards, clear of their ranks."""

    def foot(pile: Pile) -> complex:
        if pile == HOME:
            left, top = layout.home_left(board.moving(move)[0].suit), layout.SHELF_TOP
        elif pile in CELLS:
            left, top = layout.left(pile), layout.SHELF_TOP
        else:
            cards = len(board[pile])
            left = layout.left(pile)
            top = layout.COLUMN_TOP + max(cards - 1, 0) * layout.spacing(cards, height)
        return complex(left + layout.CARD_WIDTH / 2, top + layout.CARD_HEIGHT - 24)

    return foot(move.source), foot(move.target)


def _arrow(image: Image.Image, theme: Theme, tail: complex, tip: complex, colour: Colour) -> None:
    back = (tail - tip) / abs(tail - tip) * _HEAD
    strokes = [(tail, tip), (tip + back * _BARB, tip), (tip + back / _BARB, tip)]
    draw = ImageDraw.Draw(image)
    for ink, width in ((theme.colours.index(theme.shelf), 9), (theme.colours.index(colour), 5)):
        for stroke in strokes:
            draw.line([(end.real, end.imag) for end in stroke], ink, width)
            for end in stroke:
                draw.circle((end.real, end.imag), width // 2, ink)
