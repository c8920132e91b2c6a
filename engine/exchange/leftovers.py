"""What looks like cards or moves, and was not used. No list of forms is ever whole, so it is named."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.cards import DECK
from engine.errors import quote
from engine.exchange.lines import is_card
from engine.exchange.prose import pieces_of, unlabelled_words, words_in
from engine.exchange.solutions import Judged
from engine.exchange.text import Line
from engine.phrase import say, say_counted

_SUIT_WORD = "(?:CLUBS|DIAMONDS|HEARTS|SPADES)"
_WORD = re.compile(rf"(?:(?:10|[2-9ATJQK]) [CDHS]|\w{{1,5}} {_SUIT_WORD})(?!\S)|\S+")
_LIKE_A_CARD = re.compile(
    r"""\S{0,9}(?:[♣♦♥♠]|CLUB|DIAMOND|HEART|SPADE|>(?:10|[2-9ATJQK])[CDHS]<)\S{0,9}
      | [\W_]{0,3}(?:
            [A-Z]{0,5}[\W_]?\d\d?  # Kr7, H07, 26
          | (?:\d\d?[\W_]?|[A-Z][\W_])[A-Z]{1,8}  # 11H, Q_spades
          | (?!TO|ON)[A-Z]{2,3}  # BH
        )[\W_]{0,3}
    """,
    re.VERBOSE,
)
_LIKE_A_MOVE = re.compile(
    rf"""[♣♦♥♠] | \b{_SUIT_WORD}\b | (?<![^\W_])(?!AS)(?:10|[2-9ATJQK])[CDHS](?![^\W_])
      | \b(?:COL(?:UMN)?|STACK|CASCADE|PILE|TABLEAU)\ \#?\d\b | \bCELL\ [A-D0-4]\b
      | (?:\b(?:ON|IN)?TO|\bON|[>→])\ (?:\w+\ ){{0,3}}(?:(?:FREE)?CELL|HOME|FOUNDATIONS?|COLUMN)\b
      | ^\S+\ (?:ON|(?:ON)?TO)\ \S+$ | \b[1-8]\ (?:[AÀ]|TO)\ [1-8A-DH]\b  # queen on king, 8 à 3
    """,
    re.VERBOSE,
)
_HINT_OF_A_MOVE = re.compile(r"\d|\S (?:(?:ON|IN)?TO|ON) \S|[>→]")
_ALSO_WORDS = ("AS", "CA", "DA", "HA", "SA")  # aces, but far more often words
_FEWEST_CARDS = 8  # in what is taken for a board
_MOST_MENTIONED = 3  # so that the board below them stays on a phone's screen


class Stray(NamedTuple):
    """A word that looks like a card, and is no part of a move."""

    line: int
    word: str


def board_lookalike(lines: list[Line]) -> list[Stray]:
    """The strays in the first block of lines that looks more like a board than like moves with typos."""
    worded = [(line.number, _WORD.findall(" ".join(unlabelled_words(line.text)))) for line in lines]
    for is_dense, group in groupby((one for one in worded if one[1]), lambda one: _is_dense(one[1])):
        block = list(group) if is_dense else []
        strays = [
            Stray(number, word)
            for number, words in block
            for piece in pieces_of(words)
            if not piece.is_sound
            for word in filter(_LIKE_A_CARD.fullmatch, piece.words)
            if not any(alone.wishes for alone in pieces_of([word]))
        ]
        if _is_like_a_board([word for _, words in block for word in words], strays):
            return strays
    return []


def _is_dense(words: list[str]) -> bool:
    return 2 * sum(bool(_LIKE_A_CARD.fullmatch(word)) for word in words) > len(words)


def _is_like_a_board(words: list[str], found: list[Stray]) -> bool:
    """Most of a solution reads as moves, and a long one repeats some. Short words alone are a sentence."""
    strays, lines = {one.word for one in found}, {one.line for one in found}
    is_long = len(words) > len(DECK) // 2
    is_prose = 3 * sum(is_card(word) or len(word) > 3 or not word.isalpha() for word in strays) <= len(strays)
    if is_prose or not (is_long or len(lines) > 1):
        return False
    is_a_deck = is_long and len(set(words)) == len(words) and len(strays) > 2
    return is_a_deck or (len(strays) >= _FEWEST_CARDS and 3 * len(strays) > len(words))


def mentions(typed: list[Line], above: list[Line], judged: list[Judged], is_won: bool) -> list[str]:
    """A sentence for each line that was passed over although it may hold a move or a card."""
    prose, as_typed = [*above, *(one.prose for one in judged)], {number: text for number, text, _ in typed}
    suspects = [line.number for line in prose if _LIKE_A_MOVE.search(line.text)]
    if not is_won:  # a win shows that no move is lacking
        suspects += _among_moves(judged)
    found = {number: as_typed[number].strip() for number in suspects}
    found |= {line.number: word for line in prose if (word := _first_move_or_card(line.text))}
    said: list[str] = [
        say("I did not play {text} on line {line}.", text=quote(words.lower()), line=number)
        for number, words in sorted(found.items())[:_MOST_MENTIONED]
    ]
    if more := len(found) - len(said):
        said.append(
            say_counted("I passed over {n} more such line.", "I passed over {n} more such lines.", more)
        )
    return said


def remark_on_lists(judged: list[Judged]) -> str | None:
    """A post may hold a failed try and then a better one, which only their sentences tell apart."""
    for (first, one), (second, other) in pairwise(pair for pair in enumerate(judged) if pair[1].has_a_move):
        if other.line.number - one.line.number > second - first > 1:  # words and a blank line part them
            return say(
                "I played on with the moves on line {line}. If those are two lists, send only one.",
                line=other.line.number,
            )
    return None


def _among_moves(judged: list[Judged]) -> Iterator[int]:
    """Between lines of moves, any words may be one. Beside them, a number or an arrow is enough."""
    listed = {one.line.number for one in judged if one.is_moves}
    for number, text, _ in (one.prose for one in judged if one.unplayed):
        around = listed & {number - 1, number, number + 1}
        if around == {number - 1, number + 1} or (around and _HINT_OF_A_MOVE.search(text)):
            yield number


def _first_move_or_card(text: str) -> str | None:
    """The first words that make a move or name a card, even in a sentence."""
    for piece in pieces_of([word.rstrip("?") for word in words_in(text)]):
        if piece.wishes and not "".join(piece.words).isalpha():
            return " ".join(piece.words)
        for word in piece.words:
            if is_card(word) and word not in _ALSO_WORDS:
                return word
    return None
