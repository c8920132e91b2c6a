"""A player: their settings, and who and where they are when they ask for something."""

from datetime import datetime
from typing import NamedTuple


class Preferences(NamedTuple):
    """A viewer's own, whichever game they are shown."""

    theme: str = "felt"
    four_colours: bool = False
    autoplay: bool = True
    private_boards: bool = False
    board_style: str = "picture"  # or "grid", or "words"
    hidden: bool = False
    one_tap: bool = True
    owed_one_tap_tip: bool = False  # they began when moves took two taps, and have not heard of the choice
    has_won: bool = False  # any game, puzzle or lesson; until then boards offer them the lessons
    language: str | None = None  # None follows their Discord
    highlights: bool = True
    takes_challenges: bool = True

    @property
    def in_words(self) -> bool:
        return self.board_style == "words"


class Asker(NamedTuple):
    """Who asks, where and when: all that a use case needs to know of a request."""

    id: int
    name: str  # as it is shown where they are
    guild_id: int | None
    now: datetime
    own_name: str | None = None  # outside any server, if that differs
    locale: str | None = None  # of their Discord
