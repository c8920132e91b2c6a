"""A position without a picture: in words for screen readers, and as a grid for chat."""

from functools import lru_cache
from itertools import zip_longest

from engine.board import CELLS, COLUMNS, HOME, Board, Cards, Pile
from engine.cards import DECK, SUIT_LETTERS, SUIT_WORDS, Card, rank_in_words
from engine.phrase import Phrase, Translate, say, say_counted, say_in
from engine.rules import next_for_home, run_length
from render.layout import HOME_ORDER

ALT_TEXT_LIMIT = 1024
_SLOT = "\0"  # where the cards go, in a sentence that is translated ahead of them


class _Wording:
    """One language's words for a board. Translating them for every move would cost more than the rest."""

    def __init__(self, translate: Translate) -> None:
        self.names = {card: translate(card.words) for card in DECK}
        self.short_names = {card: translate(_short_name(card)) for card in DECK}
        self.indices = {card: str(card) for card in DECK}
        self._holding = {pile: translate(_holding(pile)) for pile in (HOME, *CELLS, *COLUMNS)}
        self._empty = {pile: translate(_empty(pile)) for pile in self._holding}
        # Translators: a board's alt text begins so. The exposed card is the one that can move.
        self._opening = translate(say("FreeCell, exposed cards last."))
        self._cells = translate(say("Cells: {cells}.", cells=_SLOT))
        self.no_cells = translate(say("This game has no cells."))
        # Translators: an item in the list of cells, such as "a empty". {pile} is the cell's letter.
        self._empty_cell = {pile: translate(say_in("cell", "{pile} empty", pile=pile)) for pile in CELLS}

    def sentence(self, pile: Pile, cards: str) -> str:
        return self._holding[pile].replace(_SLOT, cards) if cards else self._empty[pile]

    def board(self, board: Board, names: dict[Card, str]) -> str:
        def listing(pile: Pile, cards: Cards) -> str:
            return self.sentence(pile, ", ".join([names[card] for card in cards]))

        cells = [
            f"{pile} {names[cell[0]]}" if cell else self._empty_cell[pile]
            for pile, cell in zip(board.cell_names, board.cells, strict=True)
        ]
        in_cells = self._cells.replace(_SLOT, ", ".join(cells)) if cells else self.no_cells
        columns = map(listing, COLUMNS, board.columns)
        return " ".join([self._opening, listing(HOME, _tops(board)), in_cells, *columns])


_wording = lru_cache(32)(_Wording)


def alt_text(board: Board, translate: Translate) -> str:
    """Every card, by the fullest names that fit Discord's limit."""
    wording = _wording(translate)
    for names in (wording.names, wording.short_names, wording.indices):
        if len(text := wording.board(board, names)) <= ALT_TEXT_LIMIT:
            return text
    return grid(board)


def in_words(board: Board, translate: Translate, highlights: bool) -> str:
    """A line for each pile, with the card that can move first, since that is what a listener needs most.

    `highlights` adds what the picture's show: the cards that home needs next, and each column's last run.
    """
    wording = _wording(translate)

    def listing(cards: Cards) -> str:
        return ", ".join([wording.names[card] for card in cards])

    def from_the_top(cards: Cards) -> str:
        if len(cards) < 2:
            return listing(cards)
        if highlights and (length := run_length(cards)) > 1:
            run, under = listing(cards[: -length - 1 : -1]), listing(cards[-length - 1 :: -1])
            # Translators: a column read aloud. {run} lists a sequence of cards, and {under} those beneath it.
            with_more = say("a run of {n} ({run}), on {under}", n=length, run=run, under=under)
            return translate(with_more if under else say("a run of {n} ({run})", n=length, run=run))
        # Translators: a column read aloud: its exposed card, which lies on a list of others.
        return translate(say("{card}, on {under}", card=listing(cards[-1:]), under=listing(cards[-2::-1])))

    def sentences(piles: tuple[Pile, ...]) -> list[str]:
        return [wording.sentence(pile, from_the_top(board[pile])) for pile in piles]

    home = [wording.sentence(HOME, listing(_tops(board)))]
    if highlights and (needed := next_for_home(board)):
        places = "; ".join(translate(_where(board, card)) for card in needed)
        home.append(translate(say("Home needs next: {cards}.", cards=places)))
    return "\n".join([*home, *(sentences(board.cell_names) or [wording.no_cells]), *sentences(COLUMNS)])


def _where(board: Board, card: Card) -> Phrase:
    pile = board.find(card)
    if pile in CELLS:
        return say("{card} in cell {pile}", card=card.words, pile=pile)
    if covering := board[pile][::-1].index(card):
        return say_counted(
            "{card} in column {pile}, under {n} card",
            "{card} in column {pile}, under {n} cards",
            covering,
            card=card.words,
            pile=pile,
        )
    return say("{card} in column {pile}, uncovered", card=card.words, pile=pile)


def _short_name(card: Card) -> Phrase:
    # Translators: a card's name in the fewest letters, for when all 52 are too long in full.
    return say_in("short card", "{rank} {suit}", rank=rank_in_words(card.rank), suit=SUIT_WORDS[card.suit])


def _holding(pile: Pile) -> Phrase:
    if pile == HOME:
        return say("Home: {cards}.", cards=_SLOT)
    if pile in CELLS:
        return say("Cell {pile}: {cards}.", pile=pile, cards=_SLOT)
    return say("Column {pile}: {cards}.", pile=pile, cards=_SLOT)


def _empty(pile: Pile) -> Phrase:
    if pile == HOME:
        return say("Home: empty.")
    if pile in CELLS:
        return say("Cell {pile}: empty.", pile=pile)
    return say("Column {pile}: empty.", pile=pile)


def _tops(board: Board) -> Cards:
    return tuple(Card(board.home[suit], suit) for suit in HOME_ORDER if board.home[suit])


def grid(board: Board) -> str:
    """The board as it lies on the table, 31 characters wide so that a phone does not wrap it.

    Suits are letters: phones draw the symbols as emoji, which breaks the alignment.
    """
    home = [
        Card(board.home[suit], suit).code if board.home[suit] else f"-{SUIT_LETTERS[suit]}"
        for suit in HOME_ORDER
    ]
    no_cells = [""] * (len(CELLS) - board.cell_count)
    rows = [
        [*board.cell_names, *no_cells, *"hhhh"],
        [*(cell[0].code if cell else "--" for cell in board.cells), *no_cells, *home],
        [],
        list(COLUMNS),
        *([card.code if card else "" for card in row] for row in zip_longest(*board.columns)),
    ]
    return "\n".join("  ".join(f"{entry:>2}" for entry in row).rstrip() for row in rows)
