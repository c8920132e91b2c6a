"""What the bot has to say without being asked."""

from collections.abc import Hashable
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple


class Topic(StrEnum):
    """The most urgent first. A new one goes last, since a topic's place is stored and is part of a nonce."""

    RACE_CALL = "race call"
    RACE_WIN = "race win"
    RACE_RESULT = "race result"
    RACE_PROGRESS = "race progress"
    EVENT_RESULT = "event result"
    DAILY_POST = "daily post"
    REMINDER = "reminder"  # sends nothing itself, but queues a ping for each group of players
    PING = "ping"
    EVENT_PROGRESS = "event progress"
    POST_PROGRESS = "post progress"
    GREETING = "greeting"
    CHAMPIONS = "champions"  # of the week and the month that end with its date
    CHALLENGE_RESULT = "challenge result"
    CHALLENGE_CALL = "challenge call"  # about the call's message, which can outlast its challenge

    @property
    def urgency(self) -> int:
        return list(Topic).index(self)


# The others are new messages.
EDITS = (Topic.RACE_PROGRESS, Topic.EVENT_PROGRESS, Topic.POST_PROGRESS, Topic.CHALLENGE_CALL)
# These are owed, so they wait until they expire for a manager to mend the bot's permissions.
PROMISED = (Topic.DAILY_POST, Topic.PING, Topic.EVENT_RESULT, Topic.CHAMPIONS, Topic.CHALLENGE_RESULT)
# These go to the daily post's channel, and follow it to a new one.
WITH_THE_POST = (Topic.DAILY_POST, Topic.REMINDER, Topic.PING, Topic.CHAMPIONS)
MOST_PINGED = 80  # whose mentions fit one message
_MOST_PARTS = 5000  # pings of one server and date; more would not fit a nonce


class Notice(NamedTuple):
    """It names only its subject. The words are chosen when it is sent, so they are always the newest."""

    topic: Topic
    guild_id: int
    subject: int  # read it through the property that the topic is about, such as `race_id` or `day`
    channel_id: int
    expires_at: datetime
    tries: int = 0
    version: int = 0  # rises when it falls due again while it waits
    in_doubt_since: datetime | None = None  # a try from then on may have arrived without Discord saying so

    @property
    def key(self) -> tuple[Topic, int, int]:
        """The outbox merges notices that have the same one."""
        return self.topic, self.guild_id, self.subject

    @property
    def lane(self) -> Hashable:
        """Notices in one lane go in turn: a channel's new messages, or the edits of one message."""
        return self.key if self.topic in EDITS else self.channel_id

    @classmethod
    def about_day(
        cls, topic: Topic, guild_id: int, day: date, channel_id: int, expires_at: datetime
    ) -> "Notice":
        return cls(topic, guild_id, day.toordinal(), channel_id, expires_at)

    def ping(self, part: int) -> "Notice":
        """One of the messages of this reminder."""
        return Notice(
            Topic.PING, self.guild_id, self.subject * _MOST_PARTS + part, self.channel_id, self.expires_at
        )

    @property
    def day(self) -> date:
        assert self.topic in (*WITH_THE_POST, Topic.POST_PROGRESS)
        return date.fromordinal(self.subject // _MOST_PARTS if self.topic is Topic.PING else self.subject)

    @property
    def part(self) -> int:
        assert self.topic is Topic.PING
        return self.subject % _MOST_PARTS

    @property
    def race_id(self) -> int:
        assert self.topic in (Topic.RACE_CALL, Topic.RACE_WIN, Topic.RACE_RESULT, Topic.RACE_PROGRESS)
        return self.subject

    @property
    def event_id(self) -> int:
        assert self.topic in (Topic.EVENT_RESULT, Topic.EVENT_PROGRESS)
        return self.subject

    @property
    def challenge_id(self) -> int:
        assert self.topic is Topic.CHALLENGE_RESULT
        return self.subject

    @property
    def message_id(self) -> int:
        assert self.topic is Topic.CHALLENGE_CALL
        return self.subject
