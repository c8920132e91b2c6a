"""The moves in a published solution."""

import re
from itertools import pairwise
from math import inf
from typing import NamedTuple

from engine.errors import Unreadable, quote
from engine.exchange.dialects import Written
from engine.exchange.prose import Look, Piece, parts_of, pieces_of, without_figures, words_in
from engine.exchange.text import Line
from engine.game import MAX_ACTIONS
from engine.phrase import joined, say, say_counted
from engine.scanner import PILE, split_label

_HEADING = re.compile(r"\W{0,9}\b(?:MOVES?|SOLUTION)\s{0,9}(?::|$)")
AUTOPLAY = re.compile(r"\W*AUTOPLAY\W+(ON|OFF)\W*$")
_UNDONE = re.compile(r"\W*UNDONE\s*:")
_ASIDE = re.compile(r"(\([^()]{2,200}\)|\{[^{}:]{2,200}\}|HTTPS?://\S*|(?<!\S)(?://|#\s|#[A-Z]{3}).*)")
_NUMBER = re.compile(r"(?:\b(?:MOVE|STEP|LINE) |^\w{3,9} |(?<![^\s,;])\(?)(\d{1,4})[.):](?!\d*[.:]\d|\s*$)")
_AGE = re.compile(r"[\s·•]{0,9}\d\d? ?(?:[MHDWY]|MO|HR|YR)\s*")
_COLUMN_ZERO = re.compile(r"^0|(?<=^.)0(?![CDHS♣♦♥♠])|\W0$")  # but no ten
_FROM_ONE = say("I number the columns 1-8, so add one to each if your source has 0-7.")


class Moves(NamedTuple):
    written: list[Written]
    typo: str | None  # what stands after them in place of a move


class Judged(NamedTuple):
    line: Line
    pieces: list[Piece]  # its moves and typos, or a lone word that may be one
    unplayed: list[str]
    is_moves: bool
    is_labelled: bool  # as moves: by a heading, a setting or a move's number

    @property
    def has_a_move(self) -> bool:
        return self.is_moves and any(piece.wishes for piece in self.pieces)

    @property
    def is_undone_mark(self) -> bool:
        return _UNDONE.match(self.line.text) is not None and "UNDONE" not in self.unplayed

    @property
    def prose(self) -> Line:
        return self.line._replace(text=" ".join(self.unplayed))

    def passed_over(self) -> "Judged":
        return self._replace(pieces=[], unplayed=words_in(self.line.text), is_moves=False)


def read_moves(lines: list[Line]) -> Moves:
    return moves_in(judge_lines(lines))


def moves_in(judged: list[Judged]) -> Moves:
    """Prose is passed over. Reading stops at a typo, since nothing after it can be trusted."""
    written: list[Written] = []
    autoplay = None
    for (number, text, _), pieces, _, is_moves, _ in judged:
        if setting := AUTOPLAY.match(text):
            autoplay = setting[1] == "ON"
        for piece in pieces if is_moves else ():
            if not piece.wishes:
                typo = not_a_move(words := " ".join(piece.words), len(written) + 1, number)
                return Moves(written, joined(" ", [typo, _FROM_ONE]) if _COLUMN_ZERO.search(words) else typo)
            written += (Written(wish, autoplay) for wish in piece.wishes)
        if len(written) > MAX_ACTIONS:
            raise Unreadable(
                say_counted(
                    "That is over the limit of {n:,} action in a game.",
                    "That is over the limit of {n:,} actions in a game.",
                    MAX_ACTIONS,
                )
            )
    return Moves(written, None)


def not_a_move(words: str, place: int, line: int) -> str:
    text = quote(words.lower(), 50)
    return say(
        "Move {place} is unreadable: {text} on line {line} is not a move.", place=place, text=text, line=line
    )


