"""Telling a line of moves from a sentence. `12`, `da` or `7h` could be in either, so the line decides."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple, TypeAlias

from engine import notation
from engine.cards import Card
from engine.errors import Unreadable
from engine.exchange.lines import is_card
from engine.exchange.text import Line
from engine.scanner import Wish

InEnglish: TypeAlias = Callable[[str], str]

_MOVE = re.compile(r"[1-8A-DH][1-8A-DH](?:X\d\d?|V[0-9A-F])?")
_LINK = re.compile(r"TO|ON|ONTO|INTO|[-=]*[>→➡⇒]")
_FIGURE = re.compile(
    r"""(?<![\w+/.:-])(?:
        \d+\ (?:MOVES|STEPS|CARDS|TRIES|ATTEMPTS|TIMES|FREE\ ?CELLS|SEC(?:OND)?S?|MIN(?:UTE)?S?)
      | \d\d?\ ?[A-Z]{1,7}\.?\ AGO
      | (?:AT_LEAST|ATTEMPT)[\ :\#]{1,4}\d+ | MOVES:\ \d+$ | \d\d?(?::\d\d){1,2}
      | \d{1,4}([-/.])\d\d?\1\d{2,4} | \d\d?[.,]?(?:\ [^\W\d]{2,10}\.?){0,3}\ (?:19|20)\d\d
      | 0\d(?:\ \d\d){4}$ | --?(?!HOME|CELL)[A-Z.]{3,20}$
      | (?=[\d/]{0,4}[09])\d\d?/\d\d? | (?:\+|(?:TEL|PHONE)\W+)\d[\d\ ()./-]{6,20}
    )(?![\w/]) | \+\d+\ HOME""",
    re.VERBOSE,
)
_BETWEEN_WORDS = re.compile(r"[\s,;:|/\[\](){}]+|(?<!\S)-{1,9}(?=\w)")  # also a dash before a word
_LABEL = re.compile(r"^[\w ]{0,20}:|^\W{0,9}\d{1,4}\W{1,9}(?=\w\w\W*$)|(?<!\S)\(?\d{1,4}[.):](?!$)")
_FILLER = re.compile(r"MOVE|PLAY|PUT|FROM|THE|AND|THEN|PLEASE|COL(?:UMN)?|PILE|EMPTY|FREE")
# The notation alone would read `have` as the move `ha` with a count, and `Chad` as two moves.
_PROSE = re.compile(
    rf"(?!({_FILLER.pattern}|[OI]NTO|(FREE)?CELL|HOME|FOUNDATIONS?)$)[^\W\d]{{3,}}|H[A-DH]|\?+"
)
_CONTINUES = re.compile(rf".* (?:{_LINK.pattern}|HOME|X\d\d?)|.*CELL [A-D]|A (?:EMPTY|FREE|(?:FREE)?CELL)")
_ALSO_ELSE = re.compile(r"\d+|[2-8A][CDH]|[A-D]{2}|A (?:FREE )?CELL")
_NEAR_A_MOVE = re.compile(r"[\dA-DH]\w|\w[\dA-DH]|[1-8A-DH]{2}\w|[1-8][1-8A-DH]\w{6,}|\w[1-8A-DH]{2}")
_LONGEST_MOVE = 7  # in words: `cell a to an empty free cell`


class Parts(NamedTuple):
    before: list[str]
    moves: list[str]
    after: list[str]


class Look(Enum):
    MOVE = auto()  # and nothing else: `2a`, `2 to 7`
    MAYBE = auto()  # a move that is also a number, a card or a word: `27`, `7h`, `da`
    SLIP = auto()  # `4z`, `8c to temp`
    FAINT_SLIP = auto()  # `dj`, `ks`, `by`
    WORD = auto()


class Piece(NamedTuple):
    """The words that make one move, or that stand in place of one."""

    start: int
    end: int
    words: tuple[str, ...]
    wishes: tuple[Wish, ...]

    @property
    def is_short(self) -> bool:
        return self.look is Look.FAINT_SLIP or len(self.words[0]) < 3

    @property
    def is_half_a_move(self) -> bool:
        """A card that is sent to something that we can't read."""
        return not self.wishes and is_card(self.words[0]) and any(map(_LINK.fullmatch, self.words))

    @property
    def is_sound(self) -> bool:
        """Whether some board could allow it. Two cards side by side in a board's row seldom fit."""
        return bool(self.wishes) and not any(map(_is_misfit, self.wishes))

    @property
    def look(self) -> Look:
        first, text = self.words[0], "".join(word for word in self.words if not _LINK.fullmatch(word))
        if self.wishes:
            return Look.MAYBE if _ALSO_ELSE.fullmatch(" ".join(self.words)) else Look.MOVE
        is_near = _NEAR_A_MOVE.fullmatch(re.sub("[-=>→]", "", text))
        if (is_near and not text.isalpha()) or (
            first not in (text, "AS") and (is_card(first) or _MOVE.fullmatch(first))
        ):
            return Look.SLIP
        return Look.FAINT_SLIP if is_near or is_card(text) or re.search(r"\d", first) else Look.WORD


def without_figures(text: str) -> str:
    """A date, a time, a signature such as `-Dan`, or a number that says what it counts: `41 moves`."""
    return _FIGURE.sub(" ", text)


def words_in(text: str) -> list[str]:
    words = (word.strip(".!") for word in _BETWEEN_WORDS.split(without_figures(text)))
    return [word for word in words if re.search(r"[^\W_]|\?", word) or _LINK.fullmatch(word)]


def unlabelled_words(text: str) -> list[str]:
    """Without `Column 1:` at the start, and without the numbers of a list."""
    return words_in(_LABEL.sub(" ", text))


def in_english(lines: list[Line], english: InEnglish) -> list[Line]:
    """With the words that `/move` knows in other languages put into English."""
    return [line._replace(text=_translated(line.text, english)) for line in lines]


@lru_cache(4096)
def _translated(text: str, translate: InEnglish) -> str:
    """`de` and `la` are words in a sentence, but typos in `2a de 27`, where they make no move of anything."""
    if (english := translate(text).upper()) == text:
        return text
    before, after = unlabelled_words(text), unlabelled_words(english)
    gone = set(before) - set(after)
    changed = {one.look for one in pieces_of(before) if gone.intersection(one.words)}
    was_read, is_read = (
        sum(len(one.words) for one in pieces_of(words) if one.wishes) for words in (before, after)
    )
    return text if changed and changed <= {Look.SLIP, Look.FAINT_SLIP} and is_read <= was_read else english


def parts_of(words: list[str], in_a_list: bool) -> Parts:
    """A line's moves, with any typos among them, and the prose before and after."""
    pieces = pieces_of(words)
    moves = [one for one in pieces if one.look not in (Look.FAINT_SLIP, Look.WORD)]
    # A short word alone at either end is a typo, as it would be in the middle.
    edges = (pieces[:2], pieces[:-3:-1]) if pieces[1:] else ()
    ends = [end for end, inner in edges if inner in moves and end.is_short]
    is_plain = any(one.look is Look.MOVE for one in moves)
    if in_a_list and moves and moves[0] == pieces[0] and moves[0].is_half_a_move:  # `6♣ to the first cell`
        is_moves = True
    elif 2 * len(moves) > len(pieces):  # but `7H, 8D buried` only speaks of cards
        is_no_card = any(one.words[1:] or (one.wishes and not is_card(one.words[0])) for one in moves)
        is_moves = in_a_list or moves == pieces or is_no_card
    elif 2 * len(moves) == len(pieces) and moves:  # `So far 2a 27`, or among other moves `ch xx`
        is_moves = (is_plain or in_a_list) if moves[1:] else in_a_list and bool(ends)
    else:  # in a sentence, three in a row: not `I tried 2a, 3b and 4a`
        pairs = [pair for pair in pairwise(moves) if words[pair[0].end : pair[1].start] in ([], ["THEN"])]
        moves = [one for pair in pairs for one in pair]
        is_moves = is_plain and len(set(moves)) < len(moves)
    if not is_moves:
        return Parts(words, [], [])
    start, end = min(moves + ends).start, max(moves + ends).end
    return Parts(words[:start], words[start:end], words[end:])


def pieces_of(words: list[str]) -> list[Piece]:
    pieces: list[Piece] = []
    for start, word in enumerate(words):
        if not _FILLER.fullmatch(word) and (not pieces or start >= pieces[-1].end):
            pieces.append(_piece_at(start, tuple(words[start : start + _LONGEST_MOVE + 1])))
    return pieces


def _piece_at(start: int, words: tuple[str, ...]) -> Piece:
    """A move takes as few words as it can, so that a typo stays apart from its neighbours."""
    for size, _ in enumerate(takewhile(lambda word: not _PROSE.fullmatch(word), words[:_LONGEST_MOVE]), 1):
        if not _CONTINUES.fullmatch(" ".join(words[size - 1 : size + 1])) and (wishes := _read(words[:size])):
            return Piece(start, start + size, words[:size], wishes)
    is_linked = len(words) > 2 and _LINK.fullmatch(words[1]) and len(words[0]) < 4
    size = 3 if is_linked else 2 if max(map(len, words[:2])) == 1 else 1
    return Piece(start, start + size, words[:size], ())


@lru_cache(4096)
def _read(words: tuple[str, ...]) -> tuple[Wish, ...]:
    try:
        wishes = notation.read(" ".join(words))[0]
    except Unreadable:
        return ()
    # In `9c 4d` among other moves the first is a typo, as 9♣ does not go on 4♦.
    return () if _is_misfit(wishes[0]) and len(words) > 1 and _MOVE.fullmatch(words[1]) else tuple(wishes)


def _is_misfit(wish: Wish) -> bool:
    source, target, _ = wish
    return isinstance(source, Card) and isinstance(target, Card) and not source.fits_on(target)
