"""A race, and the stages that it goes through."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.language import refused
from bot.model.contest import Contest
from bot.model.days import is_within
from bot.model.notice import Notice, Topic
from bot.model.state import Status

FEWEST, MOST = 2, 10
COUNTDOWN = timedelta(seconds=3)
LOBBY_LIFE = timedelta(minutes=10)
LEAST_GRACE = timedelta(minutes=2)  # for the others, after the first win
SETTLING = 5  # rated races. A rating leaps about in its first ones, so it is shown only after these.


class Stage(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called off"


UNDER_WAY = (Stage.COUNTDOWN, Stage.RUNNING)
ENDED = (Stage.FINISHED, Stage.CALLED_OFF)


class Racer(NamedTuple):
    player_id: int
    name: str | None
    struck: bool  # by the managers of the race's server
    status: str | None  # of their game; None until they open it
    game_id: int | None
    progress: int | None  # in percent, as of their last move within the race; None if they made none
    moves: int | None  # this and the next are set by a win
    milliseconds: int | None
    place: int | None  # this and the rating's change are given when the race ends
    rating_change: int | None
    rated_races: int  # in all

    @property
    def is_settling(self) -> bool:
        """Whether this race has changed a rating that is not shown yet."""
        return self.rating_change is not None and self.rated_races < SETTLING

    @property
    def moved(self) -> bool:
        return self.progress is not None

    @property
    def share(self) -> float:
        """Of the way to a win."""
        return (self.progress or 0) / 100

    @property
    def done(self) -> bool:
        return self.status not in (None, Status.OPEN)

    @property
    def standing(self) -> tuple[int, float]:
        """Lower is better: winners by time, then those who moved by progress, then the rest."""
        return (2 - self.moved, -self.share) if self.milliseconds is None else (0, self.milliseconds)


class Race(NamedTuple):
    contest: Contest
    stage: Stage
    guild_id: int
    channel_id: int
    message_id: int | None
    host_id: int | None
    minutes: int
    starts_at: datetime | None
    deleted: int  # racers who moved and then deleted their data
    entrants: tuple[Racer, ...]  # the leader first
    win_announced: bool
    called: tuple[int, ...]  # to a rematch's lobby: those who raced before, and have yet to join

    @property
    def id(self) -> int:
        return self.contest.id

    @property
    def barred(self) -> list[Racer]:
        """Entrants who have been struck since they joined. They lose their entries when the race ends."""
        return [] if self.stage in ENDED else [racer for racer in self.entrants if racer.struck]

    @property
    def racers(self) -> tuple[Racer, ...]:
        barred = self.barred
        return tuple(racer for racer in self.entrants if racer not in barred)

    @property
    def winner(self) -> Racer | None:
        """Whoever was first home."""
        return next((racer for racer in self.racers if racer.milliseconds is not None), None)

    @property
    def has_a_win_to_announce(self) -> bool:
        return self.stage in UNDER_WAY and self.winner is not None and not self.win_announced

    @property
    def last_call(self) -> datetime:
        """After the first win the others have half its time more, within the race's limit."""
        if not (self.starts_at and self.winner and self.winner.milliseconds is not None):
            return self.contest.closes_at
        took = timedelta(milliseconds=self.winner.milliseconds)
        return min(self.starts_at + took + max(took / 2, LEAST_GRACE), self.contest.closes_at)

    @property
    def forfeits(self) -> int:
        """Opponents who moved and are gone. Those who stay are still rated against them."""
        return self.deleted + sum(racer.moved for racer in self.barred)

    @property
    def places(self) -> dict[int, int]:
        """By player: the places that were given at the end, or else those so far. Equals share a place."""
        standings = [racer.standing for racer in self.racers]
        return {racer.player_id: racer.place or 1 + standings.index(racer.standing) for racer in self.racers}

    @property
    def was_rated(self) -> bool:
        return any(racer.rating_change is not None for racer in self.racers)

    @property
    def rated_places(self) -> dict[int, int]:
        """The places of those who moved, or none if nobody finished the race or nobody lost it."""
        places = {racer.player_id: self.places[racer.player_id] for racer in self.racers if racer.moved}
        return places if self.winner and (self.forfeits or len(set(places.values())) > 1) else {}

    def notice(self, topic: Topic) -> Notice:
        """The call to start and the first win expire with the race, and its other notices a day later."""
        expires_at = self.contest.closes_at + timedelta(days=topic not in (Topic.RACE_CALL, Topic.RACE_WIN))
        return Notice(topic, self.guild_id, self.id, self.channel_id, expires_at)

    def racer(self, player_id: int) -> Racer | None:
        return next((racer for racer in self.racers if racer.player_id == player_id), None)

    def is_open_lobby(self, now: datetime) -> bool:
        return self.stage is Stage.LOBBY and self.contest.is_open(now)

    def is_under_way(self, now: datetime) -> bool:
        return self.stage in UNDER_WAY and self.contest.is_open(now)

    def is_counting_down(self, now: datetime) -> bool:
        return self.starts_at is not None and is_within(COUNTDOWN, self.starts_at - COUNTDOWN, now)

    def stage_due(self, now: datetime) -> Stage:
        over = not self.contest.is_open(now)
        if self.stage is Stage.LOBBY and (over or self.host_id is None):
            return Stage.CALLED_OFF
        if self.stage in UNDER_WAY and (over or all(racer.done for racer in self.racers)):
            return Stage.FINISHED
        if self.stage is Stage.COUNTDOWN and not self.is_counting_down(now):
            return Stage.RUNNING
        return self.stage

    def require_lobby(self, now: datetime) -> None:
        if self.stage in UNDER_WAY:
            raise refused("This race has already started. `/race` opens another.")
        if not self.is_open_lobby(now):
            raise refused("This lobby has closed. `/race` opens another.")

    def require_startable(self, player_id: int, now: datetime) -> None:
        self.require_lobby(now)
        if player_id != self.host_id:
            raise refused("Only the host can start the race.")
        if len(self.racers) < FEWEST:
            raise refused("A race needs at least {fewest} players. Wait for someone to join.", fewest=FEWEST)
