"""Cards in a row that give a deal away: a column's first three, and any four."""

from engine.board import Board
from engine.cards import Card

# Ten cards that play has left on the same card, over eight columns, make at least two.
FEWEST_SHARED = 2


def deepest(board: Board) -> list[tuple[Card, ...]]:
    """Those that begin a column, which play reaches last."""
    return [column[:size] for column in board.columns for size in (3, 4) if len(column) >= size]


def in_any_suits(board: Board) -> set[str]:
    """All of them, each spelled so that no swap of suits that leaves the game the same can change it."""
    higher = (column[start : start + 4] for column in board.columns for start in range(1, len(column) - 3))
    return set(map(_spelled, (*deepest(board), *higher)))


def _spelled(cards: tuple[Card, ...]) -> str:
    """The first card's suit is `a` and its twin `b`. The other colour's are `c` and `d`, as they turn up."""
    letters = {cards[0].suit: "a"}
    for card in cards:
        other_colour = "d" if "c" in letters.values() else "c"
        letters.setdefault(card.suit, "b" if card.red == cards[0].red else other_colour)
    return "".join(f"{card.rank:x}{letters[card.suit]}" for card in cards)
