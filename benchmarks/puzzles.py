"""Chooses puzzles from the endings of deals. With --write, it appends them to the stock."""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, count, islice
from pathlib import Path

from engine import puzzles, suggestions
from engine.board import CELLS, HOME, Board, Move
from engine.cards import KING
from engine.deals import deal
from engine.game import Game, play
from engine.puzzles import LENGTHS, BoardWithLine
from engine.solver.exact import shortest
from engine.solver.exhaustive import Search, lower_bound
from engine.solver.search import beam

STOCK = Path(puzzles.__file__).with_name("puzzles.txt")
FIRST_DEAL = 200_001  # clear of the deals that people know, and far from the ranked ones above a million
LONGEST_COLUMN, MOST_KEYS = 13, 2
TWO_IDEAS_FROM = 5  # moves: the rest of a longer puzzle must not be obvious either
SECONDS, MEMORY = 600, 2**18  # never out of time, so that the choice is the same on any machine

Player = Callable[[Game], Move | None]


def likeliest(game: Game) -> Move | None:
    """The first move in the menu."""
    return next(iter(suggestions.likeliest_first(game, suggestions.for_board(game.board))), None)


def tapping(game: Game) -> Move | None:
    """The likeliest of the moves on the buttons."""
    buttons = suggestions.natural(game.board, suggestions.for_board(game.board))
    return next(iter(suggestions.likeliest_first(game, list(buttons.values()))), None)


def greedy(game: Game) -> Move | None:
    """Whatever brings the most cards home at once."""
    moves = suggestions.likeliest_first(game, suggestions.for_board(game.board))
    return max(moves, key=lambda move: after(game.board, move).cards_home, default=None)


def digging(game: Game) -> Move | None:
    """Takes as much as it can off the lowest card that lies under a higher one."""
    board = game.board

    def urgency(move: Move) -> tuple[int, int, bool, bool]:
        cards = board[move.source]
        trapped = [low.rank for at, low in enumerate(cards) if any(c.rank > low.rank for c in cards[at:])]
        onto_card = move.target != HOME and bool(board[move.target])
        return -min(trapped, default=KING), move.size, onto_card, move.target in CELLS

    return max(suggestions.for_board(board), key=urgency, default=None)


AT_A_GLANCE = (likeliest, tapping, greedy)


@lru_cache(1024)
def after(board: Board, move: Move) -> Board:
    return play(board, move, autoplay=True)[1]


def wins(player: Player, game: Game, moves: int) -> bool:
    """Whether the game is won by its move number `moves`."""
    while 0 < lower_bound(game.board) <= moves - game.moves and (move := player(game)):
        game = game.play(move)
    return game.board.won


@lru_cache(1024)
def can_win(board: Board, moves: int) -> bool:
    search = Search(MEMORY)
    search.begin(board, moves)
    while not search.finished:
        search.advance(100_000)
    return search.line is not None


def keys(board: Board, moves: int) -> Iterator[Move]:
    """The first moves that keep the win, one for each position that they lead to."""
    offered, seen = suggestions.for_board(board), set()
    for move in offered + suggestions.shorter_runs(board, offered):
        reached = after(board, move)
        if (shape := (reached.home, frozenset(reached.columns))) not in seen and can_win(reached, moves - 1):
            yield move
        seen.add(shape)


def is_worth_solving(board: Board, moves: int) -> bool:
    """Plain digging fails, few first moves win, and neither they nor a longer puzzle's rest are obvious."""
    game = Game.begin(board)
    if wins(digging, game, moves):
        return False
    if any((move := player(game)) and can_win(after(board, move), moves - 1) for player in AT_A_GLANCE):
        return False
    found = list(islice(keys(board, moves), MOST_KEYS + 1))
    if len(found) > MOST_KEYS:
        return False
    return moves < TWO_IDEAS_FROM or not any(
        wins(player, game.play(key), moves) for key in found for player in AT_A_GLANCE
    )


def outline(board: Board) -> object:
    """Equal for positions that differ only in suits and in the order of columns and cells."""
    return tuple(sorted(tuple(card.rank for card in column) for column in board.columns))


def from_deal(number: int, wanted: list[int]) -> BoardWithLine | None:
    """A puzzle along a winning line, trying the lengths in turn. One a deal, so none gives another away."""
    line = beam(deal(number), 8).line
    boards = list(accumulate(line, after, initial=deal(number)))
    for left in (left for left in wanted if left < len(line)):
        board = boards[-1 - left]
        if max(map(len, board.columns)) <= LONGEST_COLUMN:
            best = shortest(board, SECONDS, line[-left:], MEMORY)
            if best.is_shortest and best.at_least in wanted and is_worth_solving(board, best.at_least):
                return BoardWithLine(board, best.line)
    return None


def choose(each: int, first_deal: int, stock: list[BoardWithLine]) -> Iterator[tuple[int, BoardWithLine]]:
    """Deals and their puzzles, until with those in `stock` there are `each` of every length."""
    have, seen = Counter(len(line) for _, line in stock), {outline(board) for board, _ in stock}
    for number in count(first_deal):
        wanted = sorted((moves for moves in LENGTHS if have[moves] < each), key=lambda moves: have[moves])
        if not wanted:
            return
        if (found := from_deal(number, wanted)) and outline(found.board) not in seen:
            have[len(found.line)] += 1
            seen.add(outline(found.board))
            yield number, found


def in_stock() -> list[BoardWithLine]:
    return [puzzles.puzzle(moves, index) for moves in LENGTHS for index in range(puzzles.count(moves))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("each", type=int, help="how many of each length the stock should have")
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    used = re.findall(r"^# Up to deal (\d+)", STOCK.read_text(), re.MULTILINE)
    first = int(used[-1]) + 1 if used else FIRST_DEAL
    chosen = dict(choose(options.each, first, in_stock()))
    print(f"{len(chosen)} new puzzles from {max(chosen, default=first - 1) + 1 - first} deals")
    if options.write and chosen:
        with STOCK.open("a", newline="\n") as file:
            file.writelines(f"{puzzles.encode(puzzle)}\n" for puzzle in chosen.values())
            file.write(f"# Up to deal {max(chosen)}\n")


if __name__ == "__main__":
    main()
