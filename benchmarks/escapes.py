"""Chooses escapes along a plain player's games. With --write, it appends them to the stock."""

import argparse
import random
import re
import subprocess
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, filterfalse, islice
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.puzzles import after, outline
from engine import escapes, puzzles, suggestions, survival
from engine.board import CELLS, COLUMNS, PILES, Board, Move
from engine.dead_end import movable, trap
from engine.deals import deal
from engine.escapes import GRADES
from engine.game import Game
from engine.plan import shape
from engine.puzzles import BoardWithLine
from engine.solver.answers import Verdict
from engine.solver.ladder import brief_verdict
from engine.survival import MOVES

STOCK = Path(escapes.__file__).with_name("escapes.txt")
FIRST_DEAL = 300_001  # clear of the deals that people know, and of those that gave the other puzzles
FIRST_MOVE, LAST_MOVE = 6, 30  # of a game, between which an escape may begin
MOST_HOME = 12  # later, hardly any position is tight
LONGEST_COLUMN, FEWEST_CHOICES, DEALS_AT_ONCE = 12, 4, 500
MOST_MOVABLE = 3  # cards that can ever move after a losing first move, so that a person sees it coming
PLAIN_CHOICES = 3  # the games that escapes come from take any of so many likeliest moves
ONE_IN = (4, 12, 35, 100)  # for each grade, plain play survives at most one time in so many

verdict, choices = lru_cache(4096)(brief_verdict), lru_cache(4096)(survival.choices)


class Unfair(Exception):
    """Within five moves lies a loss that is no trap, so that neither the bot nor a person would see it."""


class Found(NamedTuple):
    deal: int
    grade: int
    puzzle: BoardWithLine


def onward(game: Game) -> list[Move]:
    """The moves to a position that the game has not had, the likeliest first."""
    earlier = set(map(shape, game.positions()))
    fresh = [move for move, board in choices(game.board).items() if shape(board) not in earlier]
    return suggestions.likeliest_first(game, fresh)


def loses(board: Board) -> bool:
    """Raises Unfair unless the solver and the bot's own judge agree."""
    if (found := verdict(board)) is Verdict.UNKNOWN or (found is Verdict.LOST and not trap(board)):
        raise Unfair
    return found is Verdict.LOST


def plain_odds(game: Game) -> float | None:
    """How often plain play survives. It visits every line that a player could take, and may raise Unfair.

    None if the player is cornered. A move into a corner can be taken back for free, so it is left out.
    """
    if game.moves == MOVES or game.board.won:
        return 1
    tried = [(loses(choices(game.board)[move]), game.play(move)) for move in onward(game)]
    odds = [one for one in (0 if lost else plain_odds(then) for lost, then in tried) if one is not None]
    weights = [2**-place for place in range(len(odds))]  # each move is half as likely as the one before
    return fmean(odds, weights) if len(odds) > sum(lost for lost, _ in tried) else None


def is_tight(board: Board) -> bool:
    if len(board.empty(CELLS)) > 1 or board.empty(COLUMNS) or len(reached := choices(board)) < FEWEST_CHOICES:
        return False
    lost = [one for one in reached.values() if verdict(one) is Verdict.LOST]
    is_foreseeable = (trap(one) and len(movable(trap(one))) <= MOST_MOVABLE for one in lost)
    return len(reached) / 2 <= len(lost) < len(reached) and all(is_foreseeable)


def hasty_player_falls(board: Board) -> bool:
    """This player always makes the likeliest move that leads into no corner."""
    game = Game.begin(board)
    while game.moves < MOVES and not trap(game.board):
        game = next(filterfalse(survival.is_cornered, map(game.play, onward(game))))
    return bool(trap(game.board))


def can_mark_time(game: Game) -> bool:
    """Whether five moves survive that could each be taken back by another move, and so decide nothing."""
    if game.moves == MOVES:
        return True
    idle = (
        one
        for one in map(game.play, onward(game))
        if shape(game.board) in map(shape, choices(one.board).values())
    )
    return any(map(can_mark_time, idle))


def ways_out(game: Game) -> Iterator[Game]:
    if game.moves == MOVES:
        yield game
        return
    for move in onward(game):
        if not trap(choices(game.board)[move]):
            yield from ways_out(game.play(move))


def standing(board: Board) -> tuple[int, int]:
    """What a player sees of progress: the spaces, and then the cards at home."""
    return len(board.empty(PILES)), board.cards_home


