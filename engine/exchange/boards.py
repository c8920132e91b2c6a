"""A pasted board, read as the one position that it can mean."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from engine.board import CELLS, COLUMNS, Board, Cards
from engine.cards import DECK, RANK_NAMES, SUIT_LETTERS, SUIT_SYMBOLS, Card, Suit
from engine.errors import Unreadable, quote, unreadable
from engine.exchange.layouts import columns_of
from engine.exchange.lines import ON_THE_TABLE, SUIT, Read, Role, read_line
from engine.exchange.text import Line
from engine.phrase import joined, say, say_counted

_TOP = r"10|1[1-3]|[0-9ATJQK]"
_FOUNDATION = re.compile(
    rf"(?:({SUIT}) ?[-:=]? ?({_TOP})|({_TOP}|-)({SUIT})|({SUIT})[-:=]*|[-_.0]+|EMPTY|NONE|NULL)(?!\S)"
)
_RANKS = (
    {name: rank for rank, name in enumerate(RANK_NAMES)}
    | {str(rank): rank for rank in range(14)}
    | {"T": 10, "-": 0}
)
_JOINED = re.compile(r"(?=\b(?:FREECELLS|COLUMN \d) ?:)|(?<=\s)(?=:)|(?<=\s)/(?=\s)")
_SHELVES = (Role.HOME, Role.CELLS)
_MOST_LINES = 30  # with cards, in a board or before it
_JSON_PILE = re.compile(r"(\w[\w ]{0,20}:\s{0,9})?[\[{]([^\[\]{}]*)[\]}]")


class Parted(NamedTuple):
    drawn: list[Line]
    above: list[Line]  # what stands before it, and the remarks among its lines
    below: list[Line]


def holds_a_board(lines: list[Line]) -> bool:
    """Moves can name cards too, but they repeat some long before they have named half the deck."""
    reads = _reads(lines)
    has_foundations = any(read.role is Role.HOME and read.tokens for read in reads)
    return _best_block(reads)[0] > (0 if has_foundations else len(DECK) // 2)


def part_board(lines: list[Line]) -> Parted:
    """The board is the block of lines that comes closest to a whole deck, with the labels around it."""
    lines = [part for line in lines for part in _unjoined(line)]
    reads = _with_shelves(list(map(read_line, lines)))
    worth, start, end = _best_block(reads)
    start -= _trimmings(reads[:start][::-1], worth == len(DECK))
    end += _trimmings(reads[end:], worth == len(DECK))
    among = [lines[place] for place in range(start, end) if reads[place].role is Role.REMARK]
    return Parted(lines[start:end], lines[:start] + among, lines[end:])


def _held(read: Read) -> list[Card]:
    if read.role is Role.HOME:
        with suppress(Unreadable):  # `read_board` names the fault, in its turn
            home = _home(read)
            return [card for card in DECK if card.rank <= home[card.suit]]
    return read.cards if read.role in (Role.CELLS, *ON_THE_TABLE) else []


def _best_block(reads: list[Read]) -> tuple[int, int, int]:
    """Its worth, start and end. A card adds one, a repeat takes one off, and the shorter block wins a tie."""
    held, blocks = [(place, cards) for place, read in enumerate(reads) if (cards := _held(read))], [(0, 0, 0)]
    for first, (start, _) in enumerate(held[:_MOST_LINES]):
        seen: list[Card] = []
        for last, cards in held[first : first + _MOST_LINES]:
            seen += cards
            blocks.append((2 * len(set(seen)) - len(seen), start, last + 1))
    return max(blocks, key=lambda block: (block[0], block[1] - block[2]))


def _trimmings(outward: list[Read], is_whole: bool) -> int:
    """How many lines without cards belong to the block. A faulty board takes all that might explain it."""
    is_apart = False
    for count, read in enumerate(outward):
        is_apart |= read.role is Role.BLANK
        is_prose = read.role is Role.REMARK and re.search(r"[^\W_]", read.text)
        is_stray = is_apart and read.role in _SHELVES and read.label is None
        if (read.role in ON_THE_TABLE and read.cards) or (is_whole and (is_prose or is_stray)):
            return count
    return len(outward)


def _reads(lines: list[Line]) -> list[Read]:
    return _with_shelves([read_line(part) for line in lines for part in _unjoined(line)])


def read_board(lines: list[Line]) -> Board:
    reads = _reads(lines)
    home_line, cells_line = _only(reads, Role.HOME), _only(reads, Role.CELLS)
    home = _home(home_line) if home_line else (0,) * len(Suit)
    cells = _cells(cells_line) if cells_line else ((),) * len(CELLS)
    table = [read for read in reads if read.role in ON_THE_TABLE]
    for read in table:
        read.require_cards()
    # Before the layout, because a missing card is a better clue than the odd shape that it leaves.
    _require_whole_deck(home, [*table, *filter(None, [cells_line])])
    board = Board((*columns_of(reads), *cells), home)
    return board.with_cells(cells_line.label) if cells_line and cells_line.label is not None else board


def _unjoined(line: Line) -> list[Line]:
    """A slash command's option, or a chat, can run a whole board into one line."""
    if len(line.text) < 110:
        return [line]
    if line.text.count("[") < len(COLUMNS):
        parts = _JOINED.split(line.text)
    else:
        parts = _JSON_PILE.sub(lambda pile: f"\n{pile[1] or ':'}{pile[2]}\n", line.text).splitlines()
    return [line._replace(text=part) for part in parts if re.search(r"[\w:]", part)] or [line]