def judge_lines(lines: list[Line], literally: bool = False) -> list[Judged]:
    """`literally` also takes quoted moves, and words that may be a post's age."""
    numbers = [int(found[1]) for line in lines for found in _NUMBER.finditer(without_figures(line.text))]
    at_the_margin = sum(bool(re.match(r"\s*\d+[.):]\s*\w", line.text)) for line in lines)
    numbered = numbers == [1] or (1, 2) in pairwise(numbers) or at_the_margin > 1  # or `27.` is a move
    judged = [_by_itself(line, numbered, in_a_list=False) for line in lines if re.search(r"[\w?]", line.text)]
    for place in range(1, len(judged)):
        if not literally and _is_a_posts_age(*judged[place - 1 : place + 2]):
            judged[place] = judged[place].passed_over()
    for place, one in enumerate(judged):
        others = judged[max(place - 1, 0) : place] + judged[place + 1 : place + 2]
        if one.is_moves or not one.pieces:
            continue
        if len(one.pieces) == 1 and _joins_the_list(one, others):
            judged[place] = one._replace(is_moves=True, unplayed=[])
        elif any(other.is_moves and _touch(one, other) for other in others):
            judged[place] = _by_itself(one.line, numbered, in_a_list=True)
    # A reply's own moves are meant, and not those that it quotes.
    own = min((one.line.quoted for one in judged if one.has_a_move and not literally), default=inf)
    return [one.passed_over() if one.line.quoted > own else one for one in judged]


def _is_a_posts_age(above: Judged, one: Judged, below: Judged | None = None) -> bool:
    """`3d` alone, under a name or a post, unless it is part of a list of moves."""
    goes_on = above.is_moves and (_touch(one, above) or len(above.pieces) == 1)
    is_announced = goes_on or above.is_labelled or above.line.text.rstrip().endswith(":")
    is_listed = below and below.is_moves and len(below.line.text.strip()) == 2 and _touch(one, below)
    return bool(_AGE.fullmatch(one.line.text)) and not is_announced and not is_listed


def _touch(one: Judged, other: Judged) -> bool:
    return abs(other.line.number - one.line.number) < 2


def _by_itself(line: Line, numbered: bool, in_a_list: bool) -> Judged:
    text = line.text if _NUMBER.match(line.text) else without_figures(line.text)  # `2:27` may be move 2
    (text, numbers), heading = _NUMBER.subn(" ", text) if numbered else (text, 0), ""
    text = _without_restating(text)
    label = AUTOPLAY.match(text) or _UNDONE.match(text) or _HEADING.search(text)
    if label and not parts_of(words_in(text[: label.start()]), in_a_list=False).moves:
        text, heading = text[label.end() :], text[: label.start()]
    before, moves, after = parts_of(words := words_in(_ASIDE.sub(" ", text)), in_a_list)
    pieces = pieces_of(moves or words)
    if len(pieces) == 1 and re.fullmatch(r"[A-D]{2}|AH" if pieces[0].wishes else r"\d+", "".join(moves)):
        before, moves = words, []  # initials or a number, unless its neighbours say otherwise
    unplayed = [*words_in(heading), *before, *after, *words_in(" ".join(_ASIDE.findall(text)))]
    return Judged(line, pieces, unplayed, bool(moves), bool(label or numbers) and len(pieces) < 2)


def _without_restating(text: str) -> str:
    """The bot's own labels give a move twice: `3a · 2♥ to cell a`, or `3 · 2♥ to cell a`."""
    moves, cards = split_label(text)
    if len(pieces_of(words_in(cards))) != 1:
        return text
    return cards if PILE.fullmatch(moves) else moves


def _joins_the_list(one: Judged, others: list[Judged]) -> bool:
    """The less that a lone word is like a move, the more its neighbours must be like a list of them."""
    look = one.pieces[0].look
    if look in (Look.MAYBE, Look.SLIP):
        listed = [other for other in others if other.is_moves or other.is_labelled]
    else:
        listed = [other for other in others if other.is_moves and len(other.pieces) == 1]
    touches = one.is_labelled or any(_touch(one, other) for other in listed)
    return len(listed) == 2 or (touches and look is not Look.WORD)
