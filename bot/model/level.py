"""How far a channel has come in its shared games: its level and its streak."""

from typing import NamedTuple

from engine.board import ALL_CELLS
from engine.difficulty import Difficulty


class Rung(NamedTuple):
    """The kind of deal that a level stands for."""

    difficulty: Difficulty
    cells: int = ALL_CELLS


LEVELS = {
    1: Rung(Difficulty.EASY),
    2: Rung(Difficulty.MEDIUM),
    3: Rung(Difficulty.HARD),
    4: Rung(Difficulty.HARD, cells=3),
    5: Rung(Difficulty.HARD, cells=2),
    6: Rung(Difficulty.HARD, cells=1),
    7: Rung(Difficulty.HARD, cells=0),
}
FIRST_LEVEL, TOP_LEVEL = min(LEVELS), max(LEVELS)


class ChannelRecord(NamedTuple):
    """A channel's level, and its wins in a row."""

    level: int = FIRST_LEVEL
    streak: int = 0
    best_streak: int = 0

    def after_a_win(self, is_flawless: bool) -> "ChannelRecord":
        level = min(self.level + (2 if is_flawless else 1), TOP_LEVEL)
        return ChannelRecord(level, self.streak + 1, max(self.streak + 1, self.best_streak))

    def after_a_loss(self) -> "ChannelRecord":
        return ChannelRecord(max(self.level - 1, FIRST_LEVEL), 0, self.best_streak)
