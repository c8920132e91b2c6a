"""A server's settings."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.model import days
from bot.model.notice import Notice, Topic

GREETING_LIFE = timedelta(days=1)  # after which a server is no longer new
REMOVAL_GRACE = timedelta(days=7)  # in which adding the bot again brings everything back
_AWAKE = range(8, 22)  # hours of the server's day
_EARLIEST, _BEDTIME = 7, 23  # the hours that a reminder stretches to, once the usual time has passed
_LEAST_WAIT = timedelta(minutes=15)  # a reminder that comes sooner after it was asked for is of no use


class Shards(NamedTuple):
    """The servers that one process looks after."""

    ids: tuple[int, ...] = (0,)
    total: int = 1


class Reminder(NamedTuple):
    """What a player who asks is told about one date."""

    day: date
    comes_at: datetime | None  # None if the daily closes too soon, or they have had their reminder
    was_sent: bool = False


class Server(NamedTuple):
    """The defaults also serve for a DM."""

    id: int = 0
    zone: ZoneInfo = ZoneInfo("UTC")
    public_channels: frozenset[int] = frozenset()  # none means all
    post_channel_id: int | None = None
    post_hour: int = 0
    post_due_at: datetime | None = None
    posted_day: date | None = None
    post_role_id: int | None = None
    language: str | None = None  # None follows the one that it has in Discord
    removed_at: datetime | None = None  # when the bot learned that the server had removed it

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    def allows_public(self, channel_id: int, parent_id: int | None) -> bool:
        """A thread is as its parent channel."""
        return not self.public_channels or not self.public_channels.isdisjoint((channel_id, parent_id))

    def posts_owed(self, since: date, now: datetime) -> list[date]:
        """The dates from `since` on whose hour has come, and that have had no post."""
        first = self._first_unposted(min(since, self.today(now)))
        dates = days.between(first, self.today(now))
        return [day for day in dates if self.post_channel_id and self._post_time(day) <= now]

    def next_post(self, now: datetime) -> datetime | None:
        return self._post_time(self._first_unposted(self.today(now))) if self.post_channel_id else None

    def usual_reminder_time(self, day: date) -> datetime:
        """Four hours before that daily closes or, if the server is asleep then, the evening before."""
        local = (days.closing(day) - timedelta(hours=4)).astimezone(self.zone)
        if local.hour in _AWAKE:
            return local.astimezone(UTC)
        return days.at_hour((local - timedelta(hours=_AWAKE.start)).date(), _AWAKE[-1], self.zone)

    def reminder_time(self, day: date, now: datetime) -> datetime:
        """When that date's next round of reminders goes out. After the last one, at once."""
        return next((time for time in self._reminder_rounds(day) if time > now), now)

    def time_to_promise(self, day: date, now: datetime) -> datetime | None:
        """The round for a player who asks now. None if that daily closes too soon."""
        return next((time for time in self._reminder_rounds(day) if time >= now + _LEAST_WAIT), None)

    def reminded_dates(self, now: datetime) -> list[date]:
        """Each open date and tomorrow, whose reminder may be due before its post."""
        return days.between(days.first_open(now), self.today(now) + days.DAY)

    def notice(self, topic: Topic, day: date) -> Notice:
        return Notice.about_day(topic, self.id, day, self.post_channel_id or 0, days.closing(day))

    def _reminder_rounds(self, day: date) -> list[datetime]:
        """The usual time, and for latecomers an hour before the close. If that is at night, also bedtime."""
        last = days.closing(day) - timedelta(hours=1)
        local = last.astimezone(self.zone)
        bedtime = [days.at_hour(local.date() - days.DAY, _BEDTIME, self.zone)] * (local.hour < _EARLIEST)
        return [self.usual_reminder_time(day), *bedtime, last]

    def _first_unposted(self, since: date) -> date:
        return max(since, self.posted_day + days.DAY) if self.posted_day else since

    def _post_time(self, day: date) -> datetime:
        return days.at_hour(day, self.post_hour, self.zone)
