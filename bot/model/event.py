"""A server's event: several deals, which its members play each in their own time."""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.model.notice import Notice, Topic

DEALS, HOURS = 3, 48  # unless its manager says otherwise
MOST_DEALS, MOST_HOURS = 16, 168


class Event(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    deals: int
    closes_at: datetime
    ended: bool  # its results are final, and on their way

    def is_open(self, now: datetime) -> bool:
        return not self.ended and now < self.closes_at

    def notice(self, topic: Topic) -> Notice:
        return Notice(topic, self.guild_id, self.id, self.channel_id, self.closes_at + timedelta(days=7))
