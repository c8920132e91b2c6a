"""The moves in a published solution."""

import re
from typing import NamedTuple

from engine import notation
from engine.errors import Unreadable, quote
from engine.exchange.dialects import Written
from engine.exchange.text import Line
from engine.game import MAX_ACTIONS

MOVE = re.compile(r"[1-8A-DH][1-8A-DH](?:X\d\d?|V[0-9A-F])?")
HEADING = re.compile(r"\W*(?:MOVES|SOLUTION)\s*(?::|$)")
AUTOPLAY = re.compile(r"\W*AUTOPLAY\W+(ON|OFF)\W*$")
_ASIDE = re.compile(r"\([^()]{0,200}\)|\{[^{}]{0,200}\}|//.*|#.*")
_NUMBERING = re.compile(r"(?<!\S)\d{1,4}[.):](?= +[1-8A-D])")


class Moves(NamedTuple):
    written: list[Written]
    typo: str | None  # what stands after them in place of a move


def words_of(text: str) -> list[str]:
    text = _NUMBERING.sub(" ", _ASIDE.sub(" ", text))
    return [
        word for word in (word.strip(".!") for word in re.split(r"[\s,;|/\[\]]+", text)) if word.strip("-=_")
    ]


def read_moves(lines: list[Line]) -> Moves:
    """Lines of prose are passed over. Reading stops at a typo, since nothing after it can be trusted."""
    written: list[Written] = []
    autoplay = None
    for number, text in lines:
        if setting := AUTOPLAY.match(text):
            autoplay = setting[1] == "ON"
            continue
        words = words_of(text[heading.end() :] if (heading := HEADING.match(text)) else text)
        for phrase in _phrases(words):
            try:
                written += [Written(wish, autoplay) for wish in notation.read(phrase)[0]]
            except Unreadable:
                return Moves(written, f"{quote(phrase.lower())} on line {number} is not a move.")
        if len(written) > MAX_ACTIONS:
            raise Unreadable(f"That is over the limit of {MAX_ACTIONS:,} actions in a game.")
    return Moves(written, None)


def _phrases(words: list[str]) -> list[str]:
    """The pieces of a line that should each be moves; none, for prose."""
    if not words or all(map(MOVE.fullmatch, words)):
        return words
    try:  # `3 7`, `3 to 7` and the like take more than a word
        notation.read(" ".join(words))
    except Unreadable:
        like_moves = sum(
            bool(MOVE.fullmatch(word)) or (len(word) <= 5 and not word.isalpha()) for word in words
        )
        return words if 2 * like_moves > len(words) else []
    return [" ".join(words)]
