"""Reading moves as people type them, and writing them back. Reading needs no board; `resolve` does."""

import re
from typing import NamedTuple

from engine.board import CELLS, COLUMNS, HOME, Board, Move, Pile, pile_in_words
from engine.cards import BY_NAME, Card
from engine.errors import Illegal, Rule, Unreadable, quote
from engine.rules import covered, judge, no_fit, run_length

MAX_TEXT = 6000
ANY_CELL = "cell"
HOW_TO = (
    "A move is two piles, such as `3 7`: columns are `1`-`8`, cells `a`-`d` and home `h`. "
    "Two cards work too: `qs kd`."
)

# Full-width forms become ASCII and invisible characters go. NFKC would also read "²³" as a move.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")
)
_GAP = re.compile(r"[\s,;.`、。]+")
_ARROW = re.compile(r"(?:[-‐-―−=>→➡⇒⟶➔➜]+|ONTO|INTO|TO|ON)")
_PILE_WORDS = {"HOME": HOME, "FOUNDATION": HOME, "FREECELL": ANY_CELL, "CELL": ANY_CELL}
_PILE = re.compile("|".join([*_PILE_WORDS, "[1-8A-DH]"]))
_CARD = re.compile("|".join(BY_NAME))
_COUNT = re.compile(r"\s*(?:[X×*]\s*([0-9]{1,2})|V([0-9A-F]))(?![0-9A-Z])")


class Wish(NamedTuple):
    """A move as it was written, before the board has had its say."""

    source: Pile | Card
    target: Pile | Card  # or ANY_CELL
    size: int | None = None

    def __str__(self) -> str:
        if isinstance(self.source, Card) or self.target == ANY_CELL:
            return f"{self.source} {self.target}"
        return f"{self.source}{self.target}" + ("" if self.size is None else f"x{self.size}")


def read(text: str) -> list[list[Wish]]:
    """The ways to read `text` as moves: one, or two when it is both piles and cards, like `6c 7d`."""
    if len(text) > MAX_TEXT:
        raise Unreadable(f"That is too long: I take up to {MAX_TEXT:,} characters of moves at once.")
    plain = text.translate(_PLAIN).upper()
    readings, failures = [], []
    for prefer_cards in (False, True):
        try:
            reading = _Scanner(plain, prefer_cards).wishes()
        except Unreadable as failure:
            failures.append(failure)
        else:
            if reading not in readings:
                readings.append(reading)
    if not readings:
        raise failures[0]
    return readings


def read_pile(text: str) -> Pile | Card:
    """One pile, or the card that stands for it."""
    name = re.sub(r"^(COLUMN|COL|FREECELL|CELL)\s*", "", text.translate(_PLAIN).upper().strip())
    if name.lower() in (*COLUMNS, *CELLS, HOME):
        return name.lower()
    if name in BY_NAME:
        return BY_NAME[name]
    raise Unreadable(f"{quote(text)} is not a pile: columns are `1`-`8` and cells are `a`-`d`.")


def resolve(board: Board, wish: Wish) -> Move:
    """The legal move that `wish` means on this board. Raises Illegal with the cause."""
    source, target, size = wish
    if isinstance(source, Card):
        card, source = source, board.find(source)
        if source == HOME:
            raise Illegal(Rule.HOME_IS_FINAL, f"{card} is home. Only undo brings it back.")
        if isinstance(target, Card) and not card.fits_on(target):
            raise no_fit(card, target)
        size = len(board[source]) - board[source].index(card)
        onto_column = isinstance(target, Card) or target in COLUMNS
        if size > (run_length(board[source]) if onto_column else 1):
            raise covered(board[source], card)
    if isinstance(target, Card):
        onto, target = target, board.find(target)
        if target not in COLUMNS:
            where = "home" if target == HOME else f"in cell {target}"
            raise Illegal(Rule.NO_FIT, f"{onto} is {where}, so nothing can go on it.")
        if board[target][-1] != onto and target != source:
            raise covered(board[target], onto)
    if target == ANY_CELL:
        if not board.empty(CELLS):
            raise Illegal(Rule.CELL_TAKEN, "All four cells are full.")
        target = board.empty(CELLS)[0]
    return judge(board, source, target, size)


