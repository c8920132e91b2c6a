"""Where a text says how many cells its game has. Without that, it has four.

Posts also speak of the cells that are empty, or that a solution uses, so a count in a sentence is not taken.
"""

import re

from engine.board import ALL_CELLS, Board
from engine.errors import unreadable
from engine.exchange.text import Line
from engine.phrase import Phrase, say

_IN_WORDS = {"NO": 0, "ZERO": 0, "ONE": 1, "TWO": 2, "THREE": 3, "FOUR": 4}
_COUNT, _CELL = rf"(-?\d{{1,9}}|{'|'.join(_IN_WORDS)})", "(?:FREE ?)?CELL"

_SETTING = re.compile(
    rf"^\W{{0,9}}NUMBER OF {_CELL}S[\s:=]{{1,9}}{_COUNT}\W{{0,9}}$"
    rf"|\bNUMFCS ?= ?{_COUNT}"  # FreeCell Pro's, among other words
)
_AFTER_A_DEAL = re.compile(
    rf"^[\s,;:(-]{{0,9}}(?:WITH {_COUNT} {_CELL}S?|{_COUNT} {_CELL}S|CELLS ?[:=] ?{_COUNT})"
    r"(?!\w| [^\W\d]{3})"  # and no sentence goes on
)
# Only on the deal's own line, where `1 cell` is no move. Boards' titles have the dot, in each language.
_IN_A_TITLE = re.compile(rf"^[\s,(]{{0,9}}(1) CELL\W*$|· {_COUNT} (?:CELL|ZELLE|CELDA|CELLULE|CÉLULA)[SN]?\b")
_FOREIGN_COUNT = "KEINE|ZWEI|DREI|DOS|TR[EÊ]S|DEUX|TROIS|DUAS"
_ANY_CELLS = r"(?:FREE[ -]?|FREI(?:EN? )?)?(?:[CZ][EÉ]L[LDU]|FCS?\b)"
_MAYBE_A_COUNT = re.compile(
    rf"""(?<![\w#])(?!4\b|FOUR)(?:{_COUNT}|{_FOREIGN_COUNT})[ -]?{_ANY_CELLS}(?![A-Z]*\ [A-D]\b)
      | \b(?:WITH|MIT|AVEC|CON|COM)\ (?:ONLY\ |JUST\ )?(?!4|FOUR|THE)\S{{1,9}}\ {_ANY_CELLS}
      | \b(?:WITHOUT|OHNE|SANS|SIN|SEM)\ {_ANY_CELLS}
      | {_ANY_CELLS}\w{{0,5}}(?:[-_ ]?(?:NUM|COUNT)\ |(?:\ \w{{1,9}})?\ ?[:=])\ ?-?(?!4)\d\d?\b(?!\ ?[♣♦♥♠])
      | CELLS:(?:(?:\ \S+){{1,2}}|(?:\ \S+){{4,9}})\ -\s*$  # a shelf that is not four wide
    """,
    re.VERBOSE,
)


def without_cell_setting(lines: list[Line]) -> tuple[list[Line], set[int]]:
    """The lines without `Number of cells: 2`, and the counts that such settings give."""
    counts = {_count(found) for line in lines for found in _SETTING.finditer(line.text)}
    kept = [line for line in lines if not _SETTING.fullmatch(line.text)]
    return [line._replace(text=_SETTING.sub(" ", line.text)) for line in kept], counts


def without_cell_count(after_the_deal: list[Line]) -> tuple[list[Line], set[int]]:
    """Likewise for a count just after a deal's number, on its line or the next: `#3 with 2 cells`."""
    for place, line in enumerate(after_the_deal[:2]):
        if found := _AFTER_A_DEAL.search(line.text) or (place == 0 and _IN_A_TITLE.search(line.text)):
            rest = line._replace(text=line.text.replace(found[0], " ", 1))
            return [rest, *after_the_deal[place + 1 :]], {_count(found)}
        if re.search(r"\w", line.text):
            break
    return after_the_deal, set()


def with_stated_cells(start: Board, counts: set[int]) -> Board:
    if len(counts) > 1:
        raise unreadable("That text gives more than one number of cells. Keep one of them.")
    return start.with_cells(*counts) if counts else start


def remark_on_cells(start: Board, lines: list[Line]) -> Phrase | None:
    """A remark, where one of these lines may have meant the game's cells."""
    if start.cell_count == ALL_CELLS and any(_MAYBE_A_COUNT.search(line.text) for line in lines):
        return say("This game has four cells. For fewer, add a line such as `Number of cells: 2`.")
    return None


def _count(found: re.Match[str]) -> int:
    written = next(filter(None, found.groups()))
    return _IN_WORDS[written] if written in _IN_WORDS else int(written)
