"""The rules for verdicts, on a layout that stands for many positions at once.

Sets of cards are bit masks, in deck order. A card's *twin* has its rank and colour. An *anchor* lies on a
card that it does not fit, and a *loose* card is any other that has no anchor over it. Cards move one at a
time, which reaches the same positions as moving runs. Three rules merge positions, and none costs a win:

- A card goes home as soon as nothing could need it.
- A card leaves its cell whenever a column takes it, since it can go straight back. So a move begins by
  lifting whatever is in its way into cells.
- Two loose twins that are `alike` may trade places for free. That allows more than the rules do, so a layout
  that is lost proves its positions lost, while a win proves nothing unless no cards are alike.
"""

import numpy as np

from engine.solver.bound import CLUBS, EVERY_CARD, next_home
from engine.solver.kernel import Array, Record, count_bits, kernel, lowest_bit, signed
from engine.solver.position import AT_HOME, CARDS, COLUMNS, FITS, IN_CELL, NONE, SUITS

LAYOUT = np.dtype(
    [
        ("straight", np.int64),  # the cards that lie on the card that `_above` gives
        ("crossed", np.int64),  # those that lie on its twin
        ("bases", np.int64),  # the first card of each column
        ("cells", np.int64),
        ("home", np.int64),
        ("buried", np.int64),  # the cards with an anchor somewhere over them
        ("alike", np.int64),  # the cards that may trade places with their twins
        ("key", np.int64),
    ]
)
MOST_CHILDREN = CARDS * (COLUMNS + 4)  # each card into any column, onto two cards, into a cell and home

# Where a move puts its card. Numba would compile a kernel anew for each plain `int` that is passed to it.
_STRAIGHT, _CROSSED, _BASE, _CELL, _HOME = map(signed, range(5))
_NO_CARDS = signed(0)
_FIRST_TWINS = CLUBS * 0b0011
_GOLDEN_RATIO = -0x61C8864680B583EB  # in 64 bits, the usual multiplier for hashing


@kernel
def lay_out(position: Record, layout: Record, alike: int) -> None:
    layout.straight = layout.crossed = layout.bases = layout.cells = layout.home = layout.buried = 0
    layout.alike = alike
    for card in range(CARDS):
        bit, beneath = 1 << card, signed(position.beneath[card])
        if beneath == AT_HOME:
            layout.home |= bit
        elif beneath == IN_CELL:
            layout.cells |= bit
        elif beneath == NONE:
            layout.bases |= bit
        elif FITS[card, beneath]:
            _put(layout, bit, _STRAIGHT if _above(bit) == 1 << beneath else _CROSSED)
        else:
            while beneath != NONE:
                layout.buried |= 1 << beneath
                beneath = signed(position.beneath[beneath])
    _settle(position, layout)


@kernel
def add_children(start: Record, layout: Record, cells: int, among: int, stack: Array, end: int) -> int:
    """Writes the layouts after each move of a card `among` these from `end` on, and returns the new end.

    `start` is the position that was laid out. It still tells what each anchor lies on.
    """
    reach, pairs = _exposed(layout), _loose_pairs(layout)
    ready = (reach | layout.cells) & pairs
    forced = ready & _twins(ready) & _safe(layout.home)
    if forced:  # a card goes home, and only which twin it was is open
        card = forced & -forced
        _move(start, layout, stack, end, _NO_CARDS, card, _HOME)
        return _move(start, layout, stack, end + 1, _NO_CARDS, _twins(card), _HOME)

    # The cells have room for what lies on a card in `reach`, and for a `liftable` card itself too.
    free, liftable = cells - count_bits(layout.cells), 0
    for _ in range(free):
        reach, liftable = reach | _holders(layout, reach), reach
    homeward = next_home(layout.home) | _twins(next_home(layout.home)) & pairs
    straight, crossed = _below(reach) & ~layout.straight, _twins(_below(reach)) & ~layout.crossed
    to_cell, clearable = liftable & anchors(layout), liftable & layout.bases
    has_column = count_bits(layout.bases) < COLUMNS
    to_column = ~layout.bases if has_column or clearable else 0
    movers = among & (reach | layout.cells) & (homeward | to_cell | straight | crossed | to_column)
    while movers:
        card = movers & -movers
        movers ^= card
        over = runs_on(layout, card)
        if card & homeward:
            end = _move(start, layout, stack, end, over, card, _HOME)
        if card & to_cell:
            end = _move(start, layout, stack, end, over, card, _CELL)
        for place, fitting, onto in ((_STRAIGHT, straight, card), (_CROSSED, crossed, _twins(card))):
            if card & fitting:
                lifted = over | runs_on(layout, _above(onto))
                if count_bits(lifted) <= free:
                    end = _move(start, layout, stack, end, lifted, card, place)
        if card & layout.bases:
            continue
        if has_column:
            end = _move(start, layout, stack, end, over, card, _BASE)
            continue
        bases = clearable
        while bases:
            base = bases & -bases
            bases ^= base
            lifted = over | base | runs_on(layout, base)
            if count_bits(lifted) <= free:
                end = _move(start, layout, stack, end, lifted, card, _BASE)
    return end


@kernel
def _move(start: Record, layout: Record, stack: Array, end: int, lifted: int, card: int, place: int) -> int:
    stack[end] = layout
    child = stack[end]
    if place == _HOME and not card & next_home(layout.home):
        _trade_places(child, card | _twins(card))
        card = _twins(card)
    _take(start, child, lifted | card)
    child.cells |= lifted & ~card
    _put(child, card, place)
    _settle(start, child)
    return end + 1


