"""The parts of a board, each drawn once per theme. A board is then only pastes."""

from enum import IntEnum
from functools import cache, lru_cache
from math import ceil

from PIL import Image

from engine.board import ALL_CELLS, CELLS, COLUMNS, HOME, Pile
from engine.cards import ACE, DECK, QUEEN, RANK_NAMES, Card, Suit
from engine.phrase import Translate, say
from render import layout
from render.layout import CARD_HEIGHT, CARD_WIDTH, CORNER, LABEL_HEIGHT
from render.pen import Pen, font
from render.shapes import COURT, SUITS, Point
from render.theme import Colour, Theme

CARD = (CARD_WIDTH, CARD_HEIGHT)
_WHOLE_CARD = (0, 0, *CARD)
_PRINTED = (4, 4, CARD_WIDTH - 4, CARD_HEIGHT - 4)  # clear of the border and the round corners
_BAND = (4, 4, CARD_WIDTH - 4, 39)  # behind the rank and suit of a card that home needs next
_HOME_WIDTHS = (164, 380)  # of its label: at least, and at most, which is the four foundations
_HOME_MIDDLE = sum(map(layout.home_left, Suit)) // len(Suit) + CARD_WIDTH // 2
_PADDING = 32  # around a label's text, for the ring


class Mark(IntEnum):
    NONE = 0
    MOVED = 1
    HINTED = 2
    BURIED = 3


_BORDERS = (1, 2, 2, 1)  # their widths, by Mark


