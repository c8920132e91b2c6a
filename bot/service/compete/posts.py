"""A server's daily post: which message it is, and who is reminded of it."""

from datetime import datetime
from functools import partial

from bot.language import refused
from bot.model.notice import Notice
from bot.model.player import Asker
from bot.model.server import Reminder
from bot.service.account.servers import Servers
from bot.service.capacity.resources import Resources, Service
from bot.service.compete import server_streaks
from bot.store import posts, reminders


class Posts(Service):
    def __init__(self, resources: Resources, servers: Servers) -> None:
        super().__init__(resources)
        self._servers, db = servers, self._db
        self.note_message, self.forget_message = partial(posts.note, db), partial(posts.forget, db)
        self.find, self.to_ping = partial(posts.find, db), partial(reminders.to_ping, db)
        self.server_streak = partial(server_streaks.server_streak, db)

    async def remind(self, asker: Asker, post_id: int | None) -> list[Reminder]:
        """`post_id` is the message on which they asked."""
        server = await self._servers.settings(asker.guild_id)
        if not server.post_channel_id:
            raise refused("Reminders come with the daily post, which is switched off here.")
        await self._servers.enrol(asker)
        return await reminders.promise(self._db, server, asker.id, post_id, asker.now)

    async def stop_reminding(self, asker: Asker) -> None:
        await reminders.stop(self._db, asker.guild_id or 0, asker.id)

    async def call_up(self, reminder: Notice, now: datetime) -> None:
        """A promise for a date outlasts the daily post. The reminders for streaks end with it."""
        server = await self._servers.settings(reminder.guild_id)
        await reminders.call_up(self._db, reminder, for_streaks=bool(server.post_channel_id), now=now)
