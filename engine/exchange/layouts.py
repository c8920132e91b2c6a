"""Whether a board's lines are columns or rows, and so where each card lies. In doubt, it refuses."""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile

from engine.board import COLUMNS, Cards
from engine.cards import DECK, Card
from engine.errors import Unreadable, unreadable
from engine.exchange.lines import ON_THE_TABLE, Read, Role, Token, tokens_of
from engine.phrase import say, say_counted

WIDE = len(COLUMNS)
_DEAL_IN_COLUMNS, _DEAL_IN_ROWS = [7, 7, 7, 7, 6, 6, 6, 6], [8, 8, 8, 8, 8, 8, 4]
_ADVICE = say("Write one column a line, each beginning with `:`, and a lone `:` for an empty one.")


def columns_of(reads: list[Read]) -> tuple[Cards, ...]:
    table = [read for read in reads if read.role in ON_THE_TABLE]
    # A `--` at either end may be a signature's, so it counts only where a column is lacking.
    inner = [place for place, read in enumerate(table) if not _is_dash(read)]
    table = table[inner[0] : inner[-1] + 1] if inner else []
    dashed = _filled(reads, table, _is_dash)
    labels = next((read for read in reads if read.role is Role.COLUMN_LABELS), None)
    lengths = [len(read.cards) for read in table]
    if lengths == [len(DECK)]:
        raise unreadable(
            "Line {line} has the whole deck, so I can't tell the columns. {advice}",
            line=table[0].number,
            advice=_ADVICE,
        )
    if lengths == _DEAL_IN_ROWS:
        return _from_rows(table, labels, is_deal=True)
    if any(read.role is Role.ROW for read in table):
        return _from_rows(table, labels, is_deal=False)
    marked = all(read.role is Role.COLUMN for read in table)
    if marked and not labels:
        return (
            _from_numbered(table)
            if all(read.label is not None for read in table)
            else _eight(dashed or table)
        )
    indented = len({_margin(read) for read in table} - {None}) > 1
    if lengths != _DEAL_IN_COLUMNS and (
        labels or indented or len(table) > WIDE or any(map(_has_hole, table))
    ):
        return _from_rows(table, labels, is_deal=False)
    # Rows only get shorter. Columns do so too just after the deal, but then by little.
    tapering = lengths == sorted(lengths, reverse=True) and 0 < lengths[-1] <= lengths[0] <= WIDE
    tapering &= not (dashed and len(table) < WIDE - 1)
    if tapering and lengths[0] == WIDE and table[-1].number - table[0].number < WIDE - 1:
        return _from_rows(table, labels, is_deal=False)
    if tapering and (lengths[0] == WIDE or lengths[0] - lengths[-1] > 2):
        raise unreadable(
            "I can't tell whether lines {first}-{last} are rows or columns. {advice}",
            first=table[0].number,
            last=table[-1].number,
            advice=_ADVICE,
        )
    spaced = _filled(reads, table, lambda read: read.role is Role.BLANK or _is_dash(read))
    return _eight(dashed or spaced or table)


def _eight(table: list[Read]) -> tuple[Cards, ...]:
    if len(table) != WIDE:
        raise Unreadable(
            say_counted(
                "That has {n} column, and a board has eight. {advice}",
                "That has {n} columns, and a board has eight. {advice}",
                len(table),
                advice=_ADVICE,
            )
        )
    return tuple(tuple(read.cards) for read in table)


def _from_numbered(table: list[Read]) -> tuple[Cards, ...]:
    first = 0 if any(read.label == 0 for read in table) else 1  # some programs count from 0
    columns: dict[int, Cards] = {}
    for read in table:
        if (index := (read.label or 0) - first) in columns or index >= WIDE:
            raise unreadable("Line {line}: a board has columns 1 to 8, each once.", line=read.number)
        columns[index] = tuple(read.cards)
    return tuple(columns.get(index, ()) for index in range(WIDE))


def _is_dash(read: Read) -> bool:
    return read.role is Role.CARDS and not read.cards