def _with_shelves(reads: list[Read]) -> list[Read]:
    """Cells and home may stand below their labels: in one row as on the table, or each in a paragraph."""
    reads, solid = reads.copy(), [place for place, read in enumerate(reads) if read.role is not Role.BLANK]
    for above, place, below in zip(solid, solid[1:], solid[2:], strict=False):
        label, shelf = reads[above], reads[place]
        is_apart = shelf.role is Role.CARDS and shelf.cards and reads[place + 1].role not in ON_THE_TABLE
        if (label.role, reads[below].role) == (Role.SHELF_LABELS, Role.COLUMN_LABELS):
            cell_count = label.label or 0
            if len(shelf.tokens) != cell_count + len(Suit):
                raise unreadable(
                    "Line {line} needs a card or `--` for each cell and each foundation.", line=shelf.number
                )
            home = " ".join(token.text for token in shelf.tokens[cell_count:])
            reads[above] = shelf._replace(role=Role.CELLS, tokens=shelf.tokens[:cell_count], label=cell_count)
            reads[place] = shelf._replace(role=Role.HOME, text=home, label=cell_count)
        elif label.role in _SHELVES and not label.tokens and is_apart and len(shelf.tokens) <= len(CELLS):
            reads[above], reads[place] = label._replace(role=Role.BLANK), shelf._replace(role=label.role)
    return reads


def _only(reads: list[Read], role: Role) -> Read | None:
    found = [read for read in reads if read.role is role]
    if len(found) > 1:
        raise unreadable("Line {line} repeats a label. Send one board at a time.", line=found[1].number)
    return found[0] if found else None


def _home(read: Read) -> tuple[int, ...]:
    tops: dict[int, int] = {}
    text = " ".join(re.sub(r"[,;|/()\[\]]", " ", read.text).split())
    while text:
        if not (found := _FOUNDATION.match(text)):
            raise unreadable(
                "Line {line}: I can't read {text} as a foundation. Write `H-6 C-9 D-2 S-0`.",
                line=read.number,
                text=quote(text.split()[0]),
            )
        if name := found[1] or found[4] or found[5]:
            suit = (SUIT_LETTERS + SUIT_SYMBOLS).index(name) % len(Suit)
            if suit in tops:
                raise unreadable(
                    "Line {line} gives the {suit} foundation twice.",
                    line=read.number,
                    suit=SUIT_SYMBOLS[suit],
                )
            tops[suit] = _RANKS[found[2] or found[3] or "0"]
        text = text[found.end() :].lstrip()
    return tuple(tops.get(suit, 0) for suit in Suit)


def _cells(read: Read) -> tuple[Cards, ...]:
    read.require_cards()
    cells: list[Cards] = [(token.card,) if token.card else () for token in read.tokens]
    fields = re.split(r"[,;\t]", read.text)
    if len(cells) == len(read.cards) < len(CELLS):  # an empty cell may show only as a space
        if len(fields) > 1:
            places = [index for index, field in enumerate(fields) if field.strip()]
        else:
            # fc-solve gives each cell four characters, and ends the card with them.
            places = [int(token.at) // 4 for token in read.tokens if token.at % 4 in (2.5, 3)]
        if len(set(places)) == len(cells) and all(place < len(CELLS) for place in places):
            cells = [cells[places.index(place)] if place in places else () for place in range(len(CELLS))]
    if any(cells[len(CELLS) :]):
        raise unreadable("Line {line} has more than four free cells.", line=read.number)
    return (*cells, *[()] * len(CELLS))[: len(CELLS)]


def _require_whole_deck(home: tuple[int, ...], reads: list[Read]) -> None:
    seen = Counter(card for read in reads for card in read.cards)
    seen.update(card for card in DECK if card.rank <= home[card.suit])
    faults = []
    for card in [card for card in DECK if seen[card] > 1][:4]:
        line, *again = [read.number for read in reads for other in read.cards if other == card]
        if card.rank <= home[card.suit]:
            faults.append(say("{card} is at home and also on line {line}.", card=card, line=line))
        else:
            faults.append(
                say(
                    "{card} is on line {line} and again on line {other}.",
                    card=card,
                    line=line,
                    other=again[0],
                )
            )
    if missing := [str(card) for card in DECK if not seen[card]]:
        cards = " ".join(missing[:8]) + " …" * (len(missing) > 8)
        faults.append(
            say_counted(
                "{n} card is missing: {cards}", "{n} cards are missing: {cards}", len(missing), cards=cards
            )
        )
    if faults:
        raise Unreadable(joined(" ", [say("That is not a whole deck."), *faults]))