def write(board: Board, move: Move) -> str:
    """The shortest notation that every dialect reads alike: a count only where there is a choice."""
    choice = move.target in COLUMNS and not board[move.target] and run_length(board[move.source]) > 1
    return str(move) if choice else move.source + move.target


def describe(board: Board, move: Move) -> str:
    """The move in cards: `9♥ on 10♠`, `9♥ 8♠ to column 4`, `5♦ home`."""
    cards = board.moving(move)
    moving = " ".join(map(str, cards)) if len(cards) < 3 else f"{cards[0]}…{cards[-1]} ({len(cards)} cards)"
    if move.target == HOME:
        return f"{moving} home"
    if board[move.target]:
        return f"{moving} on {board[move.target][-1]}"
    return f"{moving} to {pile_in_words(move.target)}"


class _Scanner:
    """One pass over the text. Where `6C` could be a card or two piles, `prefer_cards` decides."""

    def __init__(self, text: str, prefer_cards: bool) -> None:
        self.text, self.prefer_cards, self.at = text, prefer_cards, 0

    def wishes(self) -> list[Wish]:
        wishes: list[Wish] = []
        self._take(_GAP)
        while self.at < len(self.text):
            wishes.append(self._wish(place=len(wishes) + 1))
            self._take(_GAP)
        if not wishes:
            raise Unreadable(f"That names no move. {HOW_TO}")
        return wishes

    def _wish(self, place: int) -> Wish:
        start = self.at
        ways = (self._by_cards, self._by_piles) if self.prefer_cards else (self._by_piles, self._by_cards)
        for way in ways:
            if wish := way():
                return wish
            self.at = start
        rest = self.text[start:].strip()
        prefix = f"Move {place}: " if place > 1 else ""
        if rest in BY_NAME:
            card = BY_NAME[rest]
            raise Unreadable(f"{prefix}Where should {card} go? {HOW_TO}")
        if _PILE.fullmatch(rest):
            raise Unreadable(f"{prefix}{quote(rest.lower())} is only half a move. {HOW_TO}")
        raise Unreadable(f"{prefix}I can't read {quote(rest.lower())}. {HOW_TO}")

    def _by_piles(self) -> Wish | None:
        source = self._pile()
        after_source = self.at
        self._link()
        spaced = self.at > after_source
        target = self._pile()
        if source is None or source == ANY_CELL or target is None:
            return None
        if count := self._take(_COUNT):
            return Wish(source, target, int(count[1]) if count[1] else int(count[2], 16))
        # In `3 72 5` a pile was left out or doubled; pairing across the space would be a guess.
        return None if spaced and self._inside_word() else Wish(source, target)

    def _by_cards(self) -> Wish | None:
        if not (name := self._take(_CARD)):
            return None
        arrow = self._link()
        start = self.at
        onto = self._take(_CARD)
        target = BY_NAME[onto[0]] if onto else self._pile()
        if target is None or self._inside_word():
            return None
        # `3h 2` is more likely a move and a half than the three of hearts into column 2.
        also_a_move = all(map(_PILE.fullmatch, name[0]))
        if also_a_move and not arrow and self.at - start == 1:
            return None
        return Wish(BY_NAME[name[0]], target)

    def _pile(self) -> Pile | None:
        name = self._take(_PILE)
        return _PILE_WORDS.get(name[0], name[0].lower()) if name else None

    def _link(self) -> bool:
        """Skip what stands between the halves of a move; was it an arrow or a word?"""
        self._take(_GAP)
        arrow = self._take(_ARROW)
        self._take(_GAP)
        return arrow is not None

    def _inside_word(self) -> bool:
        return self.text[self.at : self.at + 1].isalnum()

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found
