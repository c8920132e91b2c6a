"""The one way in for games as text: a board or a deal number, and then perhaps moves."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.board import Board
from engine.deals import deal
from engine.errors import Unreadable, quote, unreadable
from engine.exchange import fc_solve, text
from engine.exchange.boards import holds_a_board, part_board, read_board
from engine.exchange.cell_count import (
    remark_on_cells,
    with_stated_cells,
    without_cell_count,
    without_cell_setting,
)
from engine.exchange.dialects import Fit, Written, best_fit
from engine.exchange.prose import first_move_or_card
from engine.exchange.solutions import AUTOPLAY, UNDONE, judge_lines, moves_in, read_moves
from engine.exchange.text import Line
from engine.game import Game, Playout, Turn
from engine.phrase import Phrase, joined, say

_NUMBER = r"(\d{1,3}(?:[,.]\d{3}){1,3}(?![0-9A-Z])|\d{1,100})(?![0-9A-Z])"
_GAME = r"\b(?:DEAL|GAME|SPIEL|PARTIE|DONNE|PARTIDA|REPARTO|JOGO|FREECELL(?! \d[\s,]+\S))"
_NAMED = rf"{_GAME}(?: ?(?:NUMBER|N[OR]\.?))?[\s:#,;=]{{0,9}}|(?<!\w)#\s?|^\W{{0,9}}BOARD\s*:\s*"
_SOLVED = r"^(?=\d+: (?:WINNABLE|LOST|UNKNOWN))"  # as `freecell-bot solve` prints it
_DEAL = re.compile(rf"(?:{_NAMED}|{_SOLVED}){_NUMBER}(?! TIMES)(?:: WINNABLE IN \d+)?")
_OPENING = re.compile(rf"^\s*(?=\d{{3}}|[\d,.]+[\s,;:]*$|(?![01]:)\d+:){_NUMBER}(?![-/.]\d|:\d\d\b)")
_ALONE = re.compile(rf"^\s*(?=[\d,.]{{3,}}[\s:]*$){_NUMBER}")
_MOST_MENTIONED, _MOST_NUMBERS = 5, 5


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


def read_text(given: str | bytes, autoplay: bool) -> Imported:
    """Pasted text, or a file's bytes. The game gets `autoplay` unless the text states or shows its own.

    Raises Unreadable, with the card or the line, unless the start is beyond doubt.
    """
    if len(given) > text.MAX_BYTES:
        raise Unreadable(text.TOO_BIG)
    pasted = text.decode(given) if isinstance(given, bytes) else given
    plain, cell_counts = without_cell_setting(text.plain_lines(pasted))
    lines = fc_solve.translated(plain)
    around = _around_board if holds_a_board(lines) else _around_deal
    start, number, above, below = around(lines, cell_counts)
    below = [line for line in above if AUTOPLAY.match(line.text)] + below
    written, typo = moves_in(judged := judge_lines(below))
    fit = best_fit(start, written)
    if stated := [found[1] == "ON" for line in plain if (found := AUTOPLAY.match(line.text))]:
        autoplay = stated[-1]
    elif fit.won and written:
        autoplay = _had_autoplay(fit, written)
    game = _played(Game.begin(start, autoplay), fit, below)
    unplayed = [
        say("I did not play {text} on line {line}.", text=quote(word.lower()), line=line)
        for line, prose in above + [Line(one.line.number, " ".join(one.unplayed)) for one in judged]
        if (word := first_move_or_card(prose))
    ][:_MOST_MENTIONED]
    problem = None if fit.won else _in_lines(_objection(fit, written), typo)
    note = _in_lines(_reading(fit, written, typo), *unplayed, remark_on_cells(start, lines))
    return Imported(game, number, note, problem and _in_lines(problem, *unplayed))


def _around_board(lines: list[Line], cell_counts: set[int]) -> _Parts:
    drawn, above, below = part_board(lines)
    start = with_stated_cells(read_board(drawn), cell_counts)
    return _Parts(start, None, [_without_deal(line) for line in above], below)


def _around_deal(lines: list[Line], cell_counts: set[int]) -> _Parts:
    first = next((place for place, line in enumerate(lines) if re.search(r"\w", line.text)), 0)
    for pattern, among in ((_DEAL, lines), (_OPENING, lines[: first + 1]), (_ALONE, lines)):
        if named := [(at, found) for at, line in enumerate(among) for found in pattern.finditer(line.text)]:
            break
    else:
        raise unreadable(
            "I found no board and no deal number. Send eight lines of cards, or begin like this: `#617`."
        )
    plain, ways = list(map(_without_deal, lines)), dict[int, _Parts]()
    for at, found in named:
        if (number := int(re.sub(r"\D", "", found[1]))) not in ways and len(ways) < _MOST_NUMBERS:
            line, title = lines[at]
            above = [*plain[:at], _without_deal(Line(line, title[: found.start()]))]
            below, titled = without_cell_count(
                [_without_deal(Line(line, title[found.end() :])), *plain[at + 1 :]]
            )
            ways[number] = _Parts(with_stated_cells(deal(number), cell_counts | titled), number, above, below)
    return _best_fitting(list(ways.values())) if len(ways) > 1 else ways[number]


def _best_fitting(ways: list[_Parts]) -> _Parts:
    """A post has other numbers too, such as its own. The deal is the one on which its moves can be played."""
    written = [read_moves(way.below).written for way in ways]
    reach = [len(best_fit(way.start, moves).steps) for way, moves in zip(ways, written, strict=True)]
    if reach.count(max(reach)) > 1 or len(set(map(len, written)) - {0}) > 1:
        line = ways[1].below[0].number
        raise unreadable("Line {line} names a second deal. Send one at a time.", line=line)
    return ways[reach.index(max(reach))]


def _without_deal(line: Line) -> Line:
    return line._replace(text=_DEAL.sub(" ", line.text))


def _played(game: Game, fit: Fit, lines: list[Line]) -> Game:
    playout = Playout(game)
    for step in fit.steps:
        playout.apply(step)
    undo: tuple[Turn, ...] = ()
    mark = next((index for index, line in enumerate(lines) if UNDONE.match(line.text)), None)
    if mark is not None and (undone := len(fit.steps) - len(read_moves(lines[:mark]).written)) > 0:
        undo = (Turn("undo", undone),)
        playout.apply(undo[0])
    return replace(playout.game(), unsaved=(*fit.steps, *undo))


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
