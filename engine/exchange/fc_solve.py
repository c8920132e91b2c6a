"""What fc-solve prints, put into the forms that the rest of the reader knows."""

import re

from engine import notation
from engine.board import CELLS, COLUMNS, HOME, PILES, Board, Move
from engine.errors import Illegal, Unreadable, unreadable
from engine.exchange.boards import holds_a_board, part_board, read_board
from engine.exchange.solutions import not_a_move, read_moves
from engine.exchange.text import Line
from engine.rules import moves_from
from engine.scanner import Wish

_RULE = re.compile(r"\s*(?:={20}|(?:-=){11}-)\s*$")
_REPORT = re.compile(r"\s*(?:TOTAL NUMBER OF STATES CHECKED IS|THIS SCAN GENERATED) \d+(?: STATES)?\.\s*$")
_SHELF = re.compile(r"([\s0-9A-Z]{0,30}?)((?: [HCDS]-(?:10|[0-9ATJQK])){4})\s*$")
_LIKE_A_SENTENCE = re.compile(r"\s*MOVE \S+ CARDS? FROM (?:STACK|FREECELL) ")
_SENTENCE = re.compile(
    r"\s*MOVE (A|\d\d?) CARDS? FROM (STACK [0-7]|FREECELL [0-3]) "
    r"TO (STACK [0-7]|FREECELL [0-3]|THE FOUNDATIONS)\.?\s*$"
)
_PILES = (
    {f"STACK {index}": pile for index, pile in enumerate(COLUMNS)}
    | {f"FREECELL {index}": pile for index, pile in enumerate(CELLS)}
    | {"THE FOUNDATIONS": HOME}
)
_NO_AUTOPLAY = "AUTOPLAY: OFF"


def translated(lines: list[Line]) -> list[Line]:
    """One board and then moves in notation, on the same line numbers. Other text stays as it is."""
    sections: list[list[Line]] = [[]]
    moves = 0
    for line in lines:
        if _RULE.match(line.text):
            sections.append([])
        elif _LIKE_A_SENTENCE.match(line.text):
            moves += 1
            sections[-1] += [line._replace(text=_NO_AUTOPLAY), _in_notation(line, moves)]
        elif shelf := _SHELF.match(line.text):
            labelled = (f"FREECELLS: {shelf[1]}", f"FOUNDATIONS:{shelf[2]}")
            is_table = shelf[1].isspace() or re.search(r"\w\s{4}", shelf[1])
            sections[-1] += [line._replace(text=text) for text in labelled] if is_table else [line]
        elif not _REPORT.match(line.text):
            sections[-1].append(line)
    if len(sections) > 1 and sum(map(holds_a_board, sections)) > 1:
        return _with_one_position(sections)
    return [line for section in sections for line in section]


def _in_notation(line: Line, place: int) -> Line:
    if not (found := _SENTENCE.match(line.text)):
        raise Unreadable(not_a_move(line.text.strip(), place, line.number))
    move = Move(_PILES[found[2]], _PILES[found[3]], 1 if found[1] == "A" else int(found[1]))
    return line._replace(text=str(move).upper())


def _with_one_position(sections: list[list[Line]]) -> list[Line]:
    """Each later position gives way to the move that leads to it, which has to agree with a printed one."""
    lines: list[Line] = []
    before, moves = None, 0
    for section in sections:
        if not holds_a_board(section):
            lines += section
            continue
        drawn, above, below = part_board(section)
        board, (printed, typo) = read_board(drawn), read_moves(above)
        if before is None or (board == before and not printed):
            lines += section if before is None else above + below
        elif typo:
            return lines + above
        else:
            moves, number = moves + 1, drawn[-1].number
            move = _move_between(before, board)
            if not move or len(printed) > 1 or (printed and not _means(before, printed[0].wish, move)):
                raise unreadable(
                    "Move {place} does not lead to the position that ends on line {line}.",
                    place=moves,
                    line=number,
                )
            lines += [Line(number, _NO_AUTOPLAY), Line(number, str(move).upper()), *below]
        before = board
    return lines


def _move_between(before: Board, after: Board) -> Move | None:
    legal = (move for pile in PILES if before[pile] != after[pile] for move in moves_from(before, pile))
    return next((move for move in legal if before.after(move) == after), None)


def _means(board: Board, wish: Wish, move: Move) -> bool:
    try:
        return notation.resolve(board, wish._replace(size=wish.size or move.size)) == move
    except Illegal:
        return False
