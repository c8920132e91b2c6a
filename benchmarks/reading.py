"""Whether reading time grows in step with size, on text made to be slow."""

import time
from contextlib import suppress

from bot.model.vocabulary import moves_in_english
from engine.errors import Unreadable
from engine.exchange.reader import read_text
from engine.exchange.text import MAX_BYTES
from tests.support.lines import WINS

OPENING = f"#617\n{' '.join(WINS[617][:36])}\n"
FILLERS = [
    "KS ",
    "KS\n",
    "KS",
    " ",
    "\n",
    "-",
    ":",
    "(",
    "[",
    "||a",
    "1",
    "#",
    "deal ",
    "home ",
    "3 ",
    "3 to ",
    "2a word ",
    "1. ",
    "word ",
    "_KS ",
    "spalte 3 nach ",
    "> 2a\n",
    "617 x ",
    "Moves: ",
    "with 2 cells ",
    "Number of cells: 2\n",
    "[KS] ",
    "====================\nFoundations: H-K C-K D-K S-K\n",
    "34 43         ",
]


def seconds(text: str) -> float:
    started = time.process_time()
    with suppress(Unreadable):
        read_text(text, True, moves_in_english)
    return time.process_time() - started


def main() -> None:
    results = []
    for opening in ("", OPENING, "Foundations: ", "Freecells: KS ", "Home: ", "#1 #2 #3 #4 #5\n"):
        for filler in FILLERS:
            small, large = (seconds((opening + filler * size)[:size]) for size in (MAX_BYTES // 8, MAX_BYTES))
            results.append((large, large / small, f"{opening[:12]!r} + {filler!r}"))
    for large, ratio, name in sorted(results, reverse=True)[:6]:
        print(f"{large:5.2f} s at 64 KiB, {ratio:4.1f} times the time at 8 KiB: {name}")


if __name__ == "__main__":
    main()
