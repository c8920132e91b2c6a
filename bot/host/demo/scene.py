"""The bot's messages that a visitor finds on the page."""

from bot.chat.client import FreeCellBot
from bot.chat.door import greeting
from bot.host.demo.world import World
from bot.language import speaking
from bot.model.days import DAY


class Scene:
    def __init__(self, world: World, bot: FreeCellBot) -> None:
        self._world, self._bot, self._app, self._context = world, bot, bot.app, bot.context

    async def open(self) -> None:
        """The greeting, the daily post and the first player's board."""
        world = self._world
        player, channel = world.players[0].member, world.channels[0]
        async with world.turn():
            with speaking(await self._context.language_of(world.server.id)):
                await self._context.channel(channel.id).send(greeting())
            door = channel.history()[0]
            await self._post_the_daily()
            if await self._app.playing.peek(player.id):
                await player.slash(channel, "board")
            else:
                await player.click(door, custom_id="fc:play")

    async def _post_the_daily(self) -> None:
        """The bot posts it as in any server. The chat's history is gone, so today's is owed again."""
        app, now = self._app, self._app.clock()
        server = await app.servers.settings(self._world.server.id)
        today = server.today(now)
        # After the first start, the channel is for /setup to change or to switch off.
        channel_id = server.post_channel_id if server.posted_day else self._world.channels[0].id
        await app.posts.forget_message(server.id, today)
        await app.servers.configure(server.id, now, post_channel_id=channel_id, posted_day=today - DAY)
        await app.chores.note_on()
        await self._bot.outbox.drain()
