"""From whatever was saved or pasted to plain lines in upper case.

chardet and ftfy are imported where they are used, so that the bot's main process never loads them.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from engine.cards import RANK_LETTERS
from engine.errors import unreadable
from engine.phrase import say
from engine.scanner import with_short_cards

MAX_BYTES = 64 * 1024
TOO_BIG = say("That is over the limit of 64 KiB for an import. A board or a solution is far smaller.")

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_CHARACTERS = str.maketrans(
    {
        **dict.fromkeys("♥♡❤\x03", "♥"),  # the control codes are DOS's suits
        **dict.fromkeys("♦♢◆\x04", "♦"),
        **dict.fromkeys("♣♧\x05", "♣"),
        **dict.fromkeys("♠♤\x06", "♠"),
        **dict.fromkeys("‐‑‒–—―−─", "-"),
        **dict.fromkeys("│┃", "|"),
        **dict.fromkeys("\"'“”„‘’«»`*~", " "),  # spaces, to keep columns aligned
        **dict.fromkeys("\\\ufe0e\ufe0f\u20e3\x1a"),
        "、": ",",
        "🔟": "10",
        # Unicode's playing cards, which have a knight between jack and queen.
        **{
            chr(0x1F0A0 + 16 * row + rank + (rank > 11)): f"{RANK_LETTERS[rank]}{suit}"
            for row, suit in enumerate("♠♥♦♣")
            for rank in range(1, 14)
        },
    }
)
_SUIT_WORDS = {"HEART": "♥", "DIAMOND": "♦", "CLUB": "♣", "SPADE": "♠"}
_EMOJI_CODE = re.compile(r":(HEART|DIAMOND|CLUB|SPADE)S?(?:_SUIT)?:")
# German and French indices. Only beside a symbol, since D is also a suit and a cell.
_COURTS = {"B": "J", "V": "J", "D": "Q", "R": "K"}
_FOREIGN_COURT = re.compile(r"\b[BDVR](?=[♣♦♥♠])")
_SUIT_FIRST = re.compile(r"(?<![\w♣♦♥♠])([♣♦♥♠])(10|[2-9ATJQKBDVR])(?![\w♣♦♥♠])")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_FORUM_TAG = re.compile(
    r"\[/?(?:CODE|PRE|QUOTE|SPOILER|FONT|COLOR|SIZE)(?:[= ][^\]]{0,99})?\]|</?(?:CODE|PRE)>"
)
_AFTER_A_QUOTE = re.compile(r"(?<=\[/QUOTE\])(?= ?\w)")
_STYLED = re.compile(r"\[([BIU])\]([^\[]{0,200})\[/\1\]")
_QUOTE_OR_BULLET = re.compile(r"^(?: {0,3}>+ ?)+|^• ")


class Line(NamedTuple):
    number: int
    text: str
    quoted: int = 0  # how many quotations it lies within


def decode(data: bytes) -> str:
    import chardet

    # chardet takes DOS's suits for binary data and names no encoding, so `plain_lines` says what is not text.
    return data.decode(chardet.detect(data, include_encodings=_ENCODINGS)["encoding"] or "utf-8", "replace")


def plain_lines(text: str) -> list[Line]:
    import ftfy

    text = ftfy.fix_encoding(text)  # UTF-8 that a program took for Windows' own encoding: â™¥
    text = _TERMINAL_COLOUR.sub("", text)
    text = unicodedata.normalize("NFKC", text.translate(_CHARACTERS).rstrip("\0")).upper()
    if re.search("[\0-\x02\x0e-\x19]", text):
        raise unreadable(
            "That is not text. Send the board or the moves as plain text, not as a picture or a document."
        )
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = _EMOJI_CODE.sub(lambda found: _SUIT_WORDS[found[1]], text)
    text = _FOREIGN_COURT.sub(
        lambda found: _COURTS[found[0]], _SUIT_FIRST.sub(r"\2\1", with_short_cards(text))
    )
    lines = text.replace("\r\r\n", "\n").splitlines()  # Windows text mode, applied twice
    parts = [(number, part) for number, line in enumerate(lines, 1) for part in _AFTER_A_QUOTE.split(line)]
    depths = _depths([part for _, part in parts])
    return [Line(number, _without_markup(part), next(depths)) for number, part in parts]


def _depths(lines: list[str]) -> Iterator[int]:
    """How deeply each line is quoted: by `>`, by a forum's tags, or by Discord's `>>>` for all the rest."""
    marks = [found[0].count(">") if (found := _QUOTE_OR_BULLET.match(line)) else 0 for line in lines]
    is_discords, opened = list(filter(None, marks)) == [3], 0
    for line, marked in zip(lines, marks, strict=True):
        opened += line.count("[QUOTE") + marked * is_discords
        yield opened + marked * (not is_discords)
        opened -= line.count("[/QUOTE]")


def _without_markup(line: str) -> str:
    line = _QUOTE_OR_BULLET.sub("", _STYLED.sub(r"\2", _FORUM_TAG.sub("", line)))
    # Discord's spoilers and underlining come in pairs around a line or a card.
    return re.sub(r"(\|\||__)([^\s|_](?:[^|_]{0,200}[^\s|_])?)\1", r"\2", line)