def grade_of(board: Board) -> int:
    """0 if the position makes no good escape."""
    if max(map(len, board.columns)) > LONGEST_COLUMN or not is_tight(board):
        return 0
    try:
        odds = plain_odds(Game.begin(board))
    except Unfair:
        return 0
    if odds is None or not hasty_player_falls(board) or can_mark_time(Game.begin(board)):
        return 0
    return bisect(ONE_IN, 1 / odds)


def plain_game(number: int) -> Iterator[Board]:
    """Its positions, with losing moves taken back, until the cards open up."""
    game, chance, seen = Game.begin(deal(number)), random.Random(number), set()
    while game.moves <= LAST_MOVE and game.board.cards_home < MOST_HOME:
        yield (board := game.board)
        seen.add(shape(board))
        fresh = (
            move
            for move in suggestions.likeliest_first(game, suggestions.for_board(board))
            if shape(after(board, move)) not in seen and verdict(after(board, move)) is Verdict.WINNABLE
        )
        if not (plain := list(islice(fresh, chance.randint(1, PLAIN_CHOICES)))):
            return
        game = game.play(plain[-1])


def from_deal(number: int) -> Found | None:
    """One escape a deal, so that none gives another away."""
    for board in islice(plain_game(number), FIRST_MOVE, None):
        if grade := grade_of(board):
            # The way must pay off visibly, or a careful player could not tell it from a slower loss.
            best = max(ways_out(Game.begin(board)), key=lambda way: standing(way.board))
            if standing(best.board) > standing(board):
                return Found(number, grade, BoardWithLine(board, tuple(step.move for step in best.line)))
    return None


def new_escapes(first_deal: int) -> Iterator[Found]:
    seen = {outline(escapes.escape(index).board) for index in range(escapes.count())}
    with Pool() as pool:
        for first in count(first_deal, DEALS_AT_ONCE):
            for found in filter(None, pool.map(from_deal, range(first, first + DEALS_AT_ONCE), 10)):
                if outline(found.puzzle.board) not in seen:
                    seen.add(outline(found.puzzle.board))
                    yield found


def judged(board: Board) -> set[Board]:
    """Every position that a try at this escape can come to."""
    reached, safe = set[Board](), {board}
    for _ in range(MOVES):
        fresh = {one for position in safe for one in choices(position).values()} - reached
        reached, safe = reached | fresh, {one for one in fresh if not trap(one)}
    return reached


def fc_solve_wins(board: Board) -> bool:
    """Its fast preset overlooks a few wins, so a search of all single moves has the last word."""
    for search in ("--load-config lg", "--method soft-dfs --tests-order 01ABCDE"):
        command = ["fc-solve", *search.split()]
        said = subprocess.run(command, input=str(board), capture_output=True, text=True, check=False).stdout
        if "This game is solveable" in said:
            return True
    if "I could not solve" not in said:
        raise RuntimeError(f"fc-solve gave no verdict on\n{board}")
    return False


def compare(sample: int) -> None:
    chosen = random.Random(1).sample(range(escapes.count()), sample)
    boards = [board for index in chosen for board in judged(escapes.escape(index).board)]
    with Pool() as pool:
        wins = pool.map(fc_solve_wins, boards)
    wrong = sum(won == bool(trap(board)) for board, won in zip(boards, wins, strict=True))
    print(f"{sample} escapes, {len(boards)} positions, {wins.count(False)} lost; fc-solve differs on {wrong}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("total", type=int, nargs="?", default=0, help="how many the stock should have")
    parser.add_argument("--write", action="store_true")
    parser.add_argument(
        "--compare", type=int, metavar="N", help="instead, check N of the stock with fc-solve"
    )
    options = parser.parse_args()
    if options.compare:
        compare(options.compare)
        return
    used = re.findall(r"^# Up to deal (\d+)", STOCK.read_text(), re.MULTILINE)
    first = int(used[-1]) + 1 if used else FIRST_DEAL
    chosen = list(islice(new_escapes(first), max(options.total - escapes.count(), 0)))
    print(f"{len(chosen)} new escapes from {chosen[-1].deal + 1 - first if chosen else 0} deals")
    print("by grade:", *(sum(one.grade == grade for one in chosen) for grade in GRADES))
    if options.write and chosen:
        with STOCK.open("a", newline="\n") as file:
            file.writelines(f"{one.grade} {puzzles.encode(one.puzzle)}\n" for one in chosen)
            file.write(f"# Up to deal {chosen[-1].deal}\n")


if __name__ == "__main__":
    main()
