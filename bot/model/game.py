"""A game with all that is stored about it. How it is shown is up to its viewer's `Preferences`."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.model.modes.mode import Mode
from bot.model.player import Preferences
from bot.model.state import GameState, Status


@dataclass(frozen=True, slots=True)
class SavedGame(GameState):
    id: int
    version: int  # rises with every write
    player_id: int
    mode: Mode
    private: bool | None  # None follows the viewer's setting
    is_current: bool  # whether the player's commands act on it, in every channel
    is_unseen: bool = False  # its clock is yet to be started by the delivery of its first board

    @property
    def has_failed(self) -> bool:
        """Whether it is a puzzle whose latest try went wrong."""
        return self.mode.puzzle is not None and self.mode.puzzle.is_failed(self.game)

    @property
    def is_cornered(self) -> bool:
        return self.mode.puzzle is not None and self.mode.puzzle.is_cornered(self.game)

    @property
    def can_undo(self) -> bool:
        return self.is_cornered if self.mode.has_one_try else self.game.moves > 0

    @property
    def is_open_to_onlookers(self) -> bool:
        """Whether its cards may be given to others. A setting can make a board private after it was seen."""
        return not (self.mode.contest or self.private)

    def in_retrospect(self) -> "SavedGame":
        return replace(self, game=self.game.in_retrospect())

    def is_private_for(self, viewer: Preferences) -> bool:
        wished = viewer.private_boards if self.private is None else self.private
        return bool(self.mode.contest) or wished


class ListedGame(NamedTuple):
    """A game as lists know it, without its log."""

    id: int
    mode: Mode
    status: Status
    unranked: bool
    moves: int
    cards_home: int
    is_current: bool
