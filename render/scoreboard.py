"""The strip above a shared board: the lives, a few words, and the streak."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from engine.cards import Suit
from render import layout
from render.pen import Pen
from render.shapes import FLAME, SUITS, Point
from render.theme import Colour, Theme

_HEIGHT, _HEART, _PITCH, _EDGE = 68, 24, 58, 44
_MIDDLE = _HEIGHT / 2
_CRACK = [(0.05, -0.7), (-0.22, -0.15), (0.2, 0.15), (-0.08, 0.55), (0.02, 1.05)]


class Score(NamedTuple):
    lives: int
    most_lives: int
    streak: int
    words: str
    alarm: bool = False  # a life has just gone


def with_scoreboard(picture: Image.Image, theme: Theme, score: Score) -> Image.Image:
    image = picture.crop((0, -_HEIGHT, picture.width, picture.height))
    image.paste(_strip(theme, score))
    return image


@lru_cache(64)
def _strip(theme: Theme, score: Score) -> Image.Image:
    """In the colours of a card, so that its hearts are not taken for the table's."""
    red, black = theme.inks[Suit.HEARTS], theme.inks[Suit.SPADES]
    ground, bright, ink = (red, theme.paper, theme.paper) if score.alarm else (theme.paper, red, black)
    pen = Pen((layout.WIDTH, _HEIGHT), ground, scale=3)
    for life in range(score.most_lives):
        centre = (_EDGE + _PITCH * life, _MIDDLE)
        pen.shape(SUITS[Suit.HEARTS], centre, _HEART, bright)
        if score.alarm and life == score.lives:
            _crack(pen, centre, ground)
        elif life >= score.lives:
            pen.shape(SUITS[Suit.HEARTS], (centre[0], centre[1] - 0.5), _HEART - 5, ground)
    room = layout.WIDTH - 2 * (_EDGE + _PITCH * score.most_lives - _HEART)
    pen.text(score.words, (layout.WIDTH / 2, _MIDDLE + 13), 38, ink, room=room)
    flame = layout.WIDTH - _EDGE
    pen.shape(FLAME, (flame, _MIDDLE), _HEART + 2, bright)
    pen.text(str(score.streak), (flame - _HEART - 6, _MIDDLE + 17), 52, ink, "rs", room=2 * _PITCH)
    return pen.sprite(theme)


def _crack(pen: Pen, centre: Point, colour: Colour) -> None:
    pen.line([(centre[0] + x * _HEART, centre[1] + y * _HEART) for x, y in _CRACK], colour, 5)
