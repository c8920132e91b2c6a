"""The solver beside fc-solve (Debian's freecell-solver-bin), or its verdicts on deals 1-32,000."""

import argparse
import random
import re
import resource
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from engine import suggestions
from engine.board import ALL_CELLS, CELL_COUNTS, Board
from engine.deals import deal
from engine.game import Game
from engine.solver.answers import Effort, Verdict
from engine.solver.ladder import verdict
from engine.solver.solve import solve
from engine.stock import winnable_deal

DEALS = range(1, 101)
DEALS_BY_CELLS = (2000, 300, 300, 2000, 4000)  # fc-solve is slow with one cell or two
ROUNDS, POSITIONS = 5, 5000
BUTTONS, TURNS = 8, 40  # of a model game

JUDGES: dict[str, Callable[[Board], Verdict]] = {
    "verdict": verdict,
    "quick": lambda board: solve(board, Effort.QUICK).verdict,
}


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


def judged(boards: list[Board], judge: Callable[[Board], Verdict]) -> float:
    """Milliseconds of CPU per board."""
    started = time.process_time()
    for board in boards:
        judge(board)
    return 1000 * (time.process_time() - started) / len(boards)


def beside_fc_solve(cells: int, first: int) -> None:
    """The solvers take turns, and each ratio is the median of the rounds' own ratios."""
    numbers = range(first, first + DEALS_BY_CELLS[cells])
    boards, peer, ours = [deal(number, cells) for number in numbers], [], defaultdict(list)
    for _ in range(ROUNDS):
        peer.append(fc_solve_cpu(numbers, "--freecells-num", str(cells), "-l", "lg", "-mi", "1000000"))
        for name, judge in JUDGES.items():
            ours[name].append(judged(boards, judge))
    print(f"{cells} cells, deals {numbers[0]}-{numbers[-1]}: fc-solve {statistics.median(peer):.3f} ms")
    for name, times in ours.items():
        ratios = sorted(own / other for own, other in zip(times, peer, strict=True))
        print(
            f"  {name}: {statistics.median(times):.3f} ms; "
            f"ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )


def fewer_cells(first: int) -> None:
    for cells in CELL_COUNTS:
        beside_fc_solve(cells, first)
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


def behind_buttons(cells: int, chance: random.Random) -> Iterator[Board]:
    """The position after each of the likeliest moves, in games that take one of the first three safe ones."""
    while True:
        game = Game.begin(winnable_deal(cells, chance, None).start)
        for _ in range(TURNS):
            moves = suggestions.likeliest_first(game, suggestions.for_board(game.board))
            options = [game.play(move) for move in moves[:BUTTONS]]
            yield from (one.board for one in options)
            safe = [one for one in options if not one.board.won and verdict(one.board) is Verdict.WINNABLE]
            if not safe:
                break
            game = chance.choice(safe[:3])


def timed(boards: Iterable[Board], name: str) -> list[Verdict]:
    """Prints how many boards got each verdict from that judge, and how long it took."""
    verdicts, times = [], []
    for board in boards:
        started = time.process_time()
        verdicts.append(JUDGES[name](board))
        times.append(1000 * (time.process_time() - started))
    counts = ", ".join(f"{verdicts.count(found)} {found}" for found in Verdict)
    print(
        f"  {name}: {counts}; mean {statistics.mean(times):.3f} ms, "
        f"median {statistics.median(times):.3f} ms, at most {max(times):.0f} ms"
    )
    return verdicts


def mid_game() -> None:
    for cells in CELL_COUNTS:
        print(f"{cells} cells:")
        timed(list(islice(behind_buttons(cells, random.Random(1)), POSITIONS)), "verdict")


def first_32000(cells: int) -> None:
    print(f"{cells} cells:")
    numbers = range(1, 32_001)
    found = [timed((deal(number, cells) for number in numbers), name) for name in JUDGES]
    answers = dict(zip(numbers, zip(*found, strict=True), strict=True))
    print(
        "  unknown to quick:", [number for number, (_, quick) in answers.items() if quick is Verdict.UNKNOWN]
    )
    opposites = {Verdict.WINNABLE, Verdict.LOST}
    print("  contradictions:", [number for number, both in answers.items() if set(both) == opposites])
    print(f"  peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="verdicts on deals 1-32,000")
    parser.add_argument("--cells", action="store_true", help="for each number of cells")
    parser.add_argument("--first", type=int, default=1, help="the deal with which --cells alone begins")
    parser.add_argument("--mid-game", action="store_true", help="verdicts on positions of model games")
    arguments = parser.parse_args()
    solve(deal(1))  # compiles
    if arguments.all:
        for count in CELL_COUNTS if arguments.cells else [ALL_CELLS]:
            first_32000(count)
    elif arguments.cells:
        fewer_cells(arguments.first)
    elif arguments.mid_game:
        mid_game()
    else:
        efforts()
        menu_order()
