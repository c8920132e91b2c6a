"""Suits and emblems as outlines, so that no font has to supply them.

Each shape is a list of polygons in a square from -1 to 1, with y pointing down.
"""

from math import cos, sin, tau
from typing import TypeAlias

from engine.cards import JACK, KING, QUEEN, Suit

Point: TypeAlias = tuple[float, float]
Shape: TypeAlias = list[list[Point]]


def _curve(start: Point, *rest: Point) -> list[Point]:
    """A chain of cubic Bézier curves: after the start, two handles and an end for each."""
    points = [start]
    for index in range(0, len(rest), 3):
        corners = (points[-1], *rest[index : index + 3])
        for t in (step / 16 for step in range(1, 17)):
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
            x = sum(weight * corner[0] for weight, corner in zip(weights, corners, strict=True))
            y = sum(weight * corner[1] for weight, corner in zip(weights, corners, strict=True))
            points.append((x, y))
    return points


def _mirrored(right_half: list[Point]) -> list[Point]:
    return right_half + [(-x, y) for x, y in reversed(right_half)]


def disc(x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * cos(tau * step / 40), y + radius * sin(tau * step / 40)) for step in range(40)]


_STEM = _mirrored([(0, -0.2), *_curve((0.08, 0.1), (0.08, 0.6), (0.2, 0.85), (0.42, 1))])
_HEART = _curve((0, -0.5), (0.15, -1.12), (0.98, -1.08), (0.98, -0.36), (0.98, 0.12), (0.35, 0.5), (0, 1))
_SPADE = _curve((0, -1), (0.3, -0.52), (0.92, -0.22), (0.92, 0.24), (0.92, 0.76), (0.2, 0.82), (0, 0.26))
_DIAMOND = _curve((0, -1), (0.22, -0.64), (0.5, -0.3), (0.8, 0), (0.5, 0.3), (0.22, 0.64), (0, 1))

SUITS: dict[Suit, Shape] = {
    Suit.CLUBS: [
        disc(0, -0.56, 0.44),
        disc(-0.55, 0.2, 0.44),
        disc(0.55, 0.2, 0.44),
        disc(0, 0, 0.24),
        _STEM,
    ],
    Suit.DIAMONDS: [_mirrored(_DIAMOND)],
    Suit.HEARTS: [_mirrored(_HEART)],
    Suit.SPADES: [_mirrored(_SPADE), _STEM],
}

_BAND = _mirrored([(0, 0.74), (0.86, 0.74), (0.86, 0.94), (0, 0.94)])
_SHIELD = _curve((0, -0.96), (0.3, -0.76), (0.6, -0.72), (0.84, -0.72), (0.9, 0.2), (0.55, 0.7), (0, 1))

# A shield, a tiara and a crown. Each has room in its middle for a small suit.
COURT: dict[int, Shape] = {
    JACK: [_mirrored(_SHIELD)],
    QUEEN: [
        _mirrored(
            [(0, -0.8), (0.26, -0.24), (0.58, -0.62), (0.66, -0.1), (1.08, -0.3), (0.86, 0.62), (0, 0.62)]
        ),
        *(disc(x * side, y, 0.13) for x, y in ((0, -0.86), (0.58, -0.68), (1.08, -0.36)) for side in (-1, 1)),
        _BAND,
    ],
    KING: [_mirrored([(0, -1), (0.5, -0.26), (1.08, -0.76), (0.86, 0.62), (0, 0.62)]), _BAND],
}

# The emblem of a streak.
FLAME: Shape = [
    _curve(
        (0.02, -1),
        *((0.12, -0.5), (0.74, -0.25), (0.74, 0.32)),
        *((0.74, 0.7), (0.5, 0.93), (0.22, 1)),
        *((0.5, 0.62), (0.12, 0.4), (0.02, 0.12)),
        *((-0.1, 0.42), (-0.48, 0.62), (-0.22, 1)),
        *((-0.85, 0.82), (-0.86, 0.1), (-0.52, -0.36)),
        *((-0.5, -0.2), (-0.42, -0.12), (-0.34, -0.1)),
        *((-0.4, -0.5), (-0.22, -0.82), (0.02, -1)),
    )
]
