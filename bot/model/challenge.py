"""A challenge: two friends play one deal, each in their own time."""

from datetime import datetime, timedelta
from enum import StrEnum
from math import inf
from typing import NamedTuple

from bot.errors import Refusal
from bot.language import refused
from bot.model.contest import Contest
from bot.model.notice import Notice, Topic
from engine.phrase import say
from engine.squares import UNREACHED

LIFE = timedelta(hours=48)
MOST_A_DAY = 10  # that one player issues
NO_MOVE = UNREACHED * 10  # the squares of a game without one
_TIME_FOR_A_GAME = timedelta(hours=1)
_NOTICE_LIFE = timedelta(days=7)


class Stage(StrEnum):
    """A challenge without a result is deleted: a declined one only at its close, since it used up a call."""

    OPEN = "open"
    DECLINED = "declined"
    DECIDED = "decided"
    ANNOUNCED = "announced"


class NoResult(Refusal):
    message = say("That challenge is off, and counts for nobody. `/challenge` starts another.")


class Venue(NamedTuple):
    """Where a challenge was called, which is where its result goes."""

    guild_id: int | None
    channel_id: int
    can_post: bool  # whether the bot may write there unasked
    language: str

    def notice(self, topic: Topic, subject: int, now: datetime) -> Notice:
        """Where the bot can't write, the notice has no channel."""
        channel_id = self.channel_id if self.can_post else 0
        return Notice(topic, self.guild_id or 0, subject, channel_id, now + _NOTICE_LIFE)


class RunningScore(NamedTuple):
    """Between two players, as one of them sees it."""

    wins: int = 0
    losses: int = 0
    in_a_row: int = 0  # the latest wins or, if negative, losses

    @property
    def turned(self) -> "RunningScore":
        """As the other player sees it."""
        return RunningScore(self.losses, self.wins, -self.in_a_row)

    @property
    def after_a_win(self) -> "RunningScore":
        return RunningScore(self.wins + 1, self.losses, max(self.in_a_row, 0) + 1)


class Side(NamedTuple):
    """One of the two players, with their try."""

    player_id: int
    name: str | None
    game_id: int | None  # None until they begin
    moves: int | None  # this and the time are set by a ranked win
    milliseconds: int | None
    progress: int | None  # in percent, at the furthest; this and the squares are set when the try is over
    squares: str | None

    @property
    def is_done(self) -> bool:
        return self.squares is not None

    @property
    def has_moved(self) -> bool:
        """Of a try that is over."""
        return self.squares != NO_MOVE

    @property
    def was_too_quick(self) -> bool:
        return self.progress == 100 and not self.moves

    @property
    def seconds(self) -> int:
        """As they are shown, so that results which read the same are a draw."""
        return (self.milliseconds or 0) // 1000

    @property
    def standing(self) -> tuple[float, int]:
        """Lower is better: a win by its moves and then its time, and any other try by its progress."""
        if self.moves:
            return self.moves, self.seconds
        return inf, 0 if self.was_too_quick else -(self.progress or 0)


class Challenge(NamedTuple):
    contest: Contest  # it has no deal until the first of the two begins
    stage: Stage
    venue: Venue
    message_id: int | None  # of its call
    challenger: Side
    friend: Side
    score_before: RunningScore  # the challenger's

    @property
    def id(self) -> int:
        return self.contest.id

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.challenger, self.friend

    @property
    def player_ids(self) -> tuple[int, int]:
        return self.challenger.player_id, self.friend.player_id

    @property
    def has_a_result(self) -> bool:
        return self.stage in (Stage.DECIDED, Stage.ANNOUNCED)

    @property
    def winner(self) -> Side | None:
        """None before the result, and after a draw."""
        if not self.has_a_result or self.challenger.standing == self.friend.standing:
            return None
        return min(self.sides, key=lambda side: side.standing)

    def side_of(self, player_id: int) -> Side:
        return self.challenger if player_id == self.challenger.player_id else self.friend

    def rival_of(self, player_id: int) -> Side:
        return self.friend if player_id == self.challenger.player_id else self.challenger

    def score_before_of(self, player_id: int) -> RunningScore:
        return self.score_before if player_id == self.challenger.player_id else self.score_before.turned

    def score_of(self, player_id: int) -> RunningScore:
        """With this challenge's result, once it has one."""
        before = self.score_before_of(player_id)
        if (winner := self.winner) is None:
            return before._replace(in_a_row=0) if self.has_a_result else before
        return before.after_a_win if winner.player_id == player_id else before.turned.after_a_win.turned

    def is_open(self, now: datetime) -> bool:
        return self.stage is Stage.OPEN and self.contest.is_open(now)

    def was_lost_on_the_way(self, player_id: int) -> bool:
        """Whether this player has called it, and there is no sign that the call reached the channel."""
        has_begun = any(side.game_id for side in self.sides)
        return player_id == self.challenger.player_id and not (self.message_id or has_begun)

    def could_surprise(self, last: "Challenge", now: datetime) -> bool:
        """Someone who asks for a rematch of `last`, and gets this one."""
        return self.contest.deal.cells != last.contest.deal.cells or not self.is_open(now + _TIME_FOR_A_GAME)

    def notices(self, now: datetime) -> list[Notice]:
        """After a change: the edit of its call, and a result that the bot can post."""
        due = [self.venue.notice(Topic.CHALLENGE_CALL, self.message_id, now)] if self.message_id else []
        if self.stage is Stage.DECIDED and self.venue.can_post:
            due.append(self.venue.notice(Topic.CHALLENGE_RESULT, self.id, now))
        return due

    def require_player(self, player_id: int) -> None:
        if player_id not in self.player_ids:
            raise refused("That challenge is between two others. `/challenge` starts one of your own.")

    def require_open(self, now: datetime) -> None:
        if self.stage is Stage.DECLINED:
            raise NoResult
        if not self.is_open(now):
            raise refused("That challenge has closed. `/challenge` starts another.")

    def require_declinable(self, player_id: int, now: datetime) -> None:
        """Nobody gets out of a challenge that they may be losing."""
        self.require_player(player_id)
        self.require_open(now)
        if player_id == self.challenger.player_id:
            raise refused("Only your friend can decline. Unless you both begin, it counts for nobody.")
        if self.friend.game_id:
            raise refused("You have begun this challenge, so it is too late to decline. You can `/resign`.")
