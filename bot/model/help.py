"""Help with some cards. From then on they set no record for that player, with as many cells or more."""

from enum import StrEnum

from bot.language import _


class Help(StrEnum):
    HINT = "hint"
    SOLUTION = "solution"  # of a puzzle
    BEST_LINE = "best line"
    REVIEW = "review"  # of cards that the player could still win in a game that they had begun

    @property
    def mark(self) -> str:
        """A few words for the board."""
        match self:
            case Help.HINT:
                return _("hints used")
            case Help.SOLUTION:
                return _("with help")
            case Help.BEST_LINE:
                # Translators: this and "review seen" follow "12 moves" on a phone, so keep them short.
                return _("best line seen")
            case Help.REVIEW:
                return _("review seen")
