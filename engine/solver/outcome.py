"""Whether a position is won or lost, without a line, by trying layouts best first.

No twins trade places here, so each step between two layouts is a few legal moves of single cards. A layout
that wins therefore proves its position winnable, and autoplay, which never costs a win, cannot spoil that.
"""

from typing import NamedTuple

import numpy as np

from engine.board import Board
from engine.solver.answers import Verdict
from engine.solver.bound import next_home
from engine.solver.heuristic import HIGHER, WORST
from engine.solver.kernel import Array, Record, count_bits, entry, is_new, kernel, lowest_bit, signed
from engine.solver.layout import LAYOUT, MOST_CHILDREN, add_children, anchors, lay_out, mixed, runs_on
from engine.solver.position import CARDS, COLUMNS, NONE, pack
from engine.solver.search import EXHAUSTED, GAVE_UP


class Costs(NamedTuple):
    """Penalties for a layout, and for the way that the search came to it."""

    cell: int  # per full cell
    column: int  # per column in use
    anchor: int
    on_anchor: int  # per card of a run that lies on an uncovered anchor
    buried: int
    over_needed: int  # per anchor or buried card over one that home needs next
    move: int  # per move made
    rut: int  # times the square root of how many layouts it has met with the same cards buried and home
    shuffle: int  # for the moves of cards that lie in runs or cells, unless home needs them


# From `python -m benchmarks.tune outcome`, halved so that scores stay under WORST.
# `column` is set above its tuned 48, for games with few cells.
COSTS = Costs(
    cell=82, column=90, anchor=36, on_anchor=47, buried=29, over_needed=20, move=21, rut=20, shuffle=45
)


def outcome(board: Board, limit: int) -> Verdict:
    """Try up to `limit` layouts. It skips none, so it can prove a loss too."""
    end = search_outcome(board, limit, COSTS)
    return Verdict.WINNABLE if end >= 0 else Verdict.LOST if end == EXHAUSTED else Verdict.UNKNOWN


def search_outcome(board: Board, limit: int, costs: Costs) -> int:
    """How many tasks and moves it took to find a win, or else why none was found."""
    layouts = np.empty(limit + MOST_CHILDREN, LAYOUT)
    seen = np.zeros(1 << (3 * len(layouts) // 2).bit_length(), np.int64)
    met = np.zeros(len(seen) // 4, np.int32)
    first, following = np.zeros(WORST + 1, np.int32), np.empty(2 * len(layouts), np.int32)
    made, over = np.empty(len(layouts), np.int32), np.empty(CARDS, np.int64)
    return _search(pack(board), board.cell_count, layouts, seen, met, first, following, made, over, costs)


@entry
def _search(
    start: Array,
    cells: int,
    layouts: Array,
    seen: Array,
    met: Array,
    first: Array,
    following: Array,
    made: Array,
    over: Array,
    costs: Costs,
) -> int:
    """Tasks wait in one linked stack per score: `first` has the tops, `following` the links, and 0 ends one.

    Task 2n tries the moves of layout n that make progress. Task 2n + 1 tries its shuffles, which are many and
    seldom needed. `made` counts the moves that led to each layout.
    """
    over_lower = _survey(start[0], over)
    lay_out(start[0], layouts[1], signed(0))
    if not anchors(layouts[1]) & over_lower:
        return 0
    used, best, work = signed(2), 0, 0
    first[0], following[2], made[1] = 2, 0, 0
    while used + MOST_CHILDREN <= len(layouts):
        while not first[best]:
            best += 1
            if best > WORST:
                return EXHAUSTED
        task = first[best]
        first[best], parent = following[task], task >> 1
        movers = anchors(layouts[parent]) | layouts[parent].bases | next_home(layouts[parent].home)
        if task & 1:
            movers = ~movers
        else:
            points = min(best + costs.shuffle, WORST)
            following[task + 1], first[points] = first[points], task + 1
        end = add_children(start[0], layouts[parent], cells, movers, layouts, used)
        work += 1 + end - used
        for index in range(used, end):
            child = layouts[index]
            if not anchors(child) & over_lower:  # every column descends, so the cards go home in order
                return work
            if is_new(seen, child.key):
                rut = mixed(mixed(child.buried) + child.home) & len(met) - 1
                points = _score(child, over, costs) + int(costs.rut * np.sqrt(met[rut]))
                points = min(points + costs.move * made[parent], WORST)
                layouts[used], made[used], met[rut] = child, made[parent] + 1, met[rut] + 1
                following[2 * used], first[points] = first[points], 2 * used
                used, best = used + 1, min(best, points)
    return GAVE_UP


@kernel
def _survey(start: Record, over: Array) -> int:
    """Notes the cards over each card of the columns, and returns those that lie over a lower one."""
    over_lower = 0
    for column in range(COLUMNS):
        card, above = signed(start.exposed[column]), 0
        while card != NONE:
            over[card] = above
            over_lower |= above & HIGHER[card]
            card, above = signed(start.beneath[card]), above | 1 << card
    return over_lower


@kernel
def _score(layout: Record, over: Array, costs: Costs) -> int:
    """Anchors and buried cards have never moved, so what the survey says of them still holds."""
    anchored = anchors(layout)
    total = costs.cell * count_bits(layout.cells) + costs.column * count_bits(layout.bases)
    total += costs.anchor * count_bits(anchored) + costs.buried * count_bits(layout.buried)
    total += costs.on_anchor * count_bits(runs_on(layout, anchored & ~layout.buried))
    needed = next_home(layout.home) & layout.buried
    while needed:
        total += costs.over_needed * count_bits(over[lowest_bit(needed)] & (anchored | layout.buried))
        needed &= needed - 1
    return int(total)
