"""Where everything sits, in pixels. Phones show the picture at about 40%."""

from engine.board import CELLS, COLUMNS, Pile
from engine.cards import Suit

WIDTH = 800
CARD_WIDTH, CARD_HEIGHT, CORNER = 92, 114, 9
PITCH, MARGIN = 98, 11
INNER_WIDTH = WIDTH - 2 * MARGIN
LABEL_HEIGHT = 36
SHELF_TOP = 42  # of the cards in the cells and at home
SHELF_HEIGHT = SHELF_TOP + CARD_HEIGHT + 10
COLUMN_TOP = SHELF_HEIGHT + LABEL_HEIGHT + 8

# How much of a covered card shows. The tightest still clears its rank and suit.
ROOMY, TIGHT = 46, 40
# With highlights, a column's last run stands this far apart. The bottom margin has room for it.
RUN_GAP = 8

# The first holds 19 in 20 positions of real games, so the buttons under the picture seldom jump.
_FIXED = COLUMN_TOP + CARD_HEIGHT + MARGIN
HEIGHTS = tuple(_FIXED + TIGHT * (cards - 1) for cards in (13, 16, 19))

# Colours alternate, so that neighbouring foundations are easy to tell apart.
HOME_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)


def least_height(longest_column: int) -> int:
    return _FIXED + TIGHT * (longest_column - 1)


def height_for(longest_column: int) -> int:
    needed = least_height(longest_column)
    # A position that was typed in, not dealt, can hold a longer column than play ever makes.
    return next((height for height in HEIGHTS if height >= needed), needed)


def spacing(cards: int, height: int) -> int:
    return min(ROOMY, (height - _FIXED) // max(cards - 1, 1))


def left(pile: Pile) -> int:
    if pile in COLUMNS:
        return MARGIN + PITCH * COLUMNS.index(pile)
    return MARGIN + (PITCH - 2) * CELLS.index(pile)


def home_left(suit: Suit) -> int:
    """The shelf's two groups are drawn a little tighter than the columns, to leave a gap between them."""
    return WIDTH - MARGIN - CARD_WIDTH - (PITCH - 2) * (len(HOME_ORDER) - 1 - HOME_ORDER.index(suit))
