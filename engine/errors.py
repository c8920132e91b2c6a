"""Why the engine says no. Every message is written for the player."""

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


class Illegal(FreeCellError):
    """The request is understood, and the rules forbid it."""


class Ambiguous(FreeCellError):
    """The text has several legal readings. `readings` maps each one's notation to its words."""

    def __init__(self, message: str, readings: dict[str, str]) -> None:
        super().__init__(message)
        self.readings = readings


def unreadable(text: str, /, **fields: object) -> Unreadable:
    return Unreadable(say(text, **fields))


def illegal(text: str, /, **fields: object) -> Illegal:
    return Illegal(say(text, **fields))


def quote(text: str, limit: int = 24) -> str:
    """Someone's own text as a short code span, inside which markup and mentions do nothing."""
    plain = "".join(char if char.isprintable() and char != "`" else "?" for char in text[:limit])
    return f"`{plain}{'…' if len(text) > limit else ''}`"
