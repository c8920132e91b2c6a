"""The strip above a shared board: the lives, a few words, the danger and the streak."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from engine.cards import Suit
from render import layout
from render.pen import Pen
from render.shapes import FLAME, SUITS, Point, Shape
from render.theme import Colour, Theme

_HEIGHT, _HEART, _PITCH, _EDGE = 68, 24, 58, 44
_MIDDLE = _HEIGHT / 2
_WARNING_LEFT, _WARNING_WIDTH = 462, 186
_TRIANGLE: Shape = [[(0, -0.92), (1.06, 0.86), (-1.06, 0.86)]]
_CRACK = [(0.05, -0.7), (-0.22, -0.15), (0.2, 0.15), (-0.08, 0.55), (0.02, 1.05)]


class Mood(Enum):
    CALM = auto()
    ALARM = auto()  # a life has just gone
    CHEER = auto()  # a save


class Score(NamedTuple):
    lives: int
    most_lives: int
    streak: int
    words: str
    mood: Mood = Mood.CALM
    danger: tuple[int, int] | None = None  # so many buttons lose, of so many


def with_scoreboard(picture: Image.Image, theme: Theme, score: Score) -> Image.Image:
    image = picture.crop((0, -_HEIGHT, picture.width, picture.height))
    # The warning is pasted on, so that a strip need not be drawn for each number of buttons.
    image.paste(_strip(theme, score._replace(danger=None), has_warning=bool(score.danger)))
    if score.danger:
        image.paste(_warning(theme, *score.danger), (_WARNING_LEFT, 0))
    return image


@lru_cache(128)
def _strip(theme: Theme, score: Score, has_warning: bool) -> Image.Image:
    """In the colours of a card, so that its hearts are not taken for the table's."""
    red, black = theme.inks[Suit.HEARTS], theme.inks[Suit.SPADES]
    ground, bright, ink = {
        Mood.CALM: (theme.paper, red, black),
        Mood.ALARM: (red, theme.paper, theme.paper),
        Mood.CHEER: (theme.hinted, red, black),
    }[score.mood]
    pen = Pen((layout.WIDTH, _HEIGHT), ground, scale=3)
    for life in range(score.most_lives):
        centre = (_EDGE + _PITCH * life, _MIDDLE)
        pen.shape(SUITS[Suit.HEARTS], centre, _HEART, bright)
        if score.mood is Mood.ALARM and life == score.lives:
            _crack(pen, centre, ground)
        elif life >= score.lives:
            pen.shape(SUITS[Suit.HEARTS], (centre[0], centre[1] - 0.5), _HEART - 5, ground)
    left = _EDGE + _PITCH * score.most_lives - _HEART
    right = _WARNING_LEFT - 10 if has_warning else layout.WIDTH - left
    pen.text(score.words, ((left + right) / 2, _MIDDLE + 13), 38, ink, room=right - left)
    flame = layout.WIDTH - _EDGE
    pen.shape(FLAME, (flame, _MIDDLE), _HEART + 2, bright)
    pen.text(str(score.streak), (flame - _HEART - 6, _MIDDLE + 17), 52, ink, "rs", room=_PITCH + 10)
    return pen.sprite(theme)


@lru_cache(128)
def _warning(theme: Theme, losing: int, buttons: int) -> Image.Image:
    ground, ink = theme.moved, theme.inks[Suit.SPADES]
    pen, centre = Pen((_WARNING_WIDTH, _HEIGHT), ground, scale=3), (44, _MIDDLE)
    pen.shape(_TRIANGLE, centre, 30, theme.inks[Suit.HEARTS])
    pen.text("!", (centre[0], _MIDDLE + 20), 44, ground)
    pen.text(f"{losing}/{buttons}", (130, _MIDDLE + 17), 52, ink, room=96)
    return pen.sprite(theme)


def _crack(pen: Pen, centre: Point, colour: Colour) -> None:
    pen.line([(centre[0] + x * _HEART, centre[1] + y * _HEART) for x, y in _CRACK], colour, 5)
