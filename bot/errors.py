"""Mistakes that are someone's to mend, as opposed to bugs. Each message is shown as it stands."""

from engine.phrase import say


class Refusal(Exception):
    """For the player, privately. A subclass may have one `message` for all its cases."""

    message: str

    def __init__(self, message: str | None = None) -> None:
        super().__init__(message or self.message)


class Outdated(Refusal):
    """Someone else wrote to the game first."""

    message = say("Your game changed while I was working on that, so I left it alone. Try again.")


class Damaged(Refusal):
    """A stored game can't be read."""

    message = say("That game's record is damaged and I can't open it. `/new` starts another.")


class Unavailable(Refusal):
    """The database is held, full or out of reach. `__cause__` says which."""

    message = say(
        "I can't reach my records just now. Your game is safe. Try again in a moment, with `/board`."
    )


class Deadlock(Unavailable):
    """PostgreSQL has undone a transaction so that another can go on. It is worth trying again at once."""


class HostError(Exception):
    """For whoever runs the program: one line, and no traceback."""
