"""Tunes a search's weights with a small evolution strategy, on deals that no benchmark uses."""

import argparse
import random
import statistics
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle
from typing import NamedTuple

from engine.board import Board
from engine.deals import MILLION, deal
from engine.solver.answers import Verdict
from engine.solver.heuristic import ANY_WIN, IMPATIENCE, SHORT_LINES, Impatience, Weights
from engine.solver.ladder import verdict
from engine.solver.outcome import COSTS, Costs, search_outcome
from engine.solver.search import beam, search_best_first

FIRST_DEAL = 100_001
WIDTH, PAIRS = 48, 10
STUCK = 55  # moves charged for a deal that the beam does not win
POSITIONS, LAYOUTS = 10_000, 2000  # limits of the other searches, which are charged threefold for no win


class Goal(NamedTuple):
    start: Sequence[int]
    cost: Callable[[Sequence[int], list[Board]], float]
    cells: Sequence[int]  # of the deals, in turn
    deals: int = 100  # in each generation


def mean_length(values: Sequence[int], boards: list[Board]) -> float:
    return statistics.mean(len(beam(board, WIDTH, Weights(*values)).line or range(STUCK)) for board in boards)


def mean_work(ends: Iterable[int], limit: int) -> float:
    """Of the work done before each win. Square roots are averaged, so that no one deal decides."""
    return statistics.fmean((end if end >= 0 else 3 * limit) ** 0.5 for end in ends) ** 2


def work_for_a_line(values: Sequence[int], boards: list[Board]) -> float:
    weights, impatience = Weights(*values[: len(ANY_WIN)]), Impatience(*values[len(ANY_WIN) :])
    ends = (search_best_first(board, POSITIONS, weights, impatience)[1] for board in boards)
    return mean_work(ends, POSITIONS)


def work_for_an_outcome(values: Sequence[int], boards: list[Board]) -> float:
    return mean_work((search_outcome(board, LAYOUTS, Costs(*values)) for board in boards), 2 * LAYOUTS)


GOALS = {
    "beam": Goal(SHORT_LINES, mean_length, [4]),
    "best-first": Goal([*ANY_WIN, *IMPATIENCE], work_for_a_line, [1, 2, 2, 3, 4]),
    "outcome": Goal(COSTS, work_for_an_outcome, [3, 4, 4, 4], deals=400),
}


def fresh_deals(goal: Goal, count: int, chance: random.Random) -> list[Board]:
    """Only winnable ones, since the others would teach nothing."""
    boards = []
    for _, cells in zip(range(count), cycle(goal.cells)):
        while verdict(board := deal(chance.randint(FIRST_DEAL, MILLION), cells)) is not Verdict.WINNABLE:
            pass
        boards.append(board)
    return boards


def rounded(values: Sequence[float]) -> list[int]:
    return [max(round(value), 0) for value in values]


def mean_of(trials: Sequence[Sequence[float]]) -> list[float]:
    return [statistics.mean(values) for values in zip(*trials, strict=True)]


def generation(goal: Goal, centre: list[float], chance: random.Random) -> list[float]:
    """Try opposite nudges on the same fresh deals, and move to the mean of the best quarter."""
    boards = fresh_deals(goal, goal.deals, chance)
    nudges = [[chance.gauss(0, 2.5 + value / 7) for value in centre] for _ in range(PAIRS)]
    trials = [
        [max(value + sign * step, 0) for value, step in zip(centre, nudge, strict=True)]
        for nudge in nudges
        for sign in (1, -1)
    ]
    return mean_of(sorted(trials, key=lambda trial: goal.cost(rounded(trial), boards))[: PAIRS // 2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("search", choices=GOALS, nargs="?", default="beam")
    parser.add_argument("--generations", type=int, default=40)
    options = parser.parse_args()
    goal, chance = GOALS[options.search], random.Random(1)
    centres = [[float(value) for value in goal.start]]
    for number in range(options.generations):
        centres.append(generation(goal, centres[-1], chance))
        print(number + 1, rounded(centres[-1]), flush=True)
    # Any one generation is noisy, so the last third is averaged.
    tuned = rounded(mean_of(centres[2 * len(centres) // 3 :]))
    unseen = fresh_deals(goal, 4 * goal.deals, chance)
    for name, values in (("before", goal.start), ("after", tuned)):
        print(f"{name}: a cost of {goal.cost(values, unseen):.2f} with {list(values)}")


if __name__ == "__main__":
    main()
