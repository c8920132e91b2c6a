"""How far a game has come. Cards home are a poor measure, since most go home in the last few moves."""

from functools import lru_cache

from engine.board import Board, Cards
from engine.cards import Card


def percent_done(start: Board, board: Board) -> int:
    """The share of the start's blocking runs that have been cleared. Only a win is 100."""
    if board.won:
        return 100
    at_first, left = (max(sum(map(_blocking_runs, one.columns)), 1) for one in (start, board))
    return max(100 * (at_first - left) // at_first, 0)


@lru_cache(2000)  # the positions of a game share most of their columns
def _blocking_runs(column: Cards) -> int:
    """Runs that must move, because they cover a card that has to go home before one of theirs."""
    blocking, run = set(), 0
    for place, card in enumerate(column[1:], 1):
        if not card.fits_on(column[place - 1]):
            run = place
        if any(_waits_for(card, under) for under in column[:run]):
            blocking.add(run)
    return len(blocking)


def _waits_for(card: Card, other: Card) -> bool:
    """As autoplay has it: for the lower cards of its suit and, from the three up, of the other colour."""
    return other.rank < card.rank and (other.suit == card.suit or (card.rank > 2 and other.red != card.red))
