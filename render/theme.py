"""The colours of a board, and the one small palette that its picture is drawn on."""

from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]
Inks: TypeAlias = tuple[Colour, Colour, Colour, Colour]  # by Suit


@dataclass(frozen=True)
class Theme:
    table: Colour
    shelf: Colour  # behind the cells and home
    slot: Colour  # the outline of an empty pile
    label: Colour
    paper: Colour
    edge: Colour
    moved: Colour  # the paper of cards that just moved
    accent: Colour
    hinted: Colour  # the paper of cards that a hint would move
    hint: Colour
    inks: Inks
    # Red suits stay warm and black suits cool, since the game turns on telling those two apart.
    four_inks: Inks
    buried: Colour = (223, 224, 218)  # the paper of cards that lie under a column's last run

    @property
    def colours(self) -> list[Colour]:
        """Each pair of colours that meet, with the shades between them that smooth the edge."""
        papers = (self.paper, self.moved, self.hinted, self.buried)
        meetings = [(paper, ink, 3) for paper in papers for ink in dict.fromkeys(self.inks)]
        meetings += [(paper, self.edge, 1) for paper in papers]
        for ground in (self.table, self.shelf):
            meetings += [(ground, self.label, 3), (ground, self.slot, 2), (ground, self.edge, 1)]
            meetings += [(ground, self.accent, 3), (ground, self.hint, 3)]
        meetings += [(self.moved, self.accent, 1), (self.hinted, self.hint, 1)]
        shades = (
            blend(one, other, step / (between + 1))
            for one, other, between in meetings
            for step in range(between + 2)
        )
        return list(dict.fromkeys(shades))


def blend(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


_BLACK, _RED = (24, 26, 33), (204, 22, 44)
_SILVER, _ROSE = (232, 236, 244), (255, 118, 128)

THEMES = {
    "felt": Theme(
        table=(23, 104, 74),
        shelf=(14, 74, 53),
        slot=(72, 146, 116),
        label=(226, 243, 233),
        paper=(253, 252, 246),
        edge=(132, 146, 138),
        moved=(255, 235, 160),
        accent=(255, 196, 54),
        hinted=(196, 236, 255),
        hint=(72, 200, 255),
        inks=(_BLACK, _RED, _RED, _BLACK),
        four_inks=((14, 88, 190), (206, 92, 0), _RED, _BLACK),
    ),
    "midnight": Theme(
        table=(23, 26, 40),
        shelf=(13, 15, 26),
        slot=(70, 78, 110),
        label=(196, 204, 228),
        paper=(54, 61, 86),
        buried=(28, 32, 48),
        edge=(104, 114, 148),
        moved=(84, 68, 28),
        accent=(255, 200, 70),
        hinted=(18, 74, 100),
        hint=(80, 206, 255),
        inks=(_SILVER, _ROSE, _ROSE, _SILVER),
        four_inks=((122, 196, 255), (255, 172, 64), _ROSE, _SILVER),
    ),
    "daylight": Theme(
        table=(226, 219, 204),
        shelf=(207, 197, 177),
        slot=(150, 138, 114),
        label=(48, 42, 32),
        paper=(255, 255, 255),
        buried=(222, 224, 227),
        edge=(96, 90, 80),
        moved=(255, 234, 150),
        accent=(150, 78, 0),
        hinted=(198, 232, 255),
        hint=(0, 92, 176),
        inks=(_BLACK, _RED, _RED, _BLACK),
        four_inks=((14, 88, 190), (206, 92, 0), _RED, _BLACK),
    ),
}
DEFAULT_THEME = "felt"


@cache
def theme_named(name: str = DEFAULT_THEME, four_colours: bool = False) -> Theme:
    theme = THEMES.get(name, THEMES[DEFAULT_THEME])
    return replace(theme, inks=theme.four_inks) if four_colours else theme
