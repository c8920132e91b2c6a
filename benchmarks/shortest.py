"""How many shortest wins the exact search proves: of deals 1-100, of dailies, or along hint lines."""

import argparse
import random
import resource
import statistics
import time
from collections.abc import Iterator
from itertools import cycle, islice

from bot.host.offline import EXACT_MEMORY
from bot.service.play.dealer import DAILY_EASE
from engine.deals import LAST_DEAL, MILLION, deal
from engine.game import Game
from engine.solver.answers import Effort
from engine.solver.exact import Proof, shortest
from engine.solver.rating import ease
from engine.solver.solve import solve

SLICE = 0.1  # seconds


def deals(seconds: float, numbers: range = range(1, 101)) -> None:
    times, lengths = [], []
    for number in numbers:
        started = time.monotonic()
        found = shortest(deal(number), seconds, memory=EXACT_MEMORY)
        spent = time.monotonic() - started
        print(f"deal {number}: {len(found.line)} moves, at least {found.at_least}, {spent:.1f} s", flush=True)
        lengths.append(len(found.line))
        if found.is_shortest:
            times.append(spent)
    print(f"{len(times)} of {len(numbers)} proved, in a median of {statistics.median(times):.1f} s")
    print(f"{statistics.mean(lengths):.1f} moves on average")


def dailies(seconds: float) -> None:
    """Two weeks of them, proved from their par line and in slices."""
    proved, slices = 0, []
    for number in islice(_daily_deals(random.Random(1)), 14):
        par = solve(deal(number), Effort.PAR).line
        proof, spent = Proof(deal(number), par), 0.0
        while not proof.done and spent < seconds:
            started = time.monotonic()
            proof.advance(SLICE)
            slices.append(time.monotonic() - started)
            spent += slices[-1]
        proved += proof.at_least == len(proof.line)
        lengths = f"par {len(par)}, {len(proof.line)} moves, at least {proof.at_least}"
        print(f"deal {number}: {lengths}, {spent:.1f} s", flush=True)
    print(f"{proved} of 14 proved; the longest slice took {max(slices) / SLICE:.2f} times what it was given")


def _daily_deals(chance: random.Random) -> Iterator[int]:
    for wanted in cycle(DAILY_EASE):
        while ease(deal(number := chance.randint(MILLION + 1, LAST_DEAL))) not in wanted:
            pass
        yield number


def endings(seconds: float) -> None:
    lines = {number: solve(deal(number)).line for number in range(1, 21)}
    for left in (8, 12, 16, 20, 24):
        proved, started = 0, time.process_time()
        for number, line in lines.items():
            game = Game.begin(deal(number))
            for move in line[:-left]:
                game = game.play(move)
            found = shortest(game.board, seconds, line[-left:])
            proved += found.is_shortest
        spent = 1000 * (time.process_time() - started) / len(lines)
        print(f"{left} moves from the end: {proved} of {len(lines)} proved, {spent:.1f} ms of CPU each")


if __name__ == "__main__":
    samples = {sample.__name__: sample for sample in (deals, dailies, endings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", choices=samples)
    parser.add_argument("--seconds", type=float, default=60, help="for each board")
    options = parser.parse_args()
    shortest(deal(1), 0)  # compiles
    samples[options.sample](options.seconds)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB")
