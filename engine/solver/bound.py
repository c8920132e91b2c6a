"""A number of moves that no win can beat.

A move lifts one card, with any that lie on it, or sends one card home. The bound counts *debts*: sets of
such moves, of which every win makes at least one. No move is in two debts, so each costs a move of its own.

1. A run owes a move if one of its cards lies over a card that autoplay must take first.
2. Those runs are imagined out of the way, and autoplay goes on until it is stuck. Then some suits wait for
   each other in a ring, and one of the moves that would break the ring is owed. All of them are granted for
   the price of one, and autoplay goes on again.

The bound ignores cells, so it holds for any number of them. Sets of cards are bit masks, in deck order.
"""

from itertools import combinations

import numpy as np

from engine.cards import Card
from engine.solver.kernel import Record, count_bits, kernel, lowest_bit, signed
from engine.solver.position import CARDS, COLUMNS, FITS, NONE, SUITS, card_masks

EVERY_CARD = (1 << CARDS) - 1
CLUBS = EVERY_CARD // 0b1111  # shifted by a suit, it is that suit
ACES, ACES_AND_TWOS = 0xF, 0xFF
RED, BLACK = 0b0110, 0b1001  # within one rank


def _holds_back(card: Card, other: Card) -> bool:
    return card.red != other.red and other.rank > max(card.rank, 2)


# The cards that autoplay can only take after a given one, and those that it must take before.
LATER_BY_COLOUR = card_masks(_holds_back)
EARLIER_IN_SUIT = card_masks(lambda card, other: other.suit == card.suit and other.rank < card.rank)
EARLIER_BY_COLOUR = card_masks(lambda card, other: _holds_back(other, card))
# The cards of every set of suits that could wait for each other, the smallest sets first.
RINGS = np.array(
    [sum(CLUBS << suit for suit in suits) for size in (2, 3, 4) for suits in combinations(range(SUITS), size)]
)

LEDGER = np.dtype(
    [
        ("lifts", np.int64),  # the cards whose move to a cell or column is in a debt
        ("sends", np.int64),  # those whose move home is
        ("fixed", np.int64),  # the cards in columns that no debt so far lets the player move
        ("buried", np.int64),  # those with a fixed card somewhere over them
        ("under", np.int64, CARDS + 1),
        ("over", np.int64, CARDS),
    ],
    align=True,
)


@kernel
def at_least(position: Record, ledger: Record, enough: int) -> int:
    """Counts the debts, until they are more than `enough`, and leaves their moves in `ledger`."""
    ledger.lifts = ledger.sends = ledger.fixed = ledger.buried = 0
    debts, home = 0, 0
    for column in range(COLUMNS):
        debts += _enter_column(position, ledger, signed(position.exposed[column]))
    for suit in range(SUITS):
        home |= CLUBS << suit & (1 << SUITS * signed(position.home[suit])) - 1
    while debts <= enough:
        home = _autoplay(position, ledger, home)
        if not ledger.buried:
            break
        _break_ring(position, ledger, home)
        debts += 1
    return debts


@kernel
def _enter_column(position: Record, ledger: Record, exposed: int) -> int:
    """Notes what lies over and under each card, and counts the runs that owe a move."""
    column, card = 0, exposed
    while card != NONE:
        column, card = column | 1 << card, signed(position.beneath[card])
    debts, fixed, under, over, card = 0, 0, column, 0, exposed
    run, by_suit, by_colour = 0, 0, 0  # the run so far, and whether it waits for a card under it
    while card != NONE:
        bit, beneath = 1 << card, signed(position.beneath[card])
        under ^= bit
        ledger.under[card], ledger.over[card] = under, over
        over, run = over | bit, run | bit
        by_suit |= under & EARLIER_IN_SUIT[card]
        by_colour = bit if under & EARLIER_BY_COLOUR[card] else by_colour
        if not FITS[card, beneath]:
            blocked = (by_suit | by_colour) != 0
            debts += blocked
            fixed |= 0 if blocked else run
            # A card that waits only for the other colour can also leave by being sent home.
            ledger.sends |= 0 if by_suit else by_colour
            run, by_suit, by_colour = 0, 0, 0
        card = beneath
    ledger.lifts |= column & ~fixed
    ledger.fixed |= fixed
    ledger.buried |= _under_fixed(position, ledger, exposed)
    return debts


