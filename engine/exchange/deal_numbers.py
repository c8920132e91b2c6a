"""Where a text names its deal. A post has other numbers too, such as its own."""

import re
from typing import NamedTuple

from engine.board import CELLS
from engine.exchange.dialects import Fit
from engine.exchange.prose import without_figures
from engine.exchange.text import Line

_NUMBER = r"(\d{1,3}(?:[,.]\d{3}){1,3}(?![0-9A-Z])|\d{1,100})(?![0-9A-Z])"
_GAME = r"\b(?:DEAL|GAME|SPIEL|PARTIE|DONNE|PARTIDA|REPARTO|JOGO|FREECELL(?! \d[\s,]+\S))"
_NAMED = rf"{_GAME}(?: ?(?:NUMBER|N[OR]\.?))?[\s:#,;=]{{0,9}}|(?<!\w)#\s?|^\W{{0,9}}BOARD\s*:\s*"
_SOLVED = r"^(?=\d+: (?:WINNABLE|LOST|UNKNOWN))"  # as `freecell-bot solve` prints it
_DEAL = re.compile(rf"(?:{_NAMED}|{_SOLVED}){_NUMBER}(?! TIMES)(?:: WINNABLE IN \d+)?")
_OPENING = re.compile(rf"^\s*(?=\d{{3}}|[\d,.]+[\s,;:]*$|(?![01]:)\d+:){_NUMBER}(?![-/.]\d|:\d\d\b)")
_ALONE = re.compile(
    rf"(?:^\s*(?=[\d,.]{{3,}}[\s:]*$)|\bSOLUTION (?:FOR|TO|OF) (?=[\d,.]+(?::|\s*$))){_NUMBER}"
)
_IN_A_SENTENCE = re.compile(rf"(?<!\S)(?=[1-9][\d,.]{{2}}){_NUMBER}(?![-/.]\d)")
_MOST_NUMBERS = 5


class Naming(NamedTuple):
    number: int
    before: list[Line]
    after: list[Line]  # from the rest of the number's own line
    is_stated: bool  # as a deal; any other number counts only if the moves bear it out


def namings(lines: list[Line]) -> list[Naming]:
    """The first place of each number, among those that are most plainly meant as a deal."""
    first = next((place for place, line in enumerate(lines) if re.search(r"\w", line.text)), 0)
    undated = [line._replace(text=without_figures(line.text)) for line in lines]
    tiers = ((_DEAL, lines), (_OPENING, lines[: first + 1]), (_ALONE, lines), (_IN_A_SENTENCE, undated))
    plain, named = list(map(without_deal, lines)), dict[int, Naming]()
    for pattern, among in tiers:
        for at, line in enumerate(among):
            for found in pattern.finditer(line.text):
                if (number := int(re.sub(r"\D", "", found[1]))) not in named and len(named) < _MOST_NUMBERS:
                    left, right = (
                        without_deal(line._replace(text=text))
                        for text in (line.text[: found.start()], line.text[found.end() :])
                    )
                    is_stated = pattern is not _IN_A_SENTENCE
                    named[number] = Naming(number, [*plain[:at], left], [right, *plain[at + 1 :]], is_stated)
        if named:
            break
    return list(named.values())


def without_deal(line: Line) -> Line:
    return line._replace(text=_DEAL.sub(" ", line.text))


def bears_out_the_deal(fit: Fit) -> bool:
    """A move to a cell is legal in any deal, and one other before an impossible move may be chance."""
    return sum(step.move.target not in CELLS for step in fit.steps) > bool(fit.objection)