def _filled(reads: list[Read], table: list[Read], is_empty: Callable[[Read], bool]) -> list[Read] | None:
    """The table with the lines that stand for its empty columns, if they make up eight in just one way."""
    if not table:
        return None
    first, last = reads.index(table[0]), reads.index(table[-1])
    middle = [read for read in reads[first : last + 1] if read.role is not Role.REMARK]
    before, after = (list(takewhile(is_empty, side)) for side in (reads[:first][::-1], reads[last + 1 :]))
    lacking = WIDE - len(middle)
    ways = [ahead for ahead in range(lacking + 1) if ahead <= len(before) and lacking - ahead <= len(after)]
    return [*before[: ways[0]], *middle, *after[: lacking - ways[0]]] if len(ways) == 1 else None


def _fields(read: Read) -> list[str] | None:
    """The fields of a spreadsheet's or a table's row."""
    if not re.search(r"[,;\t|]", read.text):
        return None
    return re.split(r"[,;\t|]", read.text.strip(" ").removeprefix("|"))


def _has_hole(read: Read) -> bool:
    """A card to the right of an empty place can only be in a row."""
    if any(left.is_gap and right.card for left, right in pairwise(read.tokens)):
        return True
    if fields := _fields(read):
        return any(not left.strip() and right.strip() for left, right in pairwise(fields[1:]))
    steps = [right.at - left.at for left, right in pairwise(read.tokens)]
    return bool(steps) and max(steps) >= 1.9 * min(steps) and max(steps) >= 6


def _from_rows(table: list[Read], labels: Read | None, is_deal: bool) -> tuple[Cards, ...]:
    guide = next(
        (read for read in (*table[:1], labels) if read and len(read.tokens) == WIDE), None
    ) or _even_guide(table)
    # Chat squeezes spaces. If none is left to spare, a short row does not say where its cards go.
    aligned = is_deal or any(re.search(r"\S  +\S", read.text) for read in (*table, *filter(None, [labels])))
    columns: list[list[Card]] = [[] for _ in COLUMNS]
    for depth, read in enumerate(table):
        for column, card in _places(read, guide, aligned, is_deal):
            if column >= WIDE or len(columns[column]) != depth:
                raise unreadable(
                    "Line {line}: I can't tell which column {card} is in. {advice}",
                    line=read.number,
                    card=card,
                    advice=_ADVICE,
                )
            columns[column].append(card)
    return tuple(map(tuple, columns))


def _even_guide(table: list[Read]) -> Read | None:
    """With an empty column no row is full, but the first and last columns still fix the places between."""
    places = [token.at for read in table for token in read.tokens]
    steps = [right.at - left.at for read in table for left, right in pairwise(read.tokens)]
    if not steps or abs((pitch := (max(places) - min(places)) / (WIDE - 1)) - min(steps)) > 1 / WIDE:
        return None
    return table[0]._replace(tokens=[Token("", None, min(places) + pitch * column) for column in range(WIDE)])


def _places(read: Read, guide: Read | None, aligned: bool, is_deal: bool) -> list[tuple[int, Card]]:
    """The column of each card in a row; WIDE where that is unknown."""
    tokens, fields = read.tokens, _fields(read)
    if len(tokens) == WIDE or any(token.is_gap for token in tokens):
        return [(column, token.card) for column, token in enumerate(tokens) if token.card]
    if (
        fields
        and guide
        and (margin := _margin(guide)) is not None
        and (is_deal or len(fields) >= WIDE or _has_hole(read))
    ):
        found = [
            (index - margin, token.card) for index, field in enumerate(fields) for token in tokens_of(field)
        ]
        return [(column if column >= 0 else WIDE, card) for column, card in found if card]
    if is_deal and not _has_hole(read) and (not guide or tokens[0].at < guide.tokens[0].at + 2):
        return list(enumerate(read.cards))
    if not guide or not aligned or fields:
        return [(WIDE, card) for card in read.cards]
    return [(_nearest(guide, token.at), token.card) for token in tokens if token.card]


def _margin(guide: Read) -> int | None:
    """Empty fields to the left of the first column."""
    fields = _fields(guide)
    return None if fields is None else len(list(takewhile(lambda field: not field.strip(), fields)))


def _nearest(guide: Read, at: float) -> int:
    distance, column = min((abs(token.at - at), column) for column, token in enumerate(guide.tokens))
    return column if distance <= 1 else WIDE
