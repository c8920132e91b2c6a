"""Tunes the beam's weights with a small evolution strategy, on deals that no benchmark uses."""

import argparse
import random
import statistics

from engine.board import Board
from engine.deals import MILLION, deal
from engine.solver.heuristic import SHORT_LINES, Weights
from engine.solver.search import beam

FIRST_DEAL = 100_001
WIDTH, DEALS, PAIRS = 48, 100, 10
STUCK = 55  # moves charged for a deal that the beam does not win


def mean_length(weights: Weights, boards: list[Board], width: int = WIDTH) -> float:
    return statistics.mean(len(beam(board, width, weights).line or range(STUCK)) for board in boards)


def rounded(values: list[float]) -> Weights:
    return Weights(*(max(round(value), 0) for value in values))


def generation(centre: list[float], chance: random.Random) -> list[float]:
    """Try opposite nudges on the same fresh deals, and move to the mean of the best quarter."""
    boards = [deal(chance.randint(FIRST_DEAL, MILLION)) for _ in range(DEALS)]
    nudges = [[chance.gauss(0, 2.5 + value / 7) for value in centre] for _ in range(PAIRS)]
    trials = [
        [max(value + sign * step, 0) for value, step in zip(centre, nudge, strict=True)]
        for nudge in nudges
        for sign in (1, -1)
    ]
    best = sorted(trials, key=lambda trial: mean_length(rounded(trial), boards))[: PAIRS // 2]
    return [statistics.mean(values) for values in zip(*best, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    chance, centres = random.Random(1), [[float(weight) for weight in SHORT_LINES]]
    for number in range(parser.parse_args().generations):
        centres.append(generation(centres[-1], chance))
        print(number + 1, tuple(rounded(centres[-1])), flush=True)
    # Any one generation is noisy, so the last third is averaged.
    tuned = rounded(
        [statistics.mean(values) for values in zip(*centres[2 * len(centres) // 3 :], strict=True)]
    )
    unseen = [deal(MILLION + number) for number in range(1, 401)]
    for name, weights in (("before", SHORT_LINES), ("after", tuned)):
        print(f"{name}: {mean_length(weights, unseen, 256):.2f} moves at width 256 with {weights}")


if __name__ == "__main__":
    main()
