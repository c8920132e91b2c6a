"""The one way in for games as text: a board or a deal number, and then perhaps moves."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.board import Board
from engine.deals import deal
from engine.errors import Unreadable
from engine.exchange import solutions, text
from engine.exchange.boards import read_board
from engine.exchange.dialects import best_fit
from engine.exchange.lines import Role, is_card, read_line
from engine.exchange.solutions import MOVE
from engine.exchange.text import Line
from engine.game import Game

_NUMBER = r"(\d{1,3}(?:[,.]\d{3}){1,3}(?!\d)|\d{1,20})(?![0-9A-Z])"
_DEAL = re.compile(
    rf"(?:^\W{{0,9}}#|\b(?:DEAL|GAME|FREECELL)(?: ?(?:NUMBER|NO\.?))?[\s:#,;=]{{0,9}})\s?{_NUMBER}"
)
_BARE_NUMBER = re.compile(rf"\s*{_NUMBER}[\s,;]*$")


class Imported(NamedTuple):
    game: Game  # as far as its moves could be followed
    deal: int | None
    dialect: str | None = None  # how the moves were read
    problem: str | None = None  # the first impossible move


def read_file(data: bytes) -> Imported:
    return read_text(text.decode(data))


def read_text(pasted: str) -> Imported:
    """Raises Unreadable, with the card or the line, unless the start is beyond doubt."""
    if len(pasted) > text.MAX_BYTES:
        raise Unreadable(text.TOO_BIG)
    lines = text.plain_lines(pasted)
    numbered = _deal_numbers(lines)
    if _holds_a_board(lines) or not numbered:
        end = next((index for index, line in enumerate(lines) if _begins_moves(line)), len(lines))
        if not _holds_a_board(lines[:end]) and end < len(lines):
            raise Unreadable("I found moves, but no deal. Put its number on the first line, such as `#617`.")
        return _with_moves(read_board(lines[:end]), None, lines[end:])
    index, number, rest = numbered[0]
    if others := [(at, other) for at, other, _ in numbered if other != number]:
        raise Unreadable(f"Line {lines[others[0][0]].number} begins a second deal. Send one at a time.")
    # The rest of a catalog's first line is the author's name.
    on_the_line = (
        [Line(lines[index].number, rest)] if all(map(MOVE.fullmatch, solutions.words_of(rest))) else []
    )
    return _with_moves(deal(number), number, on_the_line + lines[index + 1 :])


def _deal_numbers(lines: list[Line]) -> list[tuple[int, int, str]]:
    """The index of each line that names a deal, the number, and the rest of the line."""
    found = [(index, _DEAL.search(line.text)) for index, line in enumerate(lines)]
    if not any(match for _, match in found):
        first = [(index, line) for index, line in enumerate(lines) if re.search(r"\w", line.text)][:1]
        found = [(index, _BARE_NUMBER.match(line.text)) for index, line in first]
    return [
        (index, int(re.sub(r"\D", "", match[1])), match.string[match.end() :])
        for index, match in found
        if match
    ]


def _holds_a_board(lines: list[Line]) -> bool:
    """`3C` could be a move, but `KS` cannot."""
    reads = [read for read in map(read_line, lines) if read.role is not Role.REMARK]
    unmistakable = sum(
        bool(token.card) and not MOVE.fullmatch(token.text) for read in reads for token in read.tokens
    )
    moves = sum(
        not token.card and bool(MOVE.fullmatch(token.text)) for read in reads for token in read.tokens
    )
    return unmistakable > max(moves, 3) or any(read.role is Role.HOME and read.tokens for read in reads)


def _begins_moves(line: Line) -> bool:
    if solutions.HEADING.match(line.text) or solutions.AUTOPLAY.match(line.text):
        return True
    words = solutions.words_of(line.text)
    return len(words) > 1 and all(map(MOVE.fullmatch, words)) and not all(map(is_card, words))


def _with_moves(start: Board, number: int | None, lines: list[Line]) -> Imported:
    written, typo = solutions.read_moves(lines)
    game, fit = Game.begin(start), best_fit(start, written)
    for step in fit.steps:
        game = game.apply(step)
    problem = None
    if fit.objection:
        problem = f"Move {game.moves + 1} (`{written[game.moves].wish}`) is impossible: {fit.objection}"
    elif typo and not fit.won:
        problem = f"Move {game.moves + 1} is unreadable: {typo}"
    dialect = None if not written else fit.dialect.name if written[0].autoplay is None else "as exported"
    return Imported(replace(game, unsaved=fit.steps), number, dialect, problem)
