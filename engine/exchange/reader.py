"""The one way in for games as text: a board or a deal number, and then perhaps moves."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from engine.board import Board
from engine.deals import LAST_DEAL, deal
from engine.errors import Unreadable, quote, unreadable
from engine.exchange import fc_solve, leftovers, text
from engine.exchange.boards import holds_a_board, part_board, read_board
from engine.exchange.cell_count import (
    remark_on_cells,
    with_stated_cells,
    without_cell_count,
    without_cell_setting,
)
from engine.exchange.deal_numbers import Naming, bears_out_the_deal, namings, without_deal
from engine.exchange.dialects import Fit, Written, best_fit
from engine.exchange.lines import is_card, not_a_card
from engine.exchange.prose import InEnglish, in_english, words_in
from engine.exchange.solutions import AUTOPLAY, UNDONE, Judged, judge_lines, moves_in, read_moves
from engine.exchange.text import Line
from engine.game import Game, Playout, Turn
from engine.phrase import Phrase, joined, say

_NO_START = say("I found no board and no deal number. Send eight lines of cards, or begin like this: `#617`.")
_MICROSOFTS = say("I number deals as Microsoft does. If your program shows other cards, send its board.")


class Imported(NamedTuple):
    game: Game  # as far as its moves could be followed
    deal: int | None
    dialect: str | None  # how the moves were read, for the player
    problem: str | None  # the first move that is impossible or unreadable
    remarks: tuple[str, ...]  # on what was passed over, or may have been meant otherwise


class _Parts(NamedTuple):
    start: Board
    deal: int | None
    above: list[Line]  # titles and remarks
    below: list[Line]  # where the moves are
    is_a_guess: bool = False  # the deal's number stood in a sentence


def read_text(given: str | bytes, autoplay: bool, english: InEnglish) -> Imported:
    """Pasted text, or a file's bytes. The game gets `autoplay` unless the text states or shows its own.

    `english` rewrites a line of moves that may be in another language.
    Raises Unreadable, with the card or the line, unless the start is beyond doubt.
    """
    if len(given) > text.MAX_BYTES:
        raise Unreadable(text.TOO_BIG)
    pasted = text.decode(given) if isinstance(given, bytes) else given
    plain, cell_counts = without_cell_setting(text.plain_lines(pasted))
    lines = fc_solve.translated(plain)
    parts = _parts(lines, cell_counts, english)
    judged, fit = _followed(parts)
    written, typo = moves_in(judged)
    if stated := [found[1] == "ON" for line in plain if (found := AUTOPLAY.match(line.text))]:
        autoplay = stated[-1]
    elif fit.won and written:
        autoplay = _had_autoplay(fit, written)
    return Imported(
        _played(Game.begin(parts.start, autoplay), fit, parts.below),
        parts.deal,
        _reading(fit, written, typo),
        None if fit.won else _in_lines(_objection(fit, written), typo),
        tuple(filter(None, _remarks(lines, parts, judged, fit))),
    )


def _followed(parts: _Parts) -> tuple[list[Judged], Fit]:
    """What seemed to be a quote or a post's age is played after all, if the moves only work with it."""
    judged = judge_lines(parts.below)
    fit = best_fit(parts.start, moves_in(judged).written)
    if not fit.won and (literal := judge_lines(parts.below, literally=True)) != judged:
        other = best_fit(parts.start, moves_in(literal).written)
        if other.won or (fit.objection and not other.objection and len(other.steps) > len(fit.steps)):
            return literal, other
    return judged, fit


def _remarks(lines: list[Line], parts: _Parts, judged: list[Judged], fit: Fit) -> Iterator[str | None]:
    yield from leftovers.mentions(lines, parts.above, judged, fit.won)
    if not fit.won:
        yield leftovers.remark_on_lists(judged)
        if parts.is_a_guess:
            yield say("I took {number} for the deal's number.", number=parts.deal)
    only_moves = {one.line.number for one in judged if one.is_moves and not one.unplayed}
    yield remark_on_cells(parts.start, [line for line in lines if line.number not in only_moves])
    # Any word beside the number may be the name of another program.
    has_words = any(one.unplayed for one in judged) or any(words_in(line.text) for line in parts.above)
    if parts.deal and has_words and not bears_out_the_deal(fit):
        yield _MICROSOFTS


def _parts(lines: list[Line], cell_counts: set[int], english: InEnglish) -> _Parts:
    worded = in_english(lines, english)
    if not holds_a_board(worded):
        if not (strays := leftovers.board_lookalike(worded)):
            return _around_deal(lines, cell_counts, english)
        for line, word in strays:
            if not is_card(word):
                raise not_a_card(word, line)
    drawn, above, below = part_board(worded)
    start = with_stated_cells(read_board(drawn), cell_counts)
    if strays := leftovers.board_lookalike(above) or leftovers.board_lookalike(below):
        raise unreadable("Line {line} looks like a second board. Send one at a time.", line=strays[0].line)
    return _parted(start, None, list(map(without_deal, above)), below, drawn[0].quoted)


def _parted(start: Board, number: int | None, above: list[Line], below: list[Line], quoted: int) -> _Parts:
    """Moves follow their start, except in a reply that stands above the question that it quotes."""
    early = [line.quoted < quoted or bool(AUTOPLAY.match(line.text)) for line in above]
    titles = [line for line, is_early in zip(above, early, strict=True) if not is_early]
    return _Parts(start, number, titles, [*compress(above, early), *below])


def _around_deal(lines: list[Line], cell_counts: set[int], english: InEnglish) -> _Parts:
    """The deal is the number on which the text's moves can be played."""
    named = [one for one in namings(lines) if one.is_stated or one.number <= LAST_DEAL]
    ways = [_dealt(one, cell_counts, english) for one in named]
    place = 0
    if len(ways) != 1 or not named[0].is_stated:
        written = [read_moves(way.below).written for way in ways]
        fits = [best_fit(way.start, moves) for way, moves in zip(ways, written, strict=True)]
        reach = {
            at: len(fit.steps)
            for at, fit in enumerate(fits)
            if named[at].is_stated or bears_out_the_deal(fit)
        }
        if not reach:
            raise Unreadable(_NO_START)
        place = max(reach, key=reach.__getitem__)
        if list(reach.values()).count(reach[place]) > 1 or len({len(written[at]) for at in reach} - {0}) > 1:
            line = named[list(reach)[1]].after[0].number
            raise unreadable("Line {line} names a second deal. Send one at a time.", line=line)
    if suffix := re.match(r"-\d+\b(?! (?:FREE ?)?CELL)", named[place].after[0].text):  # as on freecell.net
        raise unreadable(
            "{text} is not a deal number of Microsoft's, and I know no others. Send the board instead.",
            text=quote(f"{named[place].number}{suffix[0]}"),
        )
    return ways[place]._replace(is_a_guess=not named[place].is_stated)


def _dealt(naming: Naming, cell_counts: set[int], english: InEnglish) -> _Parts:
    below, titled = without_cell_count(naming.after)
    start = with_stated_cells(deal(naming.number), cell_counts | titled)
    above, below = in_english(naming.before, english), in_english(below, english)
    return _parted(start, naming.number, above, below, naming.after[0].quoted)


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
