"""The bot's messages that a visitor finds on the page, and keeping them in the page's language."""

from contextlib import suppress
from functools import partial

from bot.chat.client import FreeCellBot
from bot.chat.compete import daily_post
from bot.chat.dispatch.codes import DISCORD_TROUBLE
from bot.chat.dispatch.reply import Posted, Reply
from bot.chat.dispatch.request import Request
from bot.chat.door import greeting
from bot.chat.play.redrawing import redraw
from bot.chat.together import live_board
from bot.errors import Refusal
from bot.host.demo.world import World
from bot.language import speaking
from bot.model.days import DAY


class _Presence(Request):
    """A player in a channel, who has asked for nothing."""

    async def _send(self, reply: Reply, private: bool) -> Posted:
        raise NotImplementedError


class Scene:
    def __init__(self, world: World, bot: FreeCellBot) -> None:
        self._world, self._bot, self._app, self._context = world, bot, bot.app, bot.context

    async def open(self) -> None:
        """The greeting, the daily post and the first player's board."""
        world = self._world
        player, channel = world.players[0].member, world.channels[0]
        async with world.turn():
            await self._context.channel(channel.id).send(await self._greeting())
            door = channel.history()[0]
            await self._post_the_daily()
            if await self._app.playing.peek(player.id):
                await player.slash(channel, "board")
            else:
                await player.click(door, custom_id="fc:play")
        world.reword = partial(self._reword, door.id)

    async def _greeting(self) -> Reply:
        with speaking(await self._context.language_of(self._world.server.id)):
            return greeting()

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

    async def _reword(self, greeting_id: int) -> None:
        """The greeting and the messages that the bot keeps up to date. An answer stays as it was given."""
        world, context = self._world, self._context
        async with world.turn():
            await world.env.settle()  # so that the bot knows the server's new locale
            await context.channel(world.channels[0].id).edit(greeting_id, await self._greeting())
            await self._app.servers.configure(world.server.id, self._app.clock())  # renews posts and events
            context.wake_outbox()
            await self._redraw_the_post()
            for player, direct in zip(world.players, world.direct_channels, strict=True):
                user = await self._bot.fetch_user(player.member.id)
                places = [context.channel(channel.id, world.server.id) for channel in world.channels]
                for place in (*places, context.channel(direct.id)):
                    presence = _Presence(context, user, place, True, world.locale)
                    await presence.load_viewer()
                    await redraw(presence)
            for channel in world.channels:
                await self._redraw_shared(channel.id)

    async def _redraw_the_post(self) -> None:
        """The bot's own edits keep the picture, which has words in it too."""
        server = await self._app.servers.settings(self._world.server.id)
        today = server.today(self._app.clock())
        if server.post_channel_id and (standing := await self._app.posts.find(server.id, today)):
            # It is not found if the post has moved to another channel since.
            with suppress(*DISCORD_TROUBLE), speaking(await self._context.language_of(server.id)):
                post = await daily_post.announcement(self._app, server, today)
                await self._context.channel(server.post_channel_id).edit(standing.message_id, post)

    async def _redraw_shared(self, channel_id: int) -> None:
        with suppress(Refusal, *DISCORD_TROUBLE):  # the channel has no game, or no board
            async with self._app.turns.looking(channel_id) as shared:
                await live_board.show_unasked(self._context, shared)
