"""A game as the store hands it out."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.store.players import Preferences
from engine.game import Game


class Kind(StrEnum):
    CASUAL = "casual"
    DAILY = "daily"
    RACE = "race"


class Origin(StrEnum):
    """Who chose the cards."""

    BOT = "bot"
    PLAYER = "player"
    IMPORT = "import"


class Status(StrEnum):
    OPEN = "open"
    WON = "won"
    RESIGNED = "resigned"
    SET_ASIDE = "set aside"  # for another casual game; it counts as given up until it is taken up again


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: int
    player_id: int
    kind: Kind
    origin: Origin
    status: Status
    version: int
    deal: int | None
    private: bool | None
    replaced_id: int | None
    started_at: datetime
    finished_at: datetime | None
    game: Game
    preferences: Preferences
    is_current: bool  # whether the player's commands act on it

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def ranked(self) -> bool:
        return self.kind is not Kind.CASUAL

    @property
    def is_private(self) -> bool:
        return self.ranked or (self.preferences.private_boards if self.private is None else self.private)

    @property
    def duration(self) -> timedelta:
        return (self.finished_at or self.started_at) - self.started_at
