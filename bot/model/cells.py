"""How the number of cells is named. Four go without saying."""

from bot.language import ngettext
from engine.board import ALL_CELLS


def in_words(cells: int) -> str:
    return ngettext("{n} cell", "{n} cells", cells)


def titled(title: str, cells: int) -> str:
    """`/import` reads the count back from such a title."""
    return title if cells == ALL_CELLS else f"{title} · {in_words(cells)}"
