"""A server's daily post: which message it is, and who is reminded of it."""

from datetime import date, datetime

from bot.language import refused
from bot.model.notice import Notice
from bot.model.player import Asker
from bot.service.account.servers import Servers
from bot.service.capacity.resources import Resources, Service
from bot.service.compete import server_streaks
from bot.store import posts, reminders, titles


class Posts(Service):
    def __init__(self, resources: Resources, servers: Servers) -> None:
        super().__init__(resources)
        self._servers = servers

    async def note_message(
        self, guild_id: int, day: date, channel_id: int, message_id: int, worded_at: datetime
    ) -> None:
        await posts.note(self._db, guild_id, day, channel_id, message_id, worded_at)

    async def message_id(self, guild_id: int, day: date) -> int | None:
        return await posts.message_id(self._db, guild_id, day)

    async def forget_message(self, guild_id: int, day: date) -> None:
        await posts.forget(self._db, guild_id, day)

    async def server_streak(self, guild_id: int, day: date, now: datetime) -> int:
        return await server_streaks.server_streak(self._db, guild_id, day, now)

    async def award_titles(self, now: datetime) -> None:
        """For a post that comes between a close and the scheduler's turn."""
        await titles.award_closed(self._db, now)

    async def remind(self, asker: Asker) -> date:
        """Returns the date of their first reminder."""
        server = await self._servers.settings(asker.guild_id)
        if not server.post_channel_id:
            raise refused("Reminders come with the daily post, which is switched off here.")
        await self._servers.enrol(asker)
        return await reminders.promise(self._db, server, asker.id, asker.now)

    async def stop_reminding(self, asker: Asker) -> None:
        await reminders.stop(self._db, asker.guild_id or 0, asker.id)

    async def call_up(self, reminder: Notice, now: datetime) -> None:
        """A promise for a date outlasts the daily post. The reminders for streaks end with it."""
        server = await self._servers.settings(reminder.guild_id)
        await reminders.call_up(self._db, reminder, for_streaks=bool(server.post_channel_id), now=now)

    async def to_ping(self, ping: Notice) -> list[int]:
        return await reminders.to_ping(self._db, ping)
