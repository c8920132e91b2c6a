"""The levels at which a model crowd and a careful model player settle in a channel's shared games."""

import argparse
import random
import statistics
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.model.danger import Danger, buttons
from bot.model.level import LEVELS, ChannelRecord
from bot.model.shared import LIVES
from engine import suggestions
from engine.board import Move
from engine.game import Game
from engine.plan import shape
from engine.solver.answers import Verdict
from engine.solver.ladder import verdict
from engine.solver.search import beam
from engine.stock import winnable_deal

GAMES, WARM_UP = 30, 10
PATIENCE = 200  # turns, after which the players give up
LINES_IN_MIND = 8

# From the game and the moves worth trying, likeliest first, to the moves that the player means to make.
Player = Callable[[Game, list[Move], random.Random], list[Move]]


class Result(NamedTuple):
    lives: int  # that a win has left, or else 0
    turns: int
    warnings: int
    saves: int


def crowd(_game: Game, moves: list[Move], chance: random.Random) -> list[Move]:
    """Picks among the three likeliest moves, and heeds no warning."""
    return [chance.choice(moves[:3])]


def careful(game: Game, moves: list[Move], _chance: random.Random) -> list[Move]:
    """Follows a win that it finds with a few lines in mind, and until then makes the likeliest move."""
    return list(beam(game.board, LINES_IN_MIND).line) or moves[:1]


def worth_trying(game: Game, visits: Counter[object], dead_ends: Collection[object]) -> list[Move]:
    """Nobody returns to a position while a move leads somewhere new."""
    moves = suggestions.for_board(game.board)
    moves = suggestions.likeliest_first(game, moves) + suggestions.shorter_runs(game.board, moves)
    seen = {move: visits[after] for move in moves if (after := shape(game.play(move).board)) not in dead_ends}
    return [move for move in seen if seen[move] == min(seen.values())]


def play(game: Game, player: Player, chance: random.Random) -> Result:
    visits, dead_ends, plan = Counter[object](), set[object](), list[Move]()
    turns = warnings = saves = 0
    while not game.board.won and len(dead_ends) < LIVES and turns < PATIENCE:
        visits[shape(game.board)] += 1
        danger = Danger({move: verdict(game.play(move).board) for move in buttons(game.board)})
        turns, warnings = turns + 1, warnings + (danger.losing > 0)
        move, *plan = plan or player(game, worth_trying(game, visits, dead_ends), chance)
        if verdict((after := game.play(move)).board) is Verdict.LOST:
            dead_ends.add(shape(after.board))
        else:
            game, saves = after, saves + danger.takes_a_save
    return Result(LIVES - len(dead_ends) if game.board.won else 0, turns, warnings, saves)


def channel(player: Player, chance: random.Random) -> tuple[list[int], list[Result]]:
    """The level of each game, and how it went."""
    record, levels, results = ChannelRecord(), [], []
    for _ in range(GAMES):
        difficulty, cells = LEVELS[record.level]
        result = play(Game.begin(winnable_deal(cells, chance, difficulty).start), player, chance)
        levels.append(record.level)
        results.append(result)
        record = record.after_a_win(result.lives == LIVES) if result.lives else record.after_a_loss()
    return levels, results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--channels", type=int, default=3, help=f"for each player, with {GAMES} games each")
    for player in (crowd, careful):
        settled, results = [], []
        for seed in range(parser.parse_args().channels):
            levels, played = channel(player, random.Random(seed))
            print(f"{player.__name__}: levels {''.join(map(str, levels))}", flush=True)
            settled += levels[WARM_UP:]
            results += played[WARM_UP:]
        warned = sum(one.warnings for one in results) / sum(one.turns for one in results)
        print(
            f"  after {WARM_UP} games: level {statistics.mean(settled):.1f} "
            f"(quartiles {statistics.quantiles(settled)}), "
            f"{statistics.mean(one.lives > 0 for one in results):.0%} won, "
            f"a warning on {warned:.0%} of turns, "
            f"{statistics.mean(one.saves for one in results):.1f} saves a game"
        )


if __name__ == "__main__":
    main()
