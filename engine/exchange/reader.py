"""The one way in for games as text: a board or a deal number, and then perhaps moves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.errors import Unreadable
from engine.exchange import fc_solve, leftovers, text
from engine.exchange.cell_count import remark_on_cells, without_cell_setting
from engine.exchange.deal_numbers import bears_out_the_deal
from engine.exchange.dialects import Fit, Written, best_fit
from engine.exchange.prose import InEnglish, words_in
from engine.exchange.solutions import AUTOPLAY, Judged, judge_lines, moves_in
from engine.exchange.starts import Parts, parts_of_text
from engine.exchange.text import Line
from engine.game import Game, Playout, Turn
from engine.phrase import Phrase, joined, say

_MICROSOFTS = say("I number deals as Microsoft does. If your program shows other cards, send its board.")


class Imported(NamedTuple):
    game: Game  # as far as its moves could be followed
    deal: int | None
    dialect: str | None  # how the moves were read, for the player
    problem: str | None  # the first move that is impossible or unreadable
    remarks: tuple[str, ...]  # on what was passed over, or may have been meant otherwise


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
    parts = parts_of_text(lines, cell_counts, english)
    judged, fit = _followed(parts)
    written, typo = moves_in(judged)
    if stated := [found[1] == "ON" for line in plain if (found := AUTOPLAY.match(line.text))]:
        autoplay = stated[-1]
    elif fit.won and written:
        autoplay = _had_autoplay(fit, written)
    return Imported(
        _played(Game.begin(parts.start, autoplay), fit, judged),
        parts.deal,
        _reading(fit, written, typo),
        None if fit.won else _in_lines(_objection(fit, written), typo),
        tuple(filter(None, _remarks(lines, parts, judged, fit))),
    )


def _followed(parts: Parts) -> tuple[list[Judged], Fit]:
    """What seemed to be a quote or a post's age is played after all, if the moves only work with it."""
    judged = judge_lines(parts.below)
    fit = best_fit(parts.start, moves_in(judged).written)
    if not fit.won and (literal := judge_lines(parts.below, literally=True)) != judged:
        other = best_fit(parts.start, moves_in(literal).written)
        if other.won or (fit.objection and not other.objection and len(other.steps) > len(fit.steps)):
            return literal, other
    return judged, fit


def _remarks(lines: list[Line], parts: Parts, judged: list[Judged], fit: Fit) -> Iterator[str | None]:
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


def _played(game: Game, fit: Fit, judged: list[Judged]) -> Game:
    playout = Playout(game)
    for step in fit.steps:
        playout.apply(step)
    undo: tuple[Turn, ...] = ()
    mark = next((at for at, one in enumerate(judged) if one.is_undone_mark), None)
    if mark is not None and (undone := len(fit.steps) - len(moves_in(judged[:mark]).written)) > 0:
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
