"""A server's daily post: which message it is, and who is reminded of it."""

from datetime import date, datetime

from bot.errors import Refusal
from bot.language import _
from bot.model.player import Asker
from bot.service import server_streaks
from bot.service.servers import Servers
from bot.store import posts
from bot.store.db.connection import Database


class Posts:
    def __init__(self, db: Database, servers: Servers) -> None:
        self._db, self._servers = db, servers

    async def note_message(self, guild_id: int, day: date, channel_id: int, message_id: int) -> None:
        await posts.note(self._db, guild_id, day, channel_id, message_id)

    async def message_id(self, guild_id: int, day: date) -> int | None:
        return await posts.message_id(self._db, guild_id, day)

    async def forget_message(self, guild_id: int, day: date) -> None:
        await posts.forget(self._db, guild_id, day)

    async def server_streak(self, guild_id: int, day: date, now: datetime) -> int:
        return await server_streaks.server_streak(self._db, guild_id, day, now)

    async def remind(self, asker: Asker) -> date:
        """Returns the date of their first reminder."""
        server = await self._servers.settings(asker.guild_id)
        if not server.post_channel_id:
            raise Refusal(_("Reminders come with the daily post, which is switched off here."))
        await self._servers.enrol(asker)
        await posts.remind(self._db, server.id, asker.id, first := server.next_reminded(asker.now))
        return first

    async def stop_reminding(self, asker: Asker) -> None:
        await posts.remind(self._db, asker.guild_id or 0, asker.id, None)

    async def to_remind(self, guild_id: int, day: date, most: int) -> list[int]:
        return await posts.to_remind(self._db, guild_id, day, most)
