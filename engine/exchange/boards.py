"""A pasted board, read as the one position that it can mean."""

import re
from collections import Counter

from engine.board import CELLS, Board, Cards
from engine.cards import DECK, RANK_NAMES, SUIT_LETTERS, SUIT_SYMBOLS, Card, Suit
from engine.errors import Unreadable, quote
from engine.exchange.layouts import columns_of
from engine.exchange.lines import ON_THE_TABLE, SUIT, Read, Role, read_line
from engine.exchange.text import Line

_TOP = r"10|1[1-3]|[0-9ATJQK]"
_FOUNDATION = re.compile(
    rf"(?:({SUIT}) ?[-:=]? ?({_TOP})|({_TOP}|-)({SUIT})|({SUIT})[-:=]*|[-_.0]+|EMPTY|NONE)(?!\S)"
)
_RANKS = (
    {name: rank for rank, name in enumerate(RANK_NAMES)}
    | {str(rank): rank for rank in range(14)}
    | {"T": 10, "-": 0}
)
_JOINED = re.compile(r"(?=\b(?:FREECELLS|COLUMN \d) ?:)|(?<=\s)(?=:)|(?<=\s)/(?=\s)")


def read_board(lines: list[Line]) -> Board:
    reads = _with_shelf_row([read_line(part) for line in lines for part in _unjoined(line)])
    home_line, cells_line = _only(reads, Role.HOME, "foundations"), _only(reads, Role.CELLS, "free cells")
    home = _home(home_line) if home_line else (0,) * len(Suit)
    cells = _cells(cells_line) if cells_line else ((),) * len(CELLS)
    table = [read for read in reads if read.role in ON_THE_TABLE]
    for read in table:
        read.require_cards()
    # Before the layout, because a missing card is a better clue than the odd shape that it leaves.
    _require_whole_deck(home, [*table, *filter(None, [cells_line])])
    return Board((*columns_of(reads), *cells), home)


def _unjoined(line: Line) -> list[Line]:
    """A slash command's option, or a chat, can run a whole board into one line."""
    if len(line.text) < 110:
        return [line]
    parts = [part for part in _JOINED.split(line.text) if part.strip()]
    if len(parts) == 1:
        parts = [f":{part}" for part in re.findall(r"\[([^\[\]]*)\]", line.text)] or parts  # JSON
    return [Line(line.number, part) for part in parts] or [line]


def _with_shelf_row(reads: list[Read]) -> list[Read]:
    """In a board drawn as on the table, one row between the two lines of labels holds cells and home."""
    solid = [read for read in reads if read.role is not Role.BLANK]
    for above, shelf, below in zip(solid, solid[1:], solid[2:], strict=False):
        if (above.role, below.role) == (Role.SHELF_LABELS, Role.COLUMN_LABELS):
            if len(shelf.tokens) != len(CELLS) + len(Suit):
                raise Unreadable(
                    f"Line {shelf.number} needs four cells and four foundations, with `--` for an empty one."
                )
            cells = shelf._replace(role=Role.CELLS, tokens=shelf.tokens[: len(CELLS)])
            home = shelf._replace(
                role=Role.HOME, text=" ".join(token.text for token in shelf.tokens[len(CELLS) :])
            )
            return [cells, home, *(read for read in reads if read is not shelf)]
    return reads


def _only(reads: list[Read], role: Role, name: str) -> Read | None:
    found = [read for read in reads if read.role is role]
    if len(found) > 1:
        raise Unreadable(f"Line {found[1].number} gives the {name} a second time. Send one board at a time.")
    return found[0] if found else None


def _home(read: Read) -> tuple[int, ...]:
    tops: dict[int, int] = {}
    text = " ".join(re.sub(r"[,;|/()\[\]]", " ", read.text).split())
    while text:
        if not (found := _FOUNDATION.match(text)):
            raise Unreadable(
                f"Line {read.number}: I can't read {quote(text.split()[0])} as a foundation. "
                "Write `H-6 C-9 D-2 S-0`."
            )
        if name := found[1] or found[4] or found[5]:
            suit = (SUIT_LETTERS + SUIT_SYMBOLS).index(name) % len(Suit)
            if suit in tops:
                raise Unreadable(
                    f"Line {read.number} gives the foundation of {Suit(suit).name.lower()} twice."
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
            places = [
                int(token.at - 3) // 4 for token in read.tokens if token.at % 4 == 3
            ]  # fc-solve's spacing
        if len(set(places)) == len(cells) and all(place < len(CELLS) for place in places):
            cells = [cells[places.index(place)] if place in places else () for place in range(len(CELLS))]
    if any(cells[len(CELLS) :]):
        raise Unreadable(f"Line {read.number} has more than four free cells.")
    return (*cells, *[()] * len(CELLS))[: len(CELLS)]


def _require_whole_deck(home: tuple[int, ...], reads: list[Read]) -> None:
    seen = Counter(card for read in reads for card in read.cards)
    seen.update(card for card in DECK if card.rank <= home[card.suit])
    if not seen:
        raise Unreadable(
            "I found no board in that. Send eight lines of cards, or a deal number such as `#617`."
        )

    def places(card: Card) -> str:
        lines = [f"line {read.number}" for read in reads if card in read.cards][:3]
        return " and ".join(["home"] * (card.rank <= home[card.suit]) + lines)

    doubled, missing = [card for card in DECK if seen[card] > 1], [card for card in DECK if not seen[card]]
    faults = [f"{card} is there more than once ({places(card)})" for card in doubled[:4]]
    if missing:
        more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        faults.append(
            f"{' '.join(map(str, missing[:8]))}{more} {'is' if len(missing) == 1 else 'are'} missing"
        )
    if faults:
        raise Unreadable(f"That is not a whole deck: {'; '.join(faults)}.")
