"""What each line of a pasted board is."""

import re
from enum import Enum, auto
from typing import NamedTuple

from engine.cards import BY_NAME, SUIT_LETTERS, SUIT_SYMBOLS, Card
from engine.errors import Unreadable, quote, unreadable
from engine.exchange.text import Line

_RANK, SUIT = "(?:10|[2-9ATJQK])", f"[{SUIT_LETTERS}{SUIT_SYMBOLS}]"
_CARD = rf"{_RANK}{SUIT}|{SUIT}{_RANK}"
_GAP = r"-+|\.+|_+|·+|EMPTY|NONE|NULL|XX"
# A space may part a rank from its symbol, but not from a letter, where it would join two moves.
_TOKEN = re.compile(rf"{_RANK} [{SUIT_SYMBOLS}](?![0-9A-Z])|[^\s,;|/()\[\]{{}}]+")
_CARDS = re.compile(rf"(?:(?:{_CARD})[-.>]?)+")

_HOME = re.compile(r"\W*(?:FOUNDATIONS?|FOUNDS?|HOME(?: ?CELLS?)?)\s*(?:[:=,;|\t]|(?= \S{1,4}(?:\s|,|$))|$)")
_LIKE_HOME = re.compile(
    rf"FOUNDATIONS?\W*:|^\W*\w+:\W*$|[♣♦♥♠]|\b(?:{SUIT}(?:\W*\d+|\W+[ATJQK])|{_RANK}{SUIT})\b"
)
_CELLS = re.compile(r"\W*(?:FREE[ -]?CELLS?|CELLS?|FC|RESERVES?)\s*(?:[:=,;|\t]|(?= \S{1,3}(?:\s|,|$))|$)")
_NAMED = r"(?:COLUMN|COL|CASCADE|TABLEAU|PILE|STACK)"
_COLUMN = re.compile(
    rf"""[\s|\#-]{{0,9}}(?:
        {_NAMED}\.?[ \#_]*(\d)(?![0-9A-Z{SUIT_SYMBOLS}])\ ?[:.)=]?  # Column 1:
      | [C(\[]?(\d)\ ?[:.)\]=]  # 1.
      | (\d)(?=[\s,;|]+(?:{_CARD}))(?!\ [{SUIT_SYMBOLS}])  # a bare number before the cards
      | (?:{_NAMED}\ ?)?:(?!-?[()])  # but no smiley
    )""",
    re.VERBOSE,
)
_UNDERLINES = re.compile(r" --(?:  --){7}\s*")  # fc-solve's, in place of column labels
_SHELF_LABELS = re.compile(r"A B C D(?!\S)|(?:A (?:B (?:C )?)?)?H H H H$")
_ROW = re.compile(r"\s*ROW ?\d\d?\b[:.)]?")


class Role(Enum):
    BLANK = auto()
    REMARK = auto()
    HOME = auto()
    CELLS = auto()
    COLUMN = auto()  # marked as one
    CARDS = auto()  # a column or a row; the whole board decides
    ROW = auto()  # marked as one
    COLUMN_LABELS = auto()
    SHELF_LABELS = auto()


ON_THE_TABLE = (Role.COLUMN, Role.CARDS, Role.ROW)


class Token(NamedTuple):
    text: str
    card: Card | None
    at: float  # its middle, in characters

    @property
    def is_gap(self) -> bool:
        return re.fullmatch(_GAP, self.text) is not None


class Read(NamedTuple):
    number: int
    role: Role
    text: str  # without its label
    tokens: list[Token]
    label: int | None = None  # a column's own number, or how many cells the labels over a shelf name

    @property
    def cards(self) -> list[Card]:
        return [token.card for token in self.tokens if token.card]

    def require_cards(self) -> None:
        for token in self.tokens:
            if not token.card and not token.is_gap:
                raise not_a_card(token.text, self.number)


def not_a_card(word: str, line: int) -> Unreadable:
    return unreadable(
        "Line {line}: {text} is not a card. Write a rank (A, 2-10, J, Q, K) and a suit (C, D, H, S), "
        "as in `QH` or `10♣`.",
        line=line,
        text=quote(word),
    )


def is_card(word: str) -> bool:
    return re.fullmatch(_CARD, word) is not None


def tokens_of(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        word = found[0].replace(" ", "")
        for name in re.findall(_CARD, word) if _CARDS.fullmatch(word) else [word]:
            card = BY_NAME.get(name) or BY_NAME.get(name[1:] + name[0])
            tokens.append(Token(name, card, (found.start() + found.end()) / 2))
    return tokens


def read_line(line: Line) -> Read:
    number, text, _ = line
    tokens = tokens_of(text)
    words = [token.text for token in tokens]
    if not tokens:
        return Read(number, Role.BLANK, text, [])
    numbers = [token for token in tokens if re.search(r"\d\W*$", token.text)]
    if len(numbers) == 8 and re.sub(rf"{_NAMED}|C|\W", "", text) in ("12345678", "01234567"):
        return Read(number, Role.COLUMN_LABELS, text, numbers)
    if _UNDERLINES.fullmatch(text):
        return Read(number, Role.COLUMN_LABELS, text, tokens)
    if shelf := _SHELF_LABELS.match(" ".join(words)):
        return Read(number, Role.SHELF_LABELS, text, tokens, len(re.findall("[A-D]", shelf[0])))
    for role, pattern in ((Role.HOME, _HOME), (Role.CELLS, _CELLS), (Role.COLUMN, _COLUMN), (Role.ROW, _ROW)):
        if label := pattern.match(text):
            rest = text[label.end() :]
            own = next((int(digit) for digit in label.groups() if digit), None)
            read = Read(number, role, rest, tokens_of(rest), own)
            # "FreeCell: help!", "Home at last" and "1. Stuck here" only begin like piles.
            is_title = role is Role.CELLS and not read.tokens and ":" not in text
            has_cards = not is_title and (_mostly_cards(read.tokens) or len(read.cards) > 1)
            if _LIKE_HOME.search(text) if role is Role.HOME else has_cards:
                return read
    if any(token.card for token in tokens) and _mostly_cards(tokens):
        return Read(number, Role.CARDS, text, tokens)
    if len(tokens) == 1 and tokens[0].is_gap and (len(words[0]) < 3 or words[0].isalpha()):
        return Read(number, Role.CARDS, text, tokens)  # an empty column
    return Read(number, Role.REMARK, text, tokens)


def _mostly_cards(tokens: list[Token]) -> bool:
    """Counting what is as short as a card and has a digit or a suit in it, so that a typo is named."""
    near = sum(
        bool(token.card) or token.is_gap or (len(token.text) <= 3 and not token.text.isalpha())
        for token in tokens
    )
    real = any(token.card for token in tokens) or all(token.is_gap for token in tokens)
    return not tokens or (real and 2 * near > len(tokens))
