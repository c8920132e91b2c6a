"""How a game stands. This is all that a mode is told about it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.model.help import Help
from engine.game import Game


class Status(StrEnum):
    OPEN = "open"
    WON = "won"
    RESIGNED = "resigned"
    SET_ASIDE = "set aside"  # for another casual game; it counts as given up until it is taken up again
    OFFERED = "offered"  # the sound part of a faulty import, which its player has not accepted


@dataclass(frozen=True, slots=True)
class GameState:
    game: Game
    status: Status
    started_at: datetime
    finished_at: datetime | None  # when it was won, resigned or set aside
    unranked: bool  # a ranked game's cards came home too late, too quickly or with hints
    help: Help | None  # that the player has had with these cards; of a finished game, by its end
    is_first_try: bool  # at a puzzle
    rating_change: int | None  # that the first try has brought

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def is_won(self) -> bool:
        return self.status is Status.WON

    @property
    def is_ranked_win(self) -> bool:
        """Of a ranked game."""
        return self.is_won and not self.unranked

    @property
    def moves_to_beat(self) -> int | None:
        """For someone who takes up the same deal."""
        return self.game.moves if self.is_won else None

    @property
    def duration(self) -> timedelta:
        return (self.finished_at or self.started_at) - self.started_at
