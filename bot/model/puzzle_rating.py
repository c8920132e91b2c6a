"""A player's puzzle rating, by Elo's formula. A puzzle's own rating follows from its length."""

from typing import NamedTuple

from bot.model.outcome import FirstTry
from engine.puzzles import LENGTHS

NEWCOMER = 1000
_MOST_CHANGE, _PER_MOVE = 40, 130


class PuzzleRecord(NamedTuple):
    rating: int = NEWCOMER
    solved: int = 0  # at the first try

    def after(self, tried: FirstTry) -> "PuzzleRecord":
        expected = 1 / (1 + 10 ** ((_of_puzzle(tried.goal) - self.rating) / 400))
        change = round(_MOST_CHANGE * (tried.solved - expected))
        return PuzzleRecord(self.rating + change, self.solved + tried.solved)


def suitable_lengths(rating: int) -> list[int]:
    """The two lengths that come nearest to being solved two times in three."""
    return sorted(LENGTHS, key=lambda moves: abs(_of_puzzle(moves) + 120 - rating))[:2]


def _of_puzzle(moves: int) -> int:
    return 800 + _PER_MOVE * (moves - LENGTHS[0])
