"""Which moves are legal, why the others are not, and what goes home by itself."""

from collections.abc import Sequence

from engine.board import ALL_CELLS, CELLS, COLUMNS, HOME, PILES, Board, Cards, Move, Pile
from engine.cards import ACE, BLACK, JACK, KING, QUEEN, RED, Card, Suit
from engine.errors import Illegal, illegal
from engine.phrase import Phrase, say, say_counted


def capacity(board: Board, *, into_empty_column: bool = False) -> int:
    """The longest run that can move now."""
    # The landing column is no working space, even when it is empty.
    spare = board.columns.count(()) - into_empty_column
    return (board.cells.count(()) + 1) << spare


def run_length(cards: Cards) -> int:
    """How many cards at the exposed end of a pile are in sequence."""
    length = min(len(cards), 1)
    while length < len(cards) and cards[-length].fits_on(cards[-length - 1]):
        length += 1
    return length


def can_go_home(board: Board, card: Card) -> bool:
    return board.home[card.suit] == card.rank - 1


def next_for_home(board: Board) -> Cards:
    """The card that each unfinished foundation needs next."""
    return tuple(Card(top + 1, suit) for suit, top in zip(Suit, board.home, strict=True) if top < KING)


def moves_from(board: Board, source: Pile) -> list[Move]:
    """Every legal move of a pile: home, then columns, then cells. Longer runs come first."""
    if not (cards := board[source]):
        return []
    # Only a column whose rank is within the run's reach is worth a closer look.
    ranks = range(cards[-1].rank + 1, cards[-1].rank + run_length(cards) + 1)
    near = [
        name
        for name, there in zip(COLUMNS, board.piles, strict=False)
        if not there or there[-1].rank in ranks
    ]
    targets = (HOME, *near, *board.cell_names)
    return [Move(source, target, size) for target in targets for size in _sizes(board, cards, target)]


def _sizes(board: Board, cards: Cards, target: Pile) -> Sequence[int]:
    """How many of a pile's `cards` may move to `target` together, the most first."""
    if target == HOME:
        return (1,) if can_go_home(board, cards[-1]) else ()
    there = board[target]
    if target in CELLS:
        return () if there else (1,)
    if not there:
        return range(min(run_length(cards), capacity(board, into_empty_column=True)), 0, -1)
    size = there[-1].rank - cards[-1].rank
    if not (0 < size <= len(cards) and cards[-size].fits_on(there[-1])):
        return ()
    return (size,) if size == 1 or size <= min(run_length(cards), capacity(board)) else ()


def judge(board: Board, source: Pile, target: Pile, size: int | None = None) -> Move:
    """The legal move between two piles; without a `size`, the longest. Raises Illegal with the cause."""
    if source == HOME:
        raise illegal("A card at home stays there. Only undo brings it back.")
    if not (board.has(source) and board.has(target)):
        raise Illegal(_only_these_cells(board))
    if not (cards := board[source]):
        raise Illegal(
            say("Cell {pile} is empty.", pile=source)
            if source in CELLS
            else say("Column {pile} is empty.", pile=source)
        )
    for legal in _sizes(board, cards, target):
        if size in (None, legal):
            return Move(source, target, legal)
    raise _objection(board, source, target, size)


def next_automatic(board: Board) -> Pile | None:
    """The first pile whose card Microsoft's autoplay sends home: one that nothing could still need."""
    place = _first_unneeded(board.piles, board.home)
    return None if place is None else PILES[place]


def run_autoplay(board: Board) -> tuple[tuple[tuple[Pile, Card], ...], Board]:
    """Each card that goes home by itself, in order and with its pile, and the position after the last."""
    piles, home, sent = list(board.piles), list(board.home), []
    while (place := _first_unneeded(piles, home)) is not None:
        card, piles[place] = piles[place][-1], piles[place][:-1]
        home[card.suit] = card.rank
        sent.append((PILES[place], card))
    return tuple(sent), Board(tuple(piles), tuple(home), board.cell_count) if sent else board


def _first_unneeded(piles: Sequence[Cards], home: Sequence[int]) -> int | None:
    for cards in piles:
        if cards and home[(card := cards[-1]).suit] == card.rank - 1:
            one, other = BLACK if card.suit in RED else RED
            if card.rank <= 2 or min(home[one], home[other]) >= card.rank - 1:
                return piles.index(cards)
    return None


