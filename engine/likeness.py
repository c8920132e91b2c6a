"""Recognising a deal in disguise."""

from itertools import pairwise, permutations

from engine.board import Board
from engine.cards import RED, Card, Suit

# Two unrelated deals have about one card that lies on the same card in both.
TELLTALE = 10
# The eight ways to rename the suits that leave the game the same.
_RENAMINGS = [
    order for order in permutations(Suit) if (order[Suit.HEARTS] in RED) == (order[Suit.DIAMONDS] in RED)
]


def resembles(board: Board, dealt: Board) -> bool:
    """Whether `board` comes from `dealt`, even with columns reordered, suits swapped or moves played."""
    known = {pair for column in dealt.columns for pair in pairwise(column)}
    pairs = [pair for column in board.columns for pair in pairwise(column)]
    return any(
        sum(
            (Card(low.rank, suits[low.suit]), Card(high.rank, suits[high.suit])) in known
            for low, high in pairs
        )
        >= TELLTALE
        for suits in _RENAMINGS
    )
