"""Recognising a deal in disguise."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, permutations

from engine.board import Board
from engine.cards import DECK, RED, Card, Suit
from engine.deals import deal
from engine.plan import shape

# Two unrelated deals have about one card that lies on the same card in both.
TELLTALE = 10
# For endings, which have fewer pairs left. Unrelated ones hardly ever share more than three.
_FEWEST_TELLTALE = 5
# The bits of `_pairs` for cards that fit on each other.
_FITTING = sum(
    1 << len(DECK) * low + high
    for low, under in enumerate(DECK)
    for high, over in enumerate(DECK)
    if over.fits_on(under)
)
# The eight ways to rename the suits that leave the game the same.
_RENAMINGS = [
    order for order in permutations(Suit) if (order[Suit.HEARTS] in RED) == (order[Suit.DIAMONDS] in RED)
]


def resembles(board: Board, dealt: Board) -> bool:
    """Whether `board` comes from `dealt`, even with columns reordered, suits swapped or moves played.

    `dealt` may be any position. Cards that fit on each other are no evidence: unrelated endings share many.
    So an ending that is nearly sorted resembles only itself.
    """
    theirs = _pairs(dealt) & ~_FITTING
    disguises = [_pairs(board, suits) & ~_FITTING for suits in _RENAMINGS]
    # Play never makes a pair that does not fit, so all those of the later position are in the earlier one.
    needed = min(TELLTALE, theirs.bit_count(), disguises[0].bit_count())
    if needed < _FEWEST_TELLTALE:
        return shape(dealt) in disguised_shapes(board)
    return any((theirs & pairs).bit_count() >= needed for pairs in disguises)


def disguised_shapes(board: Board) -> set[object]:
    """The `shape` of this position, with its suits swapped in each way that leaves the game the same."""
    return {shape(_renamed(board, suits)) for suits in _RENAMINGS}


def resembles_any(board: Board, numbers: Iterable[int]) -> bool:
    """Whether `board` comes from any of these deals, for little more than the cost of one."""
    disguises, deals = [_pairs(board, suits) for suits in _RENAMINGS], map(_pairs_of_deal, numbers)
    return any((dealt & pairs).bit_count() >= TELLTALE for dealt in deals for pairs in disguises)


def _renamed(board: Board, suits: Sequence[Suit]) -> Board:
    piles = (tuple(Card(card.rank, suits[card.suit]) for card in pile) for pile in board.piles)
    return Board(tuple(piles), tuple(board.home[suits.index(suit)] for suit in Suit))


@lru_cache(10_000)
def _pairs_of_deal(number: int) -> int:
    return _pairs(deal(number))


def _pairs(board: Board, suits: Sequence[Suit] = tuple(Suit)) -> int:
    """A bit for each card that lies on another."""
    columns = ([4 * (card.rank - 1) + suits[card.suit] for card in column] for column in board.columns)
    return sum(1 << len(DECK) * low + high for column in columns for low, high in pairwise(column))
