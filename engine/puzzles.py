"""The stock of "Win in N" positions, which `benchmarks.puzzles` chooses and proves.

A line of `puzzles.txt` holds the piles, with a letter for each card and commas between, and then a shortest
win, with a source, a target and a hexadecimal count for each move.
"""

from functools import cache
from importlib.resources import files
from string import ascii_letters
from typing import NamedTuple

from engine.board import Board, Move
from engine.cards import DECK, KING, Suit

LENGTHS = range(3, 13)
_CARDS = dict(zip(ascii_letters, DECK, strict=True))
_PER_MOVE = 3  # characters


class BoardWithLine(NamedTuple):
    board: Board
    line: tuple[Move, ...]  # with autoplay on: a shortest win, or an escape's five moves


def count(moves: int) -> int:
    return len(_stock().get(moves, ()))


def puzzle(moves: int, index: int) -> BoardWithLine:
    """An index from 0 to `count(moves) - 1` means the same puzzle in every release."""
    if not 0 <= index < count(moves):
        raise IndexError(f"there is no puzzle {index} of {moves} moves")
    return decode(_stock()[moves][index])


def encode(puzzle: BoardWithLine) -> str:
    piles = ("".join(ascii_letters[DECK.index(card)] for card in pile) for pile in puzzle.board.piles)
    moves = (f"{source}{target}{size:x}" for source, target, size in puzzle.line)
    return ",".join(piles) + " " + "".join(moves)


def decode(text: str) -> BoardWithLine:
    letters, moves = text.split()
    piles = tuple(tuple(_CARDS[letter] for letter in pile) for pile in letters.split(","))
    home = tuple(KING - sum(card.suit == suit for pile in piles for card in pile) for suit in Suit)
    line = (Move(moves[at], moves[at + 1], int(moves[at + 2], 16)) for at in range(0, len(moves), _PER_MOVE))
    return BoardWithLine(Board(piles, home), tuple(line))


@cache
def _stock() -> dict[int, list[str]]:
    stock: dict[int, list[str]] = {moves: [] for moves in LENGTHS}
    for text in (files("engine") / "puzzles.txt").read_text().splitlines():
        if not text.startswith("#"):
            stock[len(text.partition(" ")[2]) // _PER_MOVE].append(text)
    return stock
