"""A month of dailies. Each date is a tile, whose emblem says what its colour says."""

from calendar import monthcalendar
from collections.abc import Mapping, Sequence
from datetime import date
from math import cos, sin, tau
from typing import Literal, NamedTuple, TypeAlias

from PIL import Image

from engine.phrase import say
from render.look import Look
from render.pen import Box, Pen
from render.shapes import Point, disc
from render.theme import Colour, Theme, blend

Mark: TypeAlias = Literal["clean", "won", "hinted", "playing", "open", "frozen", "unfinished", "missed"]

LEGEND: dict[Mark, str] = {
    # Translators: the calendar's legend, where each entry has room for about 15 letters.
    "clean": say("clean win"),
    "won": say("win"),
    "hinted": say("with hints"),
    "playing": say("in progress"),
    "open": say("still open"),
    "frozen": say("freeze spent"),
    "unfinished": say("not finished"),
    "missed": say("missed"),
}

# Every month has this size, so that the buttons under it stay where they are.
SIZE = (784, 820)
_MARGIN, _TOP, _BOTTOM = 14, 112, 652
_ACROSS = SIZE[0] - 2 * _MARGIN
_GAP = 5  # around each tile
_TEXT = 28  # which reads on a phone


class Page(NamedTuple):
    month: date
    title: str
    weekdays: Sequence[str]  # from Monday
    dailies: Mapping[date, tuple[Mark, int | None]]  # with a win's moves over par
    today: date


class _Paint(NamedTuple):
    fill: Colour
    outline: Colour | None
    ink: Colour
    emblem: Colour


def draw_calendar(look: Look, page: Page) -> Image.Image:
    theme, weeks = look.theme, monthcalendar(page.month.year, page.month.month)
    pen, width, height = Pen(SIZE, theme.shelf, scale=2), _ACROSS / 7, (_BOTTOM - _TOP) / len(weeks)
    pen.text(page.title, (_MARGIN + _GAP, 54), 42, theme.label, "ls", _ACROSS - 2 * _GAP)
    for column, name in enumerate(page.weekdays):
        at = (_MARGIN + (column + 0.5) * width, _TOP - 12)
        pen.text(name, at, _TEXT, theme.label, room=width - 2 * _GAP)
    for row, week in enumerate(weeks):
        for column, number in enumerate(week):
            if number:
                left, top = _MARGIN + column * width, _TOP + row * height
                _date(
                    pen, theme, (left, top, left + width, top + height), page.month.replace(day=number), page
                )
    _legend(pen, look)
    return pen.sprite(theme)


def against_par(over: int) -> str:
    return f"{over:+}".replace("-", "−") if over else "±0"


def _date(pen: Pen, theme: Theme, place: Box, day: date, page: Page) -> None:
    left, top, right, bottom = tile = _within(place, _GAP)
    mark, over_par = page.dailies.get(day, (None, None))
    paint = _paint(theme, mark)
    pen.box(tile, 12, paint.fill, paint.outline, 2)
    if day == page.today:
        pen.box(_within(place, -3), 19, None, theme.accent, 6)
    pen.text(str(day.day), (left + 10, top + 31), _TEXT, paint.ink, "ls")
    if over_par is None:
        _emblem(pen, mark, (right - 30, bottom - 29), 20, paint.emblem)
    else:
        _emblem(pen, mark, (right - 24, top + 22), 15, paint.emblem)
        pen.text(against_par(over_par), (right - 10, bottom - 11), 36, paint.ink, "rs", right - left - 20)


def _legend(pen: Pen, look: Look) -> None:
    theme, width = look.theme, _ACROSS / 3
    places = [(_MARGIN + _GAP + x * width, _BOTTOM + 36 + y * 47) for y in range(3) for x in range(3)]
    for (x, y), mark in zip(places, LEGEND, strict=False):
        paint = _paint(theme, mark)
        pen.box((x, y - 19, x + 38, y + 19), 8, paint.fill, paint.outline, 2)
        _emblem(pen, mark, (x + 19, y), 13, paint.emblem)
    x, y = places[-1]
    pen.text(against_par(2), (x + 19, y + 9), _TEXT, theme.label)
    # Translators: follows "+2" in the calendar's legend.
    words = [*LEGEND.values(), say("moves over par")]
    for (x, y), text in zip(places, words, strict=True):
        pen.text(look.translate(text), (x + 47, y + 9), _TEXT, theme.label, "ls", width - 55)


def _paint(theme: Theme, mark: Mark | None) -> _Paint:
    """A finished daily is a card, and one that was not played is an empty pile."""
    ink, faint = theme.inks[0], blend(theme.shelf, theme.label, 0.5)
    match mark:
        case "clean":
            return _Paint(theme.moved, None, ink, ink)
        case "won":
            return _Paint(theme.paper, None, ink, ink)
        case "hinted":
            return _Paint(theme.hinted, None, ink, ink)
        case "playing" | "open":
            return _Paint(theme.table, theme.slot, theme.label, theme.accent)
        case "frozen":
            return _Paint(theme.table, theme.hint, theme.label, theme.hint)
        case "unfinished":
            return _Paint(theme.table, theme.slot, theme.label, theme.label)
        case "missed":
            return _Paint(theme.shelf, theme.slot, theme.label, faint)
    return _Paint(theme.shelf, None, faint, faint)


def _emblem(pen: Pen, mark: Mark | None, centre: Point, radius: float, colour: Colour) -> None:
    def stroke(*points: Point, width: float = 0.36) -> None:
        pen.line(
            [(centre[0] + x * radius, centre[1] + y * radius) for x, y in points], colour, width * radius
        )

    def fill(*shape: list[Point]) -> None:
        pen.shape(list(shape), centre, radius, colour)

    match mark:
        case "clean":
            fill([_polar(step / 10, 0.5 if step % 2 else 1.1) for step in range(10)])
        case "won":
            stroke((-0.8, 0), (-0.25, 0.55), (0.8, -0.65))
        case "hinted":  # a light bulb
            fill(disc(0, -0.35, 0.68))
            stroke((0, 0), (0, 0.58), width=0.66)
            stroke((0, 0.74), (0, 1), width=0.56)
        case "playing":
            fill(*(disc(x, 0, 0.27) for x in (-0.75, 0, 0.75)))
        case "open":
            fill([(-0.6, -0.8), (0.85, 0), (-0.6, 0.8)])
        case "frozen":
            for arm in (step / 6 for step in range(6)):
                stroke((0, 0), _polar(arm, 1.05), width=0.18)
                stroke(_polar(arm - 0.055, 0.92), _polar(arm, 0.55), _polar(arm + 0.055, 0.92), width=0.14)
        case "unfinished":
            stroke((-0.62, -0.62), (0.62, 0.62), width=0.3)
            stroke((-0.62, 0.62), (0.62, -0.62), width=0.3)
        case "missed":
            stroke((-0.55, 0), (0.55, 0), width=0.28)


def _polar(turn: float, distance: float) -> Point:
    """Clockwise from the top."""
    return distance * sin(tau * turn), -distance * cos(tau * turn)


def _within(box: Box, by: float) -> Box:
    left, top, right, bottom = box
    return left + by, top + by, right - by, bottom - by
