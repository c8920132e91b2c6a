"""A position, and the moves that lead from one to the next. `rules` says which are legal."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from engine.cards import BY_CODE, DECK, RANK_LETTERS, SUIT_LETTERS, Card, Suit
from engine.errors import Unreadable, unreadable
from engine.phrase import say_counted

Pile: TypeAlias = str  # its name in the notation
Cards: TypeAlias = tuple[Card, ...]

COLUMNS = tuple("12345678")
CELLS = tuple("abcd")
PILES = COLUMNS + CELLS
HOME = "h"
ALL_CELLS = len(CELLS)
CELL_COUNTS = range(ALL_CELLS + 1)
_PLACE = {pile: place for place, pile in enumerate(PILES)}
_TEXT_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)


class Move(NamedTuple):
    source: Pile
    target: Pile
    size: int = 1

    def __str__(self) -> str:
        """Always with its count, so that it means the same in any dialect."""
        return f"{self.source}{self.target}x{self.size}"

    @classmethod
    def parse(cls, text: str) -> Move:
        """The inverse of `str`, for text that we wrote ourselves."""
        return cls(text[0], text[1], int(text[3:]))


@dataclass(frozen=True, slots=True)
class Board:
    piles: tuple[Cards, ...]  # in the order of PILES; the exposed card is last
    home: tuple[int, ...] = (0, 0, 0, 0)  # the top rank of each Suit
    cell_count: int = ALL_CELLS  # the game has only the first so many cells; the other piles stay empty

    def __getitem__(self, pile: Pile) -> Cards:
        return self.piles[_PLACE[pile]]

    @property
    def columns(self) -> tuple[Cards, ...]:
        return self.piles[: len(COLUMNS)]

    @property
    def cells(self) -> tuple[Cards, ...]:
        return self.piles[len(COLUMNS) : len(COLUMNS) + self.cell_count]

    @property
    def cell_names(self) -> tuple[Pile, ...]:
        return CELLS[: self.cell_count]

    @property
    def cards_home(self) -> int:
        return sum(self.home)

    @property
    def won(self) -> bool:
        return self.cards_home == len(DECK)

    def has(self, pile: Pile) -> bool:
        return self.cell_count == ALL_CELLS or pile not in CELLS[self.cell_count :]

    def with_cells(self, count: int) -> Board:
        """The same cards in a game with that many cells. Raises Unreadable if a card would lose its place."""
        if count not in CELL_COUNTS:
            raise unreadable("A game has from 0 to 4 cells.")
        if cell := next((cell for cell in CELLS[count:] if self[cell]), None):
            raise Unreadable(
                say_counted(
                    "{card} is in cell {pile}, which a game with {n} cell does not have.",
                    "{card} is in cell {pile}, which a game with {n} cells does not have.",
                    count,
                    card=self[cell][0],
                    pile=cell,
                )
            )
        return replace(self, cell_count=count)

    def empty(self, among: Iterable[Pile]) -> list[Pile]:
        return [pile for pile in among if not self[pile] and self.has(pile)]

    def find(self, card: Card) -> Pile:
        return next((pile for pile in PILES if card in self[pile]), HOME)

    def moving(self, move: Move) -> Cards:
        return self.piles[_PLACE[move.source]][-move.size :]

    def after(self, move: Move) -> Board:
        """The position after a legal `move`, before any autoplay."""
        return self.carry(self.moving(move), move.source, move.target)

    def carry(self, cards: Cards, source: Pile, target: Pile) -> Board:
        """Lift `cards` off `source` and put them on `target`, with no questions asked."""
        piles, home = list(self.piles), list(self.home)
        if source == HOME:
            home[cards[0].suit] -= 1
        else:
            place = _PLACE[source]
            piles[place] = piles[place][: -len(cards)]
        if target == HOME:
            home[cards[0].suit] += 1
        else:
            piles[_PLACE[target]] += cards
        return Board(tuple(piles), tuple(home), self.cell_count)

    def __str__(self) -> str:
        """The position in fc-solve's format, with one more line if it has fewer than four cells."""
        home = " ".join(f"{SUIT_LETTERS[suit]}-{RANK_LETTERS[self.home[suit]]}" for suit in _TEXT_ORDER)
        cells = " ".join(["Freecells:", *(cell[0].code if cell else "-" for cell in self.cells)])
        columns = (" ".join([":", *(card.code for card in column)]) for column in self.columns)
        return "\n".join([f"Foundations: {home}", cells, *columns, *cell_count_lines(self.cell_count)])

    @classmethod
    def parse(cls, text: str) -> Board:
        """The inverse of `str`, for text that we wrote ourselves. Raises ValueError on anything else."""
        try:
            lines = text.strip().splitlines()
            home, cells, *columns = (line.split()[1:] for line in lines[: 2 + len(COLUMNS)])
            if lines[2 + len(COLUMNS) :] != cell_count_lines(len(cells)):
                raise ValueError("not a board")
            missing = ["-"] * (ALL_CELLS - len(cells))
            piles = [*columns, *([] if code == "-" else [code] for code in cells + missing)]
            tops = {SUIT_LETTERS.index(top[0]): RANK_LETTERS.index(top[2]) for top in home}
            board = cls(
                tuple(tuple(BY_CODE[code] for code in pile) for pile in piles),
                tuple(tops[suit] for suit in Suit),
                len(cells),
            )
        except LookupError as error:
            raise ValueError("not a board") from error
        in_play = [card for card in DECK if card.rank > board.home[card.suit]]
        if len(piles) != len(PILES) or sorted(card for pile in board.piles for card in pile) != in_play:
            raise ValueError("not a whole deck")
        return board


def cell_count_lines(cell_count: int) -> list[str]:
    """A short `Freecells:` line alone would not say it, since people leave out their last empty cells."""
    return [] if cell_count == ALL_CELLS else [f"Number of cells: {cell_count}"]
