"""The moves worth offering to a player."""

from engine.board import CELLS, COLUMNS, HOME, PILES, Board, Move, Pile
from engine.game import Game
from engine.rules import can_go_home, moves_from, run_length


def is_pointless(board: Board, move: Move) -> bool:
    """Legal, but the position stays the same in all but the piles' names."""
    if move.source in CELLS:
        return move.target in CELLS
    return move.target in COLUMNS and not board[move.target] and move.size == len(board[move.source])


def for_pile(board: Board, source: Pile) -> list[Move]:
    """A pile's moves with every count. One empty cell is as good as another, so only the first is offered."""
    other_cells, other_columns = board.empty(CELLS)[1:], board.empty(COLUMNS)[1:]
    moves = [
        move
        for move in moves_from(board, source)
        if move.target not in other_cells and not is_pointless(board, move)
    ]
    return sorted(moves, key=lambda move: move.target in other_columns)


def for_board(board: Board) -> list[Move]:
    """Each different move once, in pile order. Into an empty column that is the longest run."""
    offered = []
    seen = {*board.empty(CELLS)[1:], *board.empty(COLUMNS)[1:]}
    for source in PILES:
        targets = set(seen)
        for move in moves_from(board, source):
            if move.target not in targets and not is_pointless(board, move):
                targets.add(move.target)
                offered.append(move)
    return offered


def natural(board: Board, moves: list[Move]) -> dict[Pile, Move]:
    """Each pile's most natural move among `for_board`'s: home, onto a card, an empty column, a cell."""

    def preference(move: Move) -> tuple[int, int]:
        if move.target == HOME:
            return 4, 1
        if move.target in CELLS:
            return 1, 1
        if board[move.target]:
            return 3, move.size
        # Splitting a column that is one run gains nothing.
        return 2 * (run_length(board[move.source]) < len(board[move.source]) or move.source in CELLS), 1

    best: dict[Pile, Move] = {}
    for move in moves:
        best[move.source] = max(best.get(move.source, move), move, key=preference)
    return best


def shorter_runs(board: Board, moves: list[Move]) -> list[Move]:
    """What `for_board` leaves out: the lower parts of its runs into an empty column.

    Those of a run that is too long to move whole come first, since there the split matters.
    """
    long_runs = [move for move in moves if move.size > 1 and not board[move.target]]
    long_runs.sort(key=lambda move: move.size == run_length(board[move.source]))
    return [move._replace(size=size) for move in long_runs for size in range(move.size - 1, 0, -1)]


def going_home(board: Board) -> list[Move]:
    return [move for move in for_board(board) if move.target == HOME]


def likeliest_first(game: Game, moves: list[Move]) -> list[Move]:
    """By a player's rules of thumb, not by search: build, free cells, and dig for what home needs."""
    board, just_moved = game.board, game.last.cards if game.last else ()

    def appeal(move: Move) -> int:
        cards = board[move.source]
        moving, under = cards[-move.size :], cards[: -move.size]
        points = 9 if move.target == HOME else 8 if board[move.target] else 1 if move.target in COLUMNS else 0
        if move.source in CELLS:
            points += 1
        elif not under:
            points += 3
        elif move.target != HOME and moving[0].fits_on(under[-1]):
            points -= 8  # it breaks up a run
        depth = next((n for n, card in enumerate(reversed(under)) if can_go_home(board, card)), None)
        if depth is not None:
            points += max(6 - 2 * depth, 1)
        return points - 10 * (moving == just_moved)

    return sorted(moves, key=appeal, reverse=True)