def _objection(board: Board, source: Pile, target: Pile, size: int | None) -> Illegal:
    """Why a move that `moves_from` does not list is illegal."""
    cards = board[source]
    exposed, run = cards[-1], run_length(cards)
    if source == target:
        return Illegal(
            say("{card} is already in cell {pile}.", card=exposed, pile=source)
            if source in CELLS
            else say("{card} is already in column {pile}.", card=exposed, pile=source)
        )
    if size is not None and size < 1:
        return illegal("A move takes at least one card.")
    if target not in COLUMNS and size not in (None, 1):
        return Illegal(
            say("Cards go to home one at a time.")
            if target == HOME
            else say("Cards go to cell {pile} one at a time.", pile=target)
        )
    if target == HOME:
        wanted = Card(board.home[exposed.suit] + 1, exposed.suit)
        return illegal("{card} can't go home yet: {wanted} must go first.", card=exposed, wanted=wanted)
    if target in CELLS:
        return illegal("Cell {pile} already holds {card}.", pile=target, card=board[target][0])
    if size is not None and size > run:
        return Illegal(_no_run(source, size, run))
    if board[target]:
        onto = board[target][-1]
        # The player meant the card of the run whose rank comes nearest, never one that is buried.
        size = size or min(max(onto.rank - exposed.rank, 1), run)
        if not cards[-size].fits_on(onto):
            return no_fit(cards[-size], onto)
    room = capacity(board, into_empty_column=not board[target])
    return Illegal(
        say_counted(
            "That run has {n} card and you have room to move {room}.",
            "That run has {n} cards and you have room to move {room}.",
            size or run,
            room=room,
        )
    )


def _only_these_cells(board: Board) -> Phrase:
    if not board.cell_count:
        return say("This game has no cells.")
    return say_counted(
        "This game has only {n} cell: {cells}.",
        "This game has only {n} cells: {cells}.",
        board.cell_count,
        cells=", ".join(f"`{cell}`" for cell in board.cell_names),
    )


def first_empty_cell(board: Board) -> Pile:
    """Raises Illegal if there is none."""
    if empty := board.empty(CELLS):
        return empty[0]
    if not board.cell_count:
        raise Illegal(_only_these_cells(board))
    if board.cell_count == ALL_CELLS:
        raise illegal("All four cells are full.")
    raise Illegal(
        say_counted(
            "This game has only {n} cell, and it is full.",
            "This game has only {n} cells, and they are full.",
            board.cell_count,
        )
    )


def _no_run(source: Pile, size: int, run: int) -> Phrase:
    if source in CELLS:
        return say_counted(
            "Cell {pile} has no run of {n} card: only 1 can move together.",
            "Cell {pile} has no run of {n} cards: only 1 can move together.",
            size,
            pile=source,
        )
    # Translators: a run is a sequence of cards, descending in alternating colours. {most} may be 1.
    return say_counted(
        "Column {pile} has no run of {n} card: only {most} can move together.",
        "Column {pile} has no run of {n} cards: only {most} can move together.",
        size,
        pile=source,
        most=run,
    )


def no_fit(card: Card, onto: Card) -> Illegal:
    if onto.rank == ACE:
        why = say("{card} can't go on {onto}: nothing goes on an ace.", card=card, onto=onto)
    elif card.rank == KING:
        why = say("{card} can't go on {onto}: a king only goes into an empty column.", card=card, onto=onto)
    else:
        why = _needs_black(card, onto) if card.red else _needs_red(card, onto)
    return Illegal(why)


def _needs_black(card: Card, onto: Card) -> Phrase:
    """A sentence for each court card, because article and colour follow its gender."""
    rank = card.rank + 1
    if rank == KING:
        return say("{card} can't go on {onto}: it needs a black king.", card=card, onto=onto)
    if rank == QUEEN:
        return say("{card} can't go on {onto}: it needs a black queen.", card=card, onto=onto)
    if rank == JACK:
        return say("{card} can't go on {onto}: it needs a black jack.", card=card, onto=onto)
    return say("{card} can't go on {onto}: it needs a black {number}.", card=card, onto=onto, number=rank)


def _needs_red(card: Card, onto: Card) -> Phrase:
    rank = card.rank + 1
    if rank == KING:
        return say("{card} can't go on {onto}: it needs a red king.", card=card, onto=onto)
    if rank == QUEEN:
        return say("{card} can't go on {onto}: it needs a red queen.", card=card, onto=onto)
    if rank == JACK:
        return say("{card} can't go on {onto}: it needs a red jack.", card=card, onto=onto)
    return say("{card} can't go on {onto}: it needs a red {number}.", card=card, onto=onto, number=rank)


def covered(pile: Cards, card: Card) -> Illegal:
    over = " ".join(map(str, pile[pile.index(card) + 1 :]))
    return illegal("{card} is covered by {cards}.", card=card, cards=over)