class Sprites:
    """One theme's parts. They are shared: paste them, and never draw on them."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.papers = (theme.paper, theme.moved, theme.hinted, theme.buried)  # by Mark
        self.highlights = (theme.edge, theme.accent, theme.hint, theme.edge)
        edge, table = (bytes([theme.colours.index(one)]) * CARD_WIDTH for one in (theme.edge, theme.table))
        self.gap = edge + table * (layout.RUN_GAP - 1)  # rows of pixels, between buried cards and a run
        # Wrapped here, and not on the class, so that a look-up need not hash the theme.
        self.card = cache(self._card)
        self.pixels = cache(self._pixels)
        self.slot = cache(self._slot)
        self.label = cache(self._label)
        self.table = cache(self._table)
        self._face = cache(self._draw_face)
        self._blank = cache(self._draw_blank)

    def warm(self) -> None:
        """Draw now what play would otherwise draw in the middle of someone's move."""
        self.table(layout.HEIGHTS[0], ALL_CELLS)
        self.label(HOME, Mark.NONE, False, _home(str))
        for card in DECK:
            for mark in (Mark.NONE, Mark.MOVED, Mark.BURIED):
                self._face(card, mark, False)

    def _card(
        self, card: Card, mark: Mark, ground: Colour, beneath: Colour, is_next: bool = False
    ) -> Image.Image:
        """`beneath` shows in the upper corners: the ground, or the paper of the card under this one.

        `is_next` sets off a card that home needs next.
        """
        image = self._blank(mark, ground, beneath).copy()
        image.paste(self._face(card, mark, is_next), _PRINTED)
        return image

    def _pixels(self, card: Card, mark: Mark, beneath: Colour, is_next: bool) -> memoryview:
        """A card in a column, row by row. Joining these is several times quicker than pasting each card."""
        return memoryview(self._card(card, mark, self.theme.table, beneath, is_next).tobytes())

    def _draw_blank(self, mark: Mark, ground: Colour, beneath: Colour) -> Image.Image:
        pen = Pen(CARD, ground)
        if beneath != ground:
            under = Mark(self.papers.index(beneath))
            pen.box((0, -CORNER, CARD_WIDTH, 2 * CORNER), 0, beneath, self.highlights[under], _BORDERS[under])
        pen.box(_WHOLE_CARD, CORNER, self.papers[mark], self.highlights[mark], _BORDERS[mark])
        return pen.sprite(self.theme)

    def _draw_face(self, card: Card, mark: Mark, is_next: bool) -> Image.Image:
        paper, ink, suit = self.papers[mark], self.theme.inks[card.suit], SUITS[card.suit]
        pen = Pen(CARD, paper)
        if is_next:  # light and dark change places, which takes no eye for colour
            pen.box(_BAND, CORNER - 3, ink)
            _index(pen, card, paper, scale=0.86)
        else:
            _index(pen, card, ink)
        x, y = CARD_WIDTH / 2, 77
        if card.rank in COURT:
            pen.shape(COURT[card.rank], (x, y), 28, ink)
            pen.shape(suit, (x, y + 2), 11, paper)
        else:
            pen.shape(suit, (x, y), 29 if card.rank == ACE else 24, ink)
        return pen.sprite(self.theme).crop(_PRINTED)

    def _slot(self, ground: Colour, mark: Mark, suit: Suit | None = None) -> Image.Image:
        """An empty pile; a foundation shows its suit."""
        colour = self.highlights[mark] if mark else self.theme.slot
        pen = Pen(CARD, ground)
        pen.box(_WHOLE_CARD, CORNER, None, colour, 3 if mark else 2)
        if suit is not None:
            pen.shape(SUITS[suit], (CARD_WIDTH / 2, CARD_HEIGHT / 2), 22, colour)
        return pen.sprite(self.theme)

    def _label(self, pile: Pile, mark: Mark, filled: bool, text: str) -> Image.Image:
        """A pile's name. A move's source is ringed and its target is filled."""
        ground = self.theme.table if pile in COLUMNS else self.theme.shelf
        least, most = _HOME_WIDTHS if pile == HOME else (60, 60)
        width = min(max(ceil(font(31).getlength(text)) + _PADDING, least), most)
        colour = self.highlights[mark] if mark else self.theme.label
        pen = Pen((width, LABEL_HEIGHT), ground)
        if mark:
            pen.box((0, 0, width, LABEL_HEIGHT), LABEL_HEIGHT / 2, colour if filled else None, colour, 2)
        pen.text(text, (width / 2, 28), 31, ground if filled else colour, room=most - _PADDING)
        return pen.sprite(self.theme)

    def _table(self, height: int, cell_count: int = ALL_CELLS) -> Image.Image:
        """The ground with no cards, and every label but home's, so that all languages share it."""
        pen = Pen((layout.WIDTH, height), self.theme.table, scale=1)
        pen.box((0, 0, layout.WIDTH, layout.SHELF_HEIGHT), 0, self.theme.shelf)
        image = pen.sprite(self.theme)
        for pile in (*COLUMNS, *CELLS[:cell_count]):
            self.paste_label(image, pile, Mark.NONE, str)
        return image

    def paste_label(
        self, image: Image.Image, pile: Pile, mark: Mark, translate: Translate, filled: bool = False
    ) -> None:
        label = self.label(pile, mark, filled, _home(translate) if pile == HOME else pile)
        x = (_HOME_MIDDLE if pile == HOME else layout.left(pile) + CARD_WIDTH // 2) - ceil(label.width / 2)
        top = layout.COLUMN_TOP if pile in COLUMNS else layout.SHELF_TOP
        image.paste(label, (x, top - LABEL_HEIGHT - 3))


def _index(pen: Pen, card: Card, colour: Colour, scale: float = 1) -> None:
    """The rank and suit along a card's top, scaled about the middle of that strip."""

    def at(x: float, y: float) -> Point:
        return CARD_WIDTH / 2 + (x - CARD_WIDTH / 2) * scale, 21 + (y - 21) * scale

    if card.rank == 10:  # set tight, to leave the suit its full size
        pen.text("1", at(4, 35), round(43 * scale), colour, "ls")
        pen.text("0", at(24, 35), round(43 * scale), colour, "ls")
    elif card.rank == QUEEN:  # smaller, so that the next card does not cut off the tail
        pen.text("Q", at(22, 32), round(40 * scale), colour)
    else:
        pen.text(RANK_NAMES[card.rank], at(22, 35), round(43 * scale), colour)
    pen.shape(SUITS[card.suit], at(CARD_WIDTH - 23, 21), 15 * scale, colour)


@lru_cache(32)
def _home(translate: Translate) -> str:
    # Translators: the label over the foundations, in one word of up to 12 letters. {pile} is "h".
    return translate(say("home ({pile})", pile=HOME))


@cache
def sprites_for(theme: Theme) -> Sprites:
    return Sprites(theme)
