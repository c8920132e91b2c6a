"""Which moves are legal, why the others are not, and what goes home by itself."""

from engine.board import CELLS, COLUMNS, HOME, PILES, Board, Cards, Move, Pile, pile_in_words
from engine.cards import ACE, BLACK, KING, RED, Card, rank_in_words
from engine.errors import Illegal, Rule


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


def moves_from(board: Board, source: Pile) -> list[Move]:
    """Every legal move of a pile: home, then columns, then cells. Longer runs come first."""
    cards = board[source]
    if not cards:
        return []
    exposed, run = cards[-1], run_length(cards)
    longest = min(run, capacity(board))
    moves = [Move(source, HOME)] if can_go_home(board, exposed) else []
    for target, column in zip(COLUMNS, board.columns, strict=True):
        if not column:
            most = min(run, capacity(board, into_empty_column=True))
            moves += [Move(source, target, size) for size in range(most, 0, -1)]
        elif 0 < (size := column[-1].rank - exposed.rank) <= longest and cards[-size].fits_on(column[-1]):
            moves.append(Move(source, target, size))
    return moves + [Move(source, cell) for cell in board.empty(CELLS)]


def judge(board: Board, source: Pile, target: Pile, size: int | None = None) -> Move:
    """The legal move between two piles; without a `size`, the longest. Raises Illegal with the cause."""
    if source == HOME:
        raise Illegal(Rule.HOME_IS_FINAL, "A card at home stays there. Only undo brings it back.")
    if not board[source]:
        raise Illegal(Rule.EMPTY_SOURCE, f"{pile_in_words(source).capitalize()} is empty.")
    for move in moves_from(board, source):
        if move.target == target and size in (None, move.size):
            return move
    raise _objection(board, source, target, size)


def next_automatic(board: Board) -> Pile | None:
    """The first pile whose card Microsoft's autoplay sends home: one that nothing could still need."""
    for pile, cards in zip(PILES, board.piles, strict=True):
        if cards and can_go_home(board, card := cards[-1]):
            other_colour = min(board.home[suit] for suit in (BLACK if card.red else RED))
            if card.rank <= 2 or other_colour >= card.rank - 1:
                return pile
    return None


def _objection(board: Board, source: Pile, target: Pile, size: int | None) -> Illegal:
    """Why a move that `moves_from` does not list is illegal."""
    cards = board[source]
    exposed, run = cards[-1], run_length(cards)
    if source == target:
        return Illegal(Rule.SAME_PILE, f"{exposed} is already in {pile_in_words(source)}.")
    if size is not None and size < 1:
        return Illegal(Rule.ONE_CARD, "A move takes at least one card.")
    if target not in COLUMNS and size not in (None, 1):
        return Illegal(Rule.ONE_CARD, f"Cards go to {pile_in_words(target)} one at a time.")
    if target == HOME:
        wanted = Card(board.home[exposed.suit] + 1, exposed.suit)
        return Illegal(Rule.HOME_IN_ORDER, f"{exposed} can't go home yet: {wanted} must go first.")
    if target in CELLS:
        return Illegal(Rule.CELL_TAKEN, f"Cell {target} already holds {board[target][0]}.")
    if size is not None and size > run:
        return Illegal(
            Rule.NOT_A_RUN,
            f"{pile_in_words(source).capitalize()} has no run of {size} cards: only {run} can move together.",
        )
    if board[target]:
        onto = board[target][-1]
        fitting = [n for n in range(1, len(cards) + 1) if cards[-n].fits_on(onto) and size in (None, n)]
        if not fitting:
            return no_fit(cards[-(size or run)], onto)
        size = fitting[0]
        if size > run:
            return covered(cards, cards[-size])
    room = capacity(board, into_empty_column=not board[target])
    return Illegal(Rule.NO_ROOM, f"That run has {size} cards and you have room to move {room}.")


def no_fit(card: Card, onto: Card) -> Illegal:
    if card.rank == KING:
        needs = "a king only goes into an empty column"
    else:
        needs = f"it needs a {'black' if card.red else 'red'} {rank_in_words(card.rank + 1)}"
    if onto.rank == ACE:
        needs = "nothing goes on an ace"
    return Illegal(Rule.NO_FIT, f"{card} can't go on {onto}: {needs}.")


def covered(pile: Cards, card: Card) -> Illegal:
    over = " ".join(map(str, pile[pile.index(card) + 1 :]))
    return Illegal(Rule.COVERED, f"{card} is covered by {over}.")
