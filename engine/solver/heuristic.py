"""How far a position looks from a win. Lower is better."""

from typing import NamedTuple

import numpy as np

from engine.cards import KING
from engine.solver.kernel import Record, count_bits, kernel, lowest_bit, signed
from engine.solver.position import CARDS, COLUMNS, FITS, LINK_KEYS, NONE, PILES, RANK, SUIT, SUITS, card_masks

WORST = 8191

HIGHER = card_masks(lambda card, other: other.rank > card.rank)
HIGHER_IN_SUIT = card_masks(lambda card, other: other.rank > card.rank and other.suit == card.suit)
_BREAK_KEYS = np.append(LINK_KEYS[:, NONE].astype(np.int64), 0)

# What best-first search remembers of a position's columns, so that a move costs a look at only two of them.
NOTES = np.dtype([("score", np.int16, COLUMNS), ("last_break", np.uint8, COLUMNS)])


class Weights(NamedTuple):
    """Penalties. A break is a card that is not in sequence with the one it lies on."""

    card_out: int  # per card not home
    cell: int  # per full cell
    crowding: int  # times the square of the full cells, in quarters
    column: int  # per column in use
    low_base: int  # per rank that a column's base is under a king, in quarters
    break_: int
    break_over_lower: int  # more, if any lower card is somewhere under it
    break_over_own_suit: int  # more again, if one of those is of its suit
    over_lower: int  # per card with a lower one somewhere under it
    over_needed: int  # per card over one that home needs next
    break_over_needed: int  # more, if that card is a break
    lagging_home: int  # per rank that the lowest foundation is under a king


class Impatience(NamedTuple):
    """Best-first search's penalties for the way that it came to a position."""

    move: int  # per move made
    rut: int  # times the square root of how many positions it has met at the same `stage`


# From `python -m benchmarks.tune beam`.
SHORT_LINES = Weights(
    card_out=4,
    cell=37,
    crowding=50,
    column=84,
    low_base=20,
    break_=51,
    break_over_lower=42,
    break_over_own_suit=6,
    over_lower=16,
    over_needed=11,
    break_over_needed=5,
    lagging_home=9,
)
# From `python -m benchmarks.tune best-first`. That search wants room to move more than it wants order.
ANY_WIN = Weights(
    card_out=20,
    cell=59,
    crowding=14,
    column=64,
    low_base=25,
    break_=9,
    break_over_lower=17,
    break_over_own_suit=5,
    over_lower=17,
    over_needed=11,
    break_over_needed=5,
    lagging_home=25,
)
IMPATIENCE = Impatience(move=20, rut=23)  # `move` is set above its tuned 13, for shorter lines


@kernel
def score(position: Record, weights: Weights) -> int:
    total = _home_and_cells_score(position, weights)
    for column in range(COLUMNS):
        if position.exposed[column] != NONE:
            total += _column_score(position, position.exposed[column], weights)
    return int(min(total, WORST))


@kernel
def rescore(position: Record, before: Record, notes: Record, weights: Weights, afresh: bool) -> int:
    """The same as `score`. It brings the notes on the position `before` the last move up to date."""
    for suit in range(SUITS):  # each column's score depends on what home needs
        afresh |= position.home[suit] != before.home[suit]
    stale = signed(0)
    for column in range(COLUMNS):
        stale |= (afresh | (position.exposed[column] != before.exposed[column])) << column
    while stale:
        column, stale = lowest_bit(stale), stale & stale - 1
        card = position.exposed[column]
        notes.score[column] = 0 if card == NONE else min(_column_score(position, card, weights), WORST)
        while card != NONE and FITS[card, position.beneath[card]]:
            card = position.beneath[card]
        notes.last_break[column] = NONE if card == NONE or position.beneath[card] == NONE else card
    total = _home_and_cells_score(position, weights)
    for column in range(COLUMNS):
        total += notes.score[column]
    return int(min(total, WORST))


@kernel
def stage(position: Record, notes: Record) -> int:
    """A key that only moves which cannot be taken back change: those that go home or undo a break."""
    key = 0
    for suit in range(SUITS):
        key ^= signed(LINK_KEYS[position.home[suit], suit])
    for column in range(COLUMNS):
        key ^= _BREAK_KEYS[notes.last_break[column]]
    return key


@kernel
def _home_and_cells_score(position: Record, weights: Weights) -> int:
    home = position.home
    total = weights.card_out * (CARDS - home[0] - home[1] - home[2] - home[3])
    total += weights.lagging_home * (KING - min(home[0], home[1], home[2], home[3]))
    full = 0
    for cell in range(COLUMNS, PILES):
        full += position.exposed[cell] != NONE
    return int(total + weights.cell * full + weights.crowding * full * full // 4)


@kernel
def _column_score(position: Record, card: int, weights: Weights) -> int:
    """Walks from the exposed card to the base. Sets of cards are bit masks, in deck order."""
    total, cards_above, breaks_above = weights.column, 0, 0
    above, breaks, over_lower, over_own_suit = 0, 0, 0, 0
    while True:
        over_lower |= above & HIGHER[card]
        over_own_suit |= above & HIGHER_IN_SUIT[card]
        if position.home[SUIT[card]] == RANK[card] - 1:
            total += weights.over_needed * cards_above + weights.break_over_needed * breaks_above
        beneath = position.beneath[card]
        if beneath == NONE:
            break
        is_break = int(not FITS[card, beneath])
        above, cards_above = above | 1 << card, cards_above + 1
        breaks, breaks_above = breaks | is_break << card, breaks_above + is_break
        card = beneath
    total += weights.low_base * (KING - RANK[card]) // 4 + weights.break_ * breaks_above
    total += weights.over_lower * count_bits(over_lower) + weights.break_over_lower * count_bits(
        breaks & over_lower
    )
    return int(total + weights.break_over_own_suit * count_bits(breaks & over_own_suit))