@kernel
def _under_fixed(position: Record, ledger: Record, card: int) -> int:
    """What is buried by `card`, or by the first fixed card under it."""
    while card != NONE and not ledger.fixed >> card & 1:
        card = signed(position.beneath[card])
    return int(ledger.under[card])


@kernel
def _autoplay(position: Record, ledger: Record, home: int) -> int:
    """The cards at home once autoplay, with the help of the debts so far, is stuck."""
    while True:
        both_red, both_black = home >> 1 & home >> 2 & CLUBS, home & home >> 3 & CLUBS
        safe = (both_red * BLACK | both_black * RED) << SUITS | ACES_AND_TWOS | ledger.sends
        going = next_home(home) & safe & ~ledger.buried
        if not going:
            return home
        home |= going
        leaving = going & ledger.fixed
        ledger.fixed ^= leaving
        while leaving:
            card = lowest_bit(leaving)
            ledger.buried &= ~ledger.under[card] | _under_fixed(position, ledger, card)
            leaving &= leaving - 1


@kernel
def next_home(home: int) -> int:
    return (home << SUITS | ACES) & ~home & EVERY_CARD


@kernel
def _break_ring(position: Record, ledger: Record, home: int) -> None:
    """Grants a move to each suit of the ring with the fewest buried cards, which gives the least away.

    There always is a ring, because autoplay is stuck for all four suits.
    """
    wanted, ring, fewest = next_home(home), 0, SUITS + 1
    for index in range(len(RINGS)):
        cards = wanted & RINGS[index]
        buried = count_bits(cards & ledger.buried)
        if 0 < buried < fewest and _is_ring(ledger, cards, RINGS[index]):
            ring, fewest = RINGS[index], buried
            if buried == 1:
                break
    cards, fixed = wanted & ring, ledger.fixed
    waiting = ring | _held_back(cards)
    ledger.sends |= cards & ~ledger.buried
    cards &= ledger.buried
    while cards:
        blocker = lowest_bit(ledger.over[lowest_bit(cards)] & fixed & waiting)
        ledger.sends |= 1 << blocker & ~ring  # a card of the ring's own suits cannot be sent home first
        _lift_run(position, ledger, blocker)
        cards &= cards - 1


@kernel
def _is_ring(ledger: Record, cards: int, suits: int) -> bool:
    """Whether each of `cards`, or a fixed card over it, waits for one of them."""
    held_back = _held_back(cards)
    if cards & ~ledger.buried & ~held_back:
        return False
    cards &= ledger.buried
    while cards and ledger.over[lowest_bit(cards)] & ledger.fixed & (suits | held_back):
        cards &= cards - 1
    return not cards


@kernel
def _held_back(cards: int) -> int:
    later = 0
    while cards:
        later, cards = later | LATER_BY_COLOUR[lowest_bit(cards)], cards & cards - 1
    return later


@kernel
def _lift_run(position: Record, ledger: Record, card: int) -> None:
    """Imagines the run that holds `card` out of the way."""
    column, exposed = ledger.under[card] | 1 << card | ledger.over[card], signed(NONE)
    for pile in range(COLUMNS):
        if column >> position.exposed[pile] & 1:
            exposed = signed(position.exposed[pile])
    run, base = 1 << exposed, exposed
    while FITS[base, position.beneath[base]] or not run >> card & 1:
        beneath = signed(position.beneath[base])
        run, base = (run if FITS[base, beneath] else 0) | 1 << beneath, beneath
    ledger.lifts |= run & ledger.fixed
    ledger.fixed &= ~run
    ledger.buried &= ~column | _under_fixed(position, ledger, exposed)
