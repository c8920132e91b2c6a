"""The picture of a win: the kings at home, and a fan of cards in a shower of suits."""

import random
from functools import cache
from math import cos, radians, sin

from PIL import Image, ImageDraw

from engine.board import HOME, PILES, Board
from engine.cards import ACE, KING, Card, Suit
from render import layout
from render.board import draw_board
from render.look import Look
from render.pen import Pen, on_palette
from render.shapes import SUITS
from render.sprites import CARD, Mark, sprites_for
from render.theme import Theme

_WON = Board(((),) * len(PILES), (KING,) * len(Suit))
_FAN_TOP, _FAN_RADIUS, _FAN_DEGREES = 170, 520, 5.6
_WORDS = (560, 170)


def draw_win(look: Look, cheer: str, caption: str, height: int, cell_count: int) -> Image.Image:
    theme = look.theme
    image = _celebration(theme, height, cell_count).copy()
    # This covers the English label, as none is narrower, so all languages share the celebration.
    sprites_for(theme).paste_label(image, HOME, Mark.NONE, look.translate)
    pen, room = Pen(_WORDS, theme.table, scale=2), _WORDS[0] - 16
    pen.text(cheer, (_WORDS[0] / 2, 90), 104, theme.accent, room=room)
    pen.text(caption, (_WORDS[0] / 2, 150), 34, theme.label, room=room)
    image.paste(pen.sprite(theme), ((layout.WIDTH - _WORDS[0]) // 2, layout.HEIGHTS[0] - _WORDS[1] - 110))
    return image


@cache
def _celebration(theme: Theme, height: int, cell_count: int) -> Image.Image:
    size = (layout.WIDTH, height - layout.SHELF_HEIGHT)
    table = _confetti(theme, size).convert("RGB")
    outline = Image.new("L", CARD)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, CARD[0] - 1, CARD[1] - 1), layout.CORNER, fill=255)
    for rank in range(KING, ACE - 1, -1):
        suit = layout.HOME_ORDER[rank % len(Suit)]
        card = sprites_for(theme).card(Card(rank, suit), Mark.NONE, theme.table, theme.table).convert("RGBA")
        card.putalpha(outline)
        angle = (7 - rank) * _FAN_DEGREES
        card = card.rotate(-angle, Image.Resampling.BICUBIC, expand=True)
        x = layout.WIDTH / 2 + _FAN_RADIUS * sin(radians(angle))
        y = _FAN_TOP + _FAN_RADIUS * (1 - cos(radians(angle)))
        table.paste(card, (round(x - card.width / 2), round(y - card.height / 2)), card)
    image = draw_board(
        _WON.with_cells(cell_count), Look(theme, translate=str, highlights=False), height=height
    )
    image.paste(on_palette(table, theme), (0, layout.SHELF_HEIGHT))
    return image


def _confetti(theme: Theme, size: tuple[int, int]) -> Image.Image:
    """Small suits down both sides, clear of the words."""
    pen, chance = Pen(size, theme.table, scale=2), random.Random(617)
    side = (layout.WIDTH - _WORDS[0]) // 2
    for y in range(24, size[1] - 16, 44):
        for left in (0, layout.WIDTH - side):
            spot = (left + chance.uniform(20, side - 20), y + chance.uniform(-6, 6))
            colour = chance.choice((theme.accent, theme.slot, theme.slot))
            pen.shape(SUITS[chance.choice(list(Suit))], spot, chance.uniform(9, 15), colour)
    return pen.sprite(theme)
