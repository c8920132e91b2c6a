"""Why the engine says no. Every message is written for the player."""

from enum import Enum, auto

from engine.phrase import say


class FreeCellError(Exception):
    """A mistake in what was asked, as opposed to a bug."""

    @property
    def phrase(self) -> str:
        """The message with its facts, for another language. `str` gives it in English."""
        message: str = self.args[0]
        return message


class Unreadable(FreeCellError):
    """The text is not a move, a board or a deal number."""


class Rule(Enum):
    """The rule that an illegal move breaks."""

    EMPTY_SOURCE = auto()
    SAME_PILE = auto()
    HOME_IS_FINAL = auto()
    HOME_IN_ORDER = auto()
    CELL_TAKEN = auto()
    ONE_CARD = auto()
    NO_FIT = auto()
    COVERED = auto()
    NOT_A_RUN = auto()
    NO_ROOM = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    GAME_OVER = auto()
    TOO_LONG = auto()
    NO_SUCH_CELL = auto()


class Illegal(FreeCellError):
    """The request is understood, and the rules forbid it."""

    def __init__(self, rule: Rule, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class Ambiguous(FreeCellError):
    """The text has several legal readings. `readings` maps each one's notation to its words."""

    def __init__(self, message: str, readings: dict[str, str]) -> None:
        super().__init__(message)
        self.readings = readings


def unreadable(text: str, /, **fields: object) -> Unreadable:
    return Unreadable(say(text, **fields))


def illegal(rule: Rule, text: str, /, **fields: object) -> Illegal:
    return Illegal(rule, say(text, **fields))


def quote(text: str, limit: int = 24) -> str:
    """Someone's own text as a short code span, inside which markup and mentions do nothing."""
    plain = "".join(char if char.isprintable() and char != "`" else "?" for char in text[:limit])
    return f"`{plain}{'…' if len(text) > limit else ''}`"
