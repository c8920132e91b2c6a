"""Where a text says how many cells its game has. Without that, it has four.

Posts also speak of the cells that are empty, or that a solution uses, so a count in a sentence is not taken.
"""

import re

from engine.board import Board
from engine.errors import Unreadable
from engine.exchange.text import Line
from engine.phrase import say

_CELLS = r"(?:FREE\ ?)?CELLS"
_IN_ANY_LANGUAGE = r"(?:(?:FREE\ ?)?CELL|ZELLE|CELDA|CELLULE|CÉLULA)[SN]?"  # as boards' titles have it
_SETTING = re.compile(rf"\W{{0,9}}NUMBER OF {_CELLS}[\s:=]{{1,9}}(\d{{1,9}})\W{{0,9}}$")
# `1 cell` alone is a move.
_BESIDE_A_DEAL = re.compile(
    rf"""[\s,;:(-]{{0,9}}(?:
        (?:·|WITH)\ (?P<titled>\d{{1,9}})\ {_IN_ANY_LANGUAGE}
      | (?P<counted>\d)\ {_CELLS}
      | CELLS\ ?[:=]\ ?(?P<option>\d{{1,9}})
    )(?!\w|\ [^\W\d]{{3}})""",
    re.VERBOSE,
)


def _without_setting(lines: list[Line]) -> tuple[list[Line], set[int]]:
    """The lines other than `Number of cells: 2`, and the counts that those give."""
    settings = {line: int(found[1]) for line in lines if (found := _SETTING.match(line.text))}
    return [line for line in lines if line not in settings], set(settings.values())


def _without_count(after_the_deal: list[Line]) -> tuple[list[Line], set[int]]:
    """Likewise for a count just after a deal's number, on its line or the next: `#3 with 2 cells`."""
    for place, line in enumerate(after_the_deal[:2]):
        if found := _BESIDE_A_DEAL.match(line.text):
            rest = line._replace(text=line.text[found.end() :])
            return [rest, *after_the_deal[place + 1 :]], {int(found[found.lastgroup or 0])}
        if re.search(r"\w", line.text):
            break
    return after_the_deal, set()


def _with_stated(start: Board, counts: set[int]) -> Board:
    if len(counts) > 1:
        raise Unreadable(say("That text gives more than one number of cells. Keep one of them."))
    return start.with_cells(*counts) if counts else start
