"""The one way in for games as text: a board or a deal number, and then perhaps moves."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.board import Board
from engine.deals import deal
from engine.errors import Unreadable, quote
from engine.exchange import fc_solve, text
from engine.exchange.boards import holds_a_board, part_board, read_board
from engine.exchange.dialects import Fit, Written, best_fit
from engine.exchange.solutions import AUTOPLAY, UNDONE, _prose_of, in_a_title, read_moves
from engine.exchange.text import Line
from engine.game import Draft, Game, Turn
from engine.phrase import Phrase, joined, say

_NUMBER = r"(\d{1,3}(?:[,.]\d{3}){1,3}(?![0-9A-Z])|\d{1,100})(?![0-9A-Z])"
_NAME = r"(?:\b(?:DEAL|GAME|FREECELL(?! \d[\s,]+\S))(?: ?(?:NUMBER|NO\.?))?[\s:#,;=]{0,9}|#\s?)"
_SOLVED = r"(?=\d+: (?:WINNABLE|LOST|UNKNOWN))"  # as `freecell-bot solve` prints it
_BEGINS = rf"(?:MICROSOFT |MS |FREECELL )*{_NAME}|BOARD\s*:\s*|{_SOLVED}"
_TITLE = re.compile(rf"^\W{{0,9}}?(?:{_BEGINS}){_NUMBER}(?:: WINNABLE IN \d+)?")
_IN_A_SENTENCE = re.compile(rf"{_NAME}{_NUMBER}")
_OPENING = re.compile(rf"^\s*(?=\d{{3}}|[\d,.]+[\s,;:]*$|(?![01]:)\d+:){_NUMBER}")  # of the first line
_ALONE = re.compile(rf"^\s*(?=[\d,.]{{3,}}[\s:]*$){_NUMBER}")
_MOST_MENTIONED = 5


class Imported(NamedTuple):
    game: Game  # as far as its moves could be followed
    deal: int | None
    dialect: str | None = None  # how the moves were read and what was passed over, for the player
    problem: str | None = None  # the first impossible move


class _Parts(NamedTuple):
    start: Board
    deal: int | None
    above: list[Line]  # titles and remarks
    below: list[Line]  # where the moves are


def read_file(data: bytes) -> Imported:
    return read_text(text.decode(data))


def read_text(pasted: str) -> Imported:
    """Raises Unreadable, with the card or the line, unless the start is beyond doubt."""
    return read_for_player(pasted, autoplay=True)


def read_for_player(pasted: str, autoplay: bool) -> Imported:
    """Like `read_text`. The game gets `autoplay` unless the text states or shows its own."""
    if len(pasted) > text.MAX_BYTES:
        raise Unreadable(text.TOO_BIG)
    plain = text.plain_lines(pasted)
    lines = fc_solve.translated(plain)
    start, number, above, below = _around_board(lines) if holds_a_board(lines) else _around_deal(lines)
    below = [line for line in above if AUTOPLAY.match(line.text)] + below
    written, typo = read_moves(below)
    fit = best_fit(start, written)
    if stated := [found[1] == "ON" for line in plain if (found := AUTOPLAY.match(line.text))]:
        autoplay = stated[-1]
    elif fit.won and written:
        autoplay = _had_autoplay(fit, written)
    game = _played(Game.begin(start, autoplay), fit, below)
    unplayed = [
        say("I did not play {text} on line {line}.", text=quote(word.lower()), line=line)
        for line, prose in above + _prose_of(below)
        if (word := in_a_title(prose))
    ][:_MOST_MENTIONED]
    problem = None if fit.won else _in_lines(_objection(fit, written), typo)
    note = _in_lines(_reading(fit, written, typo), *unplayed)
    return Imported(game, number, note, problem and _in_lines(problem, *unplayed))


def _around_board(lines: list[Line]) -> _Parts:
    drawn, above, below = part_board(lines)
    return _Parts(read_board(drawn), None, [_without_deal(line) for line in above], below)


def _around_deal(lines: list[Line]) -> _Parts:
    first = next((place for place, line in enumerate(lines) if re.search(r"\w", line.text)), 0)
    ways = ((_TITLE, lines), (_IN_A_SENTENCE, lines), (_OPENING, lines[: first + 1]), (_ALONE, lines))
    for pattern, among in ways:  # the surest first
        if named := [(at, found) for at, line in enumerate(among) if (found := pattern.search(line.text))]:
            break
    else:
        raise Unreadable(
            say("I found no board and no deal number. Send eight lines of cards, or begin like this: `#617`.")
        )
    numbers = {at: int(re.sub(r"\D", "", found[1])) for at, found in named}
    at, found = named[0]
    title, number = lines[at], numbers[at]
    above = [*map(_without_deal, lines[:at]), title._replace(text=title.text[: found.start()])]
    below = [title._replace(text=title.text[found.end() :]), *map(_without_deal, lines[at + 1 :])]
    # Below the last move, another number is only a remark.
    rival = next((place - at for place, other in numbers.items() if other != number), None)
    if rival and (read_moves(below[rival:]).written or not read_moves(below[:rival]).written):
        raise Unreadable(
            say("Line {line} begins a second deal. Send one at a time.", line=below[rival].number)
        )
    return _Parts(deal(number), number, above, below)


def _without_deal(line: Line) -> Line:
    return line._replace(text=_IN_A_SENTENCE.sub(" ", _TITLE.sub(" ", line.text)))


def _played(game: Game, fit: Fit, lines: list[Line]) -> Game:
    draft = Draft(game)
    for step in fit.steps:
        draft.apply(step)
    undo: tuple[Turn, ...] = ()
    mark = next((index for index, line in enumerate(lines) if UNDONE.match(line.text)), None)
    if mark is not None and (undone := len(fit.steps) - len(read_moves(lines[:mark]).written)) > 0:
        undo = (Turn("undo", undone),)
        draft.apply(undo[0])
    return replace(draft.game(), unsaved=(*fit.steps, *undo))


def _had_autoplay(fit: Fit, written: list[Written]) -> bool:
    return fit.dialect.autoplay if written[-1].autoplay is None else written[-1].autoplay


def _in_lines(*sentences: str | None) -> str | None:
    return joined("\n", filter(None, sentences)) or None


def _objection(fit: Fit, written: list[Written]) -> str | None:
    # Translators: {move} is in notation, and {reason} is a whole sentence.
    return fit.objection and say(
        "Move {place} (`{move}`) is impossible: {reason}",
        place=len(fit.steps) + 1,
        move=str(written[len(fit.steps)].wish),
        reason=fit.objection,
    )


def _reading(fit: Fit, written: list[Written], typo: str | None) -> Phrase | None:
    if fit.won and (typo or len(written) > len(fit.steps)):
        return say("Won at move {place}, so I left out the rest.", place=len(fit.steps))
    if not written:
        return None
    if written[0].autoplay is None:
        return fit.dialect.name
    if _had_autoplay(fit, written):
        return say("Read as written, with autoplay.")
    return say("Read as written, without autoplay.")
