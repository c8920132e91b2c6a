"""Where a game in a text starts, on a board or a deal's number, and which lines come before and after."""

import re
from itertools import compress
from typing import NamedTuple

from engine.board import Board
from engine.deals import LAST_DEAL, deal
from engine.errors import Unreadable, quote, unreadable
from engine.exchange import leftovers
from engine.exchange.boards import holds_a_board, part_board, read_board
from engine.exchange.cell_count import with_stated_cells, without_cell_count
from engine.exchange.deal_numbers import Naming, bears_out_the_deal, namings, without_deal
from engine.exchange.dialects import best_fit
from engine.exchange.lines import is_card, not_a_card
from engine.exchange.prose import InEnglish, in_english
from engine.exchange.solutions import AUTOPLAY, read_moves
from engine.exchange.text import Line
from engine.phrase import say

_NO_START = say("I found no board and no deal number. Send eight lines of cards, or begin like this: `#617`.")


class Parts(NamedTuple):
    start: Board
    deal: int | None
    above: list[Line]  # titles and remarks
    below: list[Line]  # where the moves are
    is_a_guess: bool = False  # the deal's number stood in a sentence


def parts_of_text(lines: list[Line], cell_counts: set[int], english: InEnglish) -> Parts:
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


def _parted(start: Board, number: int | None, above: list[Line], below: list[Line], quoted: int) -> Parts:
    """Moves follow their start, except in a reply that stands above the question that it quotes."""
    early = [line.quoted < quoted or bool(AUTOPLAY.match(line.text)) for line in above]
    titles = [line for line, is_early in zip(above, early, strict=True) if not is_early]
    return Parts(start, number, titles, [*compress(above, early), *below])


def _around_deal(lines: list[Line], cell_counts: set[int], english: InEnglish) -> Parts:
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


def _dealt(naming: Naming, cell_counts: set[int], english: InEnglish) -> Parts:
    below, titled = without_cell_count(naming.after)
    start = with_stated_cells(deal(naming.number), cell_counts | titled)
    above, below = in_english(naming.before, english), in_english(below, english)
    return _parted(start, naming.number, above, below, naming.after[0].quoted)
