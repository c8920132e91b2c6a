"""The rules again, on a position that is small and quick to copy.

A card is its index in the deck. Each card knows the one beneath it, so moving a run changes one link.
Piles are numbered as in `PILES`, and home comes after them.
"""

from collections.abc import Callable
from itertools import chain

import numpy as np

from engine import board as plain
from engine.board import Board, Move
from engine.cards import DECK, Card
from engine.solver.kernel import Array, Record, entry, kernel

CARDS, SUITS = len(DECK), 4
COLUMNS, PILES = len(plain.COLUMNS), len(plain.PILES)
HOME = PILES
NONE, IN_CELL, AT_HOME = CARDS, CARDS + 1, CARDS + 2  # beneath a card that lies on no other
MOST_MOVES = 256  # from one position

MOVE = np.dtype([("source", np.uint8), ("target", np.uint8), ("size", np.uint8)])
POSITION = np.dtype(
    [
        ("key", np.uint64),
        ("beneath", np.uint8, CARDS),
        ("exposed", np.uint8, PILES),
        ("home", np.uint8, SUITS),
        ("parent", np.int32),  # this and the move say how a search got here
        ("move", MOVE),
        ("score", np.int16),
    ],
    align=True,
)

# NONE has a rank that home never needs, which spares the kernels a test for empty piles.
RANK = np.array([*(card.rank for card in DECK), 0], np.int64)
SUIT = np.array([*(card.suit for card in DECK), 0], np.int64)
FITS = np.array([[*(card.fits_on(onto) for onto in DECK), False] for card in DECK])  # nothing fits on NONE
OTHER_COLOUR = np.array([[other.suit for other in DECK[:SUITS] if other.red != card.red] for card in DECK])

# A position's key mixes one number for each card and what it lies on, so it is the same whatever the
# order of columns and cells. RandomState's sequence is frozen, which keeps every search repeatable.
LINK_KEYS = np.random.RandomState(11982).randint(1, 2**64, (CARDS, AT_HOME + 1), np.uint64)

_INDEX = {card: index for index, card in enumerate(DECK)}
_PILE_NAMES = (*plain.PILES, plain.HOME)


def card_masks(related: Callable[[Card, Card], bool]) -> Array:
    """For each card, the set of those related to it, as bits in deck order."""
    return np.array(
        [sum(related(card, other) << bit for bit, other in enumerate(DECK)) for card in DECK], np.int64
    )


_HOLDERS = card_masks(Card.fits_on)


def pack(board: Board) -> Array:
    """An array of one position."""
    cards, lengths = bytes(map(_INDEX.__getitem__, chain(*board.piles))), bytes(map(len, board.piles))
    packed = np.zeros(1, POSITION)
    _fill(packed, cards, lengths, bytes(board.home))
    return packed


def unpack_moves(moves: Array) -> list[Move]:
    return [Move(_PILE_NAMES[source], _PILE_NAMES[target], size) for source, target, size in moves.tolist()]


@entry
def _fill(packed: Array, cards: bytes, lengths: bytes, home: bytes) -> None:
    """`cards` has one pile after another, and `lengths` says where each ends."""
    position, done = packed[0], 0
    for card in range(CARDS):
        position.beneath[card] = AT_HOME
    for pile in range(PILES):
        last = NONE if pile < COLUMNS else IN_CELL
        for index in range(done, done + lengths[pile]):
            position.beneath[cards[index]], last = last, cards[index]
        position.exposed[pile], done = last if lengths[pile] else NONE, done + lengths[pile]
    for suit in range(SUITS):
        position.home[suit] = home[suit]
    for card in range(CARDS):
        position.key ^= LINK_KEYS[card, position.beneath[card]]


@kernel
def is_won(position: Record) -> bool:
    home = position.home
    return bool(home[0] + home[1] + home[2] + home[3] == CARDS)


@kernel
def list_moves(position: Record, moves: Array, cells: int) -> int:
    """Fill `moves` with each different move that is not pointless, using only the first `cells` cells."""
    empty_cells, first_cell, empty_columns, first_column = 0, -1, 0, -1
    for pile in range(COLUMNS + cells - 1, -1, -1):
        if position.exposed[pile] == NONE and pile >= COLUMNS:
            empty_cells, first_cell = empty_cells + 1, pile
        elif position.exposed[pile] == NONE:
            empty_columns, first_column = empty_columns + 1, pile
    room, ends = (empty_cells + 1) << empty_columns, 0
    for column in range(COLUMNS):
        ends |= 1 << position.exposed[column]

    found = np.int64(0)
    for source in range(PILES):
        card = position.exposed[source]
        if card == NONE:
            continue
        if position.home[SUIT[card]] == RANK[card] - 1:
            found += _note(moves[found], source, HOME, 1)
        if empty_cells and source < COLUMNS:
            found += _note(moves[found], source, first_cell, 1)
        for size in range(1, room + 1):
            beneath = position.beneath[card]
            for target in range(COLUMNS if _HOLDERS[card] & ends else 0):
                if FITS[card, position.exposed[target]]:
                    found += _note(moves[found], source, target, size)
            if empty_columns and size <= room // 2 and beneath != NONE:
                found += _note(moves[found], source, first_column, size)
            if beneath >= CARDS or not FITS[card, beneath]:
                break
            card = beneath
    return int(found)


@kernel
def play(position: Record, move: Record) -> None:
    """Make a move in place, with its autoplay."""
    _carry(position, move.source, move.target, move.size)
    moved = True
    while moved:
        moved = False
        for pile in range(PILES):
            card = position.exposed[pile]
            if position.home[SUIT[card]] == RANK[card] - 1:
                other = min(position.home[OTHER_COLOUR[card, 0]], position.home[OTHER_COLOUR[card, 1]])
                if RANK[card] <= 2 or other >= RANK[card] - 1:
                    _carry(position, pile, HOME, 1)
                    moved = True


@kernel
def _note(move: Record, source: int, target: int, size: int) -> int:
    move.source, move.target, move.size = source, target, size
    return 1


@kernel
def _carry(position: Record, source: int, target: int, size: int) -> None:
    exposed = base = position.exposed[source]
    for _ in range(size - 1):
        base = position.beneath[base]
    was_on = position.beneath[base]
    position.exposed[source] = was_on if was_on < CARDS else NONE
    if target == HOME:
        now_on = AT_HOME
        position.home[SUIT[base]] += 1
    else:
        now_on = position.exposed[target] if target < COLUMNS else IN_CELL
        position.exposed[target] = exposed
    position.beneath[base] = now_on
    position.key ^= LINK_KEYS[base, was_on] ^ LINK_KEYS[base, now_on]
