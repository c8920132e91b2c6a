"""Help with some cards. From then on they set no record for that player, with as many cells or more."""

from enum import StrEnum

from bot.language import translated
from engine.phrase import say


class Help(StrEnum):
    HINT = "hint"
    SOLUTION = "solution"  # of a puzzle
    BEST_LINE = "best line"
    REVIEW = "review"  # of cards that the player could still win in a game that they had moved in

    @property
    def mark(self) -> str:
        return translated(_MARKS[self])


_MARKS = {
    Help.HINT: say("hints used"),
    Help.SOLUTION: say("with help"),
    # Translators: this and "review seen" follow "12 moves" on a phone, so keep them short.
    Help.BEST_LINE: say("best line seen"),
    Help.REVIEW: say("review seen"),
}
