"""The 52 cards."""

from enum import IntEnum
from typing import NamedTuple

from engine.phrase import Phrase, say_in

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANK_LETTERS = "0A23456789TJQK"  # "0" is an empty foundation
RANK_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"


class Suit(IntEnum):
    """In the order of Microsoft's deck."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3


RED = (Suit.DIAMONDS, Suit.HEARTS)
BLACK = (Suit.CLUBS, Suit.SPADES)

_RANK_WORDS = (
    say_in("rank", "ace"),
    say_in("rank", "2"),
    say_in("rank", "3"),
    say_in("rank", "4"),
    say_in("rank", "5"),
    say_in("rank", "6"),
    say_in("rank", "7"),
    say_in("rank", "8"),
    say_in("rank", "9"),
    say_in("rank", "10"),
    say_in("rank", "jack"),
    say_in("rank", "queen"),
    say_in("rank", "king"),
)
SUIT_WORDS = (
    # Translators: each suit as it stands in a card's name.
    say_in("suit", "clubs"),
    say_in("suit", "diamonds"),
    say_in("suit", "hearts"),
    say_in("suit", "spades"),
)


class Card(NamedTuple):
    rank: int
    suit: Suit

    @property
    def red(self) -> bool:
        return self.suit in RED

    @property
    def code(self) -> str:
        """As in a text board: `TH`."""
        return RANK_LETTERS[self.rank] + SUIT_LETTERS[self.suit]

    @property
    def words(self) -> Phrase:
        """As a screen reader should say it: `queen of spades`."""
        return _NAMES[self]

    def __str__(self) -> str:
        return RANK_NAMES[self.rank] + SUIT_SYMBOLS[self.suit]

    def fits_on(self, other: "Card") -> bool:
        return self.rank + 1 == other.rank and (self.suit in RED) != (other.suit in RED)


DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in Suit)
BY_CODE = {card.code: card for card in DECK}

# Every spelling of a card, in upper case: TH, 10H, T♥, 10♥, 10♡.
BY_NAME = {
    rank + suit: card
    for card in DECK
    for rank in (RANK_LETTERS[card.rank], RANK_NAMES[card.rank])
    for suit in (SUIT_LETTERS[card.suit], SUIT_SYMBOLS[card.suit], "♧♢♡♤"[card.suit], "♣♦❤♠"[card.suit])
}


def rank_in_words(rank: int) -> Phrase:
    return _RANK_WORDS[rank - ACE]


_NAMES = {
    # Translators: a card's name with no article, such as "queen of spades".
    card: say_in("card", "{rank} of {suit}", rank=rank_in_words(card.rank), suit=SUIT_WORDS[card.suit])
    for card in DECK
}
