"""The solver beside fc-solve (Debian's freecell-solver-bin), or its verdicts on deals 1-32,000."""

import argparse
import random
import re
import resource
import statistics
import subprocess
import time
from collections import defaultdict

from engine import suggestions
from engine.board import ALL_CELLS, CELL_COUNTS, Board
from engine.deals import deal
from engine.game import Game
from engine.solver.answers import Effort, Verdict
from engine.solver.solve import solve
from engine.stock import winnable_deal

DEALS = range(1, 101)


def fc_solve_cpu(numbers: range, *options: str) -> float:
    """Milliseconds per deal."""
    command = ["freecell-solver-range-parallel-solve", str(numbers[0]), str(numbers[-1]), "1000", *options]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, capture_output=True, check=True)
    return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) / len(numbers)


def fc_solve(preset: str) -> tuple[float, float]:
    """Milliseconds of CPU per deal, and moves per line as it prints them: runs count once, no autoplay."""
    options = ["-l", preset, "--sequence-move", "limited", "-m", "-snx"]
    printed = (
        subprocess.run(
            ["fc-solve", *options], input=f"{deal(number)}\n", capture_output=True, text=True
        ).stdout
        for number in DEALS
    )
    lengths = [
        len(re.findall(r"\b[1-8a-d][1-8a-dh](?:v\w)?\b", text.partition("This game")[0])) for text in printed
    ]
    return fc_solve_cpu(DEALS, "-l", preset), statistics.mean(lengths)


def solved(boards: list[Board], effort: Effort) -> tuple[list[int], float]:
    """The length of each win, and milliseconds of CPU per board."""
    started = time.process_time()
    lines = [solve(board, effort).line for board in boards]
    return [len(line) for line in lines if line], 1000 * (time.process_time() - started) / len(boards)


def efforts() -> None:
    peer, peer_moves = fc_solve("ve")
    print(f"fc-solve -l ve: {peer_moves:.1f} moves, {peer:.0f} ms")
    for effort in (Effort.QUICK, Effort.HINT, Effort.PAR):
        lengths, spent = solved([deal(number) for number in DEALS], effort)
        moves = statistics.mean(lengths)
        print(f"{effort}: {moves:.1f} moves, {spent:.1f} ms, {spent / peer:.2f} times fc-solve's CPU")


def fewer_cells() -> None:
    numbers = range(1, 201)
    for cells in CELL_COUNTS:
        peer = fc_solve_cpu(numbers, "--freecells-num", str(cells), "-l", "lg", "-mi", "1000000")
        _, spent = solved([deal(number, cells) for number in numbers], Effort.QUICK)
        print(f"{cells} cells: {spent:.2f} ms, {spent / peer:.2f} times fc-solve's {peer:.2f} ms")
        chance = random.Random(1)
        boards = [winnable_deal(cells, chance, None).start for _ in range(100)]
        lengths, spent = solved(boards, Effort.HINT)
        print(f"  hints: {statistics.mean(lengths):.1f} moves, at most {max(lengths)}, {spent:.0f} ms")


def menu_order() -> None:
    """How often the hint's move is among the menu's first three."""
    hits = defaultdict(list)
    for number in DEALS:
        game = Game.begin(deal(number))
        for move in solve(game.board).line:
            by_pile = suggestions.for_board(game.board)
            hits["pile order"].append(move in by_pile[:3])
            hits["likeliest first"].append(move in suggestions.likeliest_first(game, by_pile)[:3])
            game = game.play(move)
    print(
        "hint among the first three:",
        {order: f"{statistics.mean(found):.0%}" for order, found in hits.items()},
    )


def first_32000(cells: int) -> None:
    verdicts, times = defaultdict(list), []
    for number in range(1, 32_001):
        started = time.process_time()
        verdicts[solve(deal(number, cells), Effort.QUICK).verdict].append(number)
        times.append(time.process_time() - started)
    counts = ", ".join(f"{len(verdicts[verdict])} {verdict}" for verdict in Verdict)
    print(f"{cells} cells: {counts} {verdicts[Verdict.UNKNOWN]}")
    print(f"  {1000 * statistics.mean(times):.2f} ms of CPU per deal, at most {max(times):.2f} s")
    print(f"  peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="verdicts on deals 1-32,000")
    parser.add_argument("--cells", action="store_true", help="for each number of cells")
    arguments = parser.parse_args()
    solve(deal(1))  # compiles
    if arguments.all:
        for count in CELL_COUNTS if arguments.cells else [ALL_CELLS]:
            first_32000(count)
    elif arguments.cells:
        fewer_cells()
    else:
        efforts()
        menu_order()