@kernel
def _settle(start: Record, layout: Record) -> None:
    """Brings a layout into the form that stands for its equals, and gives it its key."""
    while True:
        exposed = _exposed(layout)
        going = (exposed | layout.cells) & _safe(layout.home)
        if going:  # of two loose twins, either may be the one that is exposed
            going &= ~_loose_pairs(layout) | _twins(going)
        straight, crossed = layout.cells & _below(exposed), layout.cells & _twins(_below(exposed))
        if going:
            cards, place = going, _HOME
        elif straight:
            cards, place = straight, _STRAIGHT
        elif crossed:
            cards, place = crossed, _CROSSED
        elif layout.cells and count_bits(layout.bases) < COLUMNS:
            cards, place = layout.cells, _BASE
            while cards & cards - 1:  # the highest, since the others may fit on it
                cards &= cards - 1
        else:
            break
        _take(start, layout, cards)
        _put(layout, cards, place)
    if layout.alike:
        _order_twins(layout)
    key = 0
    for cards in (layout.straight, layout.crossed, layout.bases, layout.cells, layout.home):
        key = mixed(key + cards)
    layout.key = key


@kernel
def _order_twins(layout: Record) -> None:
    """Twins in runs lie straight. Otherwise the first twin prefers a run to a base, and that to a cell."""
    firsts = _loose_pairs(layout) & _FIRST_TWINS
    while True:  # a trade crosses the cards on the pair, so order spreads down the ranks
        in_runs = layout.straight | layout.crossed
        wrong = layout.crossed & _twins(layout.crossed) | ~in_runs & _twins(in_runs)
        wrong = firsts & (wrong | layout.cells & _twins(layout.bases))
        if not wrong:
            return
        _trade_places(layout, wrong | _twins(wrong))


@kernel
def _trade_places(layout: Record, pairs: int) -> None:
    straight = layout.straight & ~pairs | _twins(layout.crossed & pairs)
    crossed = layout.crossed & ~pairs | _twins(layout.straight & pairs)
    on_them = (straight | crossed) & _below(pairs)
    layout.straight, layout.crossed = straight ^ on_them, crossed ^ on_them
    layout.bases = layout.bases & ~pairs | _twins(layout.bases & pairs)
    layout.cells = layout.cells & ~pairs | _twins(layout.cells & pairs)


@kernel
def _take(start: Record, layout: Record, cards: int) -> None:
    leaving = cards & anchors(layout)
    while leaving:
        unburied = 1 << signed(start.beneath[lowest_bit(leaving)])
        while unburied:
            layout.buried ^= unburied
            unburied = _holders(layout, unburied)
        leaving &= leaving - 1
    layout.straight &= ~cards
    layout.crossed &= ~cards
    layout.bases &= ~cards
    layout.cells &= ~cards


@kernel
def _put(layout: Record, cards: int, place: int) -> None:
    layout.straight |= cards if place == _STRAIGHT else 0
    layout.crossed |= cards if place == _CROSSED else 0
    layout.bases |= cards if place == _BASE else 0
    layout.cells |= cards if place == _CELL else 0
    layout.home |= cards if place == _HOME else 0


@kernel
def _safe(home: int) -> int:
    """The wanted cards that nothing needs: whatever could come to lie on them can go home instead."""
    other_colour = _other_colour(home & _twins(home))
    two_ranks_down = (other_colour << 2 * SUITS | 0xFF) & (_twins(home) << 3 * SUITS | 0xFFF)
    return next_home(home) & (other_colour << SUITS | two_ranks_down)


@kernel
def anchors(layout: Record) -> int:
    return int(EVERY_CARD & ~(layout.straight | layout.crossed | layout.bases | layout.cells | layout.home))


@kernel
def _exposed(layout: Record) -> int:
    return int(EVERY_CARD & ~(layout.home | layout.cells | layout.buried | _holders(layout, EVERY_CARD)))


@kernel
def _loose_pairs(layout: Record) -> int:
    loose = layout.alike & ~(anchors(layout) | layout.buried | layout.home)
    return int(loose & _twins(loose))


@kernel
def _holders(layout: Record, cards: int) -> int:
    """The cards that these lie on and fit."""
    return _above(cards & layout.straight | _twins(cards & layout.crossed))


@kernel
def runs_on(layout: Record, cards: int) -> int:
    """The runs that lie on these cards."""
    over = 0
    while cards:
        cards = _below(cards) & layout.straight | _twins(_below(cards)) & layout.crossed
        over |= cards
    return over


@kernel
def mixed(bits: int) -> int:
    """A hash, whose low bits are as good as its high ones."""
    bits *= _GOLDEN_RATIO
    return bits ^ bits >> 32 & 0xFFFFFFFF


@kernel
def _above(cards: int) -> int:
    """For each card, one of the two that it fits on."""
    return _other_colour(cards) << SUITS


@kernel
def _below(cards: int) -> int:
    return _other_colour(cards) >> SUITS


@kernel
def _other_colour(cards: int) -> int:
    """Clubs trade with diamonds, and hearts with spades."""
    return cards >> 1 & CLUBS * 0b0101 | (cards & CLUBS * 0b0101) << 1


@kernel
def _twins(cards: int) -> int:
    black = cards >> 3 & CLUBS | (cards & CLUBS) << 3
    return black | cards >> 1 & CLUBS * 0b0010 | (cards & CLUBS * 0b0010) << 1
