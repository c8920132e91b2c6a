"""Charts, in the colours of the player's board."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby, pairwise, product
from math import ceil, dist

from PIL import Image

from engine.phrase import say
from render.look import Look
from render.pen import Box, Pen, font
from render.shapes import Point
from render.theme import Colour, Theme

SIZE = (800, 460)
_LEFT, _RIGHT, _TOP, _BOTTOM = 72, 764, 104, 376
_TEXT = 27  # the smallest that reads on a phone
_LABEL = 34  # the height of a flag's label
_ENTRY = 340  # the width of each entry in the legend


class Chart:
    """A titled grid, on which (0, 0) is the lower left corner."""

    def __init__(self, theme: Theme, title: str, across: float, up: int) -> None:
        self.pen, self.theme = Pen(SIZE, theme.shelf, scale=2), theme
        step = round_step(up / 4)
        self.labels: list[Box] = []  # of the flags
        self._marks: list[Point] = []  # what a label had better not hide
        self._across, self._up = across, max(ceil(up / step), 1) * step
        self.pen.text(title, (24, 46), 34, theme.label, "ls", SIZE[0] - 48)
        for value in range(0, self._up + 1, step):
            self.pen.line([self.at(0, value), self.at(across, value)], theme.slot, 1 if value else 2)
            self.pen.text(str(value), (_LEFT - 12, self.at(0, value)[1] + 9), _TEXT, theme.label, "rs")

    def at(self, x: float, y: float) -> Point:
        return _LEFT + (_RIGHT - _LEFT) * x / self._across, _BOTTOM - (_BOTTOM - _TOP) * y / self._up

    def tick(self, x: float, text: str) -> None:
        self.pen.text(text, (self.at(x, 0)[0], _BOTTOM + 32), _TEXT, self.theme.label)

    def legend(self, *entries: tuple[str, Colour]) -> None:
        for place, (text, colour) in enumerate(entries):
            left = _LEFT + _ENTRY * place
            self.pen.box((left, 434, left + 30, 440), 3, colour)
            self.pen.text(text, (left + 40, 446), _TEXT, self.theme.label, "ls", _ENTRY - 52)

    def curve(self, points: list[Point], colour: Colour, width: float) -> None:
        """A line that the flags' labels keep clear of."""
        self.pen.line(points, colour, width)
        for (x, y), (next_x, next_y) in pairwise(points):
            steps = ceil(dist((x, y), (next_x, next_y)) / 12)
            self._marks += [
                (x + (next_x - x) * n / steps, y + (next_y - y) * n / steps) for n in range(steps)
            ]

    def flag(self, point: Point, text: str) -> None:
        """A dot, tied to a label in the nearest free place."""
        x, y = point
        left, top, right, bottom = box = self._free_place(point, font(_TEXT).getlength(text) + 16)
        self.labels.append(box)
        self.pen.line(
            [point, (min(max(x, left + 8), right - 8), min(max(y, top), bottom))], self.theme.label, 2
        )
        self.pen.box((x - 7, y - 7, x + 7, y + 7), 7, self.theme.label)
        self.pen.box(box, 8, self.theme.label)
        self.pen.text(text, ((left + right) / 2, bottom - 8), _TEXT, self.theme.shelf)

    def _free_place(self, point: Point, width: float) -> Box:
        def drawbacks(box: Box) -> tuple[bool, bool, float]:
            left, top, right, bottom = box[0] - 6, box[1] - 6, box[2] + 6, box[3] + 6
            return (
                any(a < right and left < c and b < bottom and top < d for a, b, c, d in self.labels),
                any(left - 6 < x < right + 6 and top - 6 < y < bottom + 6 for x, y in (point, *self._marks)),
                dist(((left + right) / 2, (top + bottom) / 2), (point[0], point[1] - _LABEL)),
            )

        lefts = range(_LEFT, max(int(SIZE[0] - width), _LEFT + 1), 12)
        tops = range(_TOP - _LABEL - 10, _BOTTOM - _LABEL, 12)
        return min(((x, y, x + width, y + _LABEL) for x, y in product(lefts, tops)), key=drawbacks)

    def image(self) -> Image.Image:
        return self.pen.sprite(self.theme)


def round_step(at_least: float) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= at_least)


def review_chart(look: Look, to_win: Sequence[int | None], flags: dict[int, str]) -> Image.Image:
    """Moves to win after each move played. `flags` label points by the moves played. None leaves a gap.

    A flag where no win is known, as after the losing move, stands level with the last known point.
    """
    theme, translate = look.theme, look.translate
    known = {moves: left for moves, left in enumerate(to_win) if left is not None}
    played, least = max(len(to_win) - 1, 1), known.get(0, 0)
    title = translate(say("Moves still needed to win, move by move"))
    chart = Chart(theme, title, played, max(known.values(), default=1))
    for moves in range(0, played + 1, round_step(played / 8)):
        chart.tick(moves, str(moves))
    chart.curve([chart.at(0, least), chart.at(min(least, played), least - min(least, played))], theme.hint, 3)
    levels = {
        moves: known[max(before for before in known if before <= moves)]
        for moves in flags
        if known and min(known) <= moves <= played
    }
    # Moves that follow each other share the difference to their place, so a gap begins a new curve.
    for _, run in groupby(enumerate(sorted((known | levels).items())), lambda one: one[1][0] - one[0]):
        chart.curve([chart.at(*point) for _, point in run], theme.accent, 5)
    for moves, level in sorted(levels.items()):
        chart.flag(chart.at(moves, level), flags[moves])
    # Translators: a chart's legend. A line is a sequence of moves that wins.
    best = translate(say("the best line found"))
    chart.legend((translate(say("your game")), theme.accent), (best, theme.hint))
    return chart.image()
