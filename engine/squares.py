"""How a game went, as ten squares that give no move away. Each is a tenth of the way, by `progress`."""

from collections.abc import Iterable
from itertools import dropwhile

from engine.board import Board
from engine.game import Game
from engine.progress import percent_done

STRAIGHT, TAKEN_BACK, HINTED, UNREACHED = "🟩", "🟨", "🟦", "⬛"
CLEAN = STRAIGHT * 10  # a win without undo, restart or hint


def squares(game: Game) -> str:
    """Only a win reaches the last one."""

    def between(boards: Iterable[Board]) -> range:
        tenths = [min(percent_done(game.start, board) // 10, 9) for board in boards]
        return range(min(tenths), max(tenths) + 1)

    painted = dict.fromkeys(range(10), STRAIGHT)
    for setback in set(game.setbacks):
        painted |= dict.fromkeys(between(setback.boards), TAKEN_BACK)
    if game.hints:
        since = {board for setback in game.setbacks if setback.after_a_hint for board in setback.boards}
        since |= {hint.board for hint in game.hints}
        played_on = dropwhile(lambda board: board not in since, game.positions())
        painted |= dict.fromkeys(between({*since, *played_on}), HINTED)
    reached = 10 if game.board.won else min(furthest(game) // 10 + 1, 9) if game.steps else 0
    return "".join(painted[tenth] for tenth in range(reached)).ljust(10, UNREACHED)


def furthest(game: Game) -> int:
    """In percent, also in lines that were taken back."""
    boards = {*game.positions(), *(board for setback in game.setbacks for board in setback.boards)}
    return max(percent_done(game.start, board) for board in boards)
