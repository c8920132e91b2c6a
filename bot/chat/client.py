"""The Discord client: it connects, registers the commands, and hands each event to its handler."""

import logging
from contextlib import suppress
from functools import partial

import aiohttp
import discord
from discord import app_commands

from bot.chat import direct, door
from bot.chat.account import help, privacy, settings, setup
from bot.chat.coach import best_line, exchange, exercises, hints, replay, review
from bot.chat.compete import (
    challenge,
    challenge_call,
    champions,
    daily,
    daily_post,
    event,
    leaderboard,
    race,
    race_message,
    reminders,
    stats,
)
from bot.chat.dispatch.channels import impatient_edits
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.interactions import Command
from bot.chat.dispatch.outbox import Outbox, Sender
from bot.chat.dispatch.request import DirectMessage
from bot.chat.dispatch.routes import Routes
from bot.chat.dispatch.serve import serve
from bot.chat.membership import Membership
from bot.chat.play import challenge_result, choosing, commands, dealing, move_form, onlookers, taps
from bot.chat.registration import register
from bot.chat.together import commands as together
from bot.chat.together.rulings import OwedRulings
from bot.errors import Unavailable
from bot.model.notice import Topic
from bot.model.server import Shards
from bot.service.app import App
from engine.phrase import say
from render.sprites import sprites_for
from render.theme import theme_named

log = logging.getLogger(__name__)

_PARTS = (
    *(commands, dealing, taps, move_form, choosing, onlookers, together),
    *(hints, review, best_line, exercises, replay, exchange),
    *(daily, leaderboard, stats, race, event, challenge, reminders),
    *(setup, settings, privacy, help, door),
)
ROUTES = Routes(*(part.routes for part in _PARTS))
SENDERS: dict[Topic, Sender] = {
    Topic.RACE_CALL: race_message.send_call,
    Topic.RACE_WIN: race_message.send_win,
    Topic.RACE_RESULT: race_message.send_result,
    Topic.RACE_PROGRESS: race_message.send_progress,
    Topic.EVENT_RESULT: event.send_result,
    Topic.DAILY_POST: daily_post.send_post,
    Topic.REMINDER: reminders.call_up,
    Topic.PING: reminders.send_ping,
    Topic.EVENT_PROGRESS: event.send_progress,
    Topic.POST_PROGRESS: daily_post.send_progress,
    Topic.GREETING: door.send_greeting,
    Topic.CHAMPIONS: champions.send_champions,
    Topic.CHALLENGE_RESULT: challenge_result.send_result,
    Topic.CHALLENGE_CALL: challenge_call.send_edit,
}


class FreeCellBot(discord.AutoShardedClient):
    def __init__(
        self,
        app: App,
        shard_count: int = 1,
        shard_ids: list[int] | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        super().__init__(
            shard_count=shard_count,
            shard_ids=shard_ids or list(range(shard_count)),
            connector=connector,
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            http_trace=impatient_edits(),
        )
        self.app, self.own_shards = app, Shards(tuple(shard_ids or range(shard_count)), shard_count)
        self.context = Context(app, self, self.own_shards)
        self.outbox = Outbox(self.context, SENDERS)
        self.membership, self.rulings = Membership(self.context), OwedRulings(self.context)
        self.logins_at_once = 1  # Discord's max_concurrency
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self.tree.error(self._unknown_command)
        for command in ROUTES.slash_commands(self.context):
            self.tree.add_command(command)

    @property
    def is_connected(self) -> bool:
        return sum(not shard.is_closed() for shard in self.shards.values()) == len(self.shard_ids or ())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """discord.py spaces out only its own shards' logins. Several processes take turns in the database."""
        self.membership.logging_in(shard_id or 0)
        ids, total = self.own_shards
        if len(ids) < total:
            with suppress(Unavailable):
                await self.app.installation.wait_to_log_in((shard_id or 0) % self.logins_at_once, total)
                return
        await super().before_identify_hook(shard_id, initial=initial)

    async def setup_hook(self) -> None:
        sprites_for(theme_named()).warm()
        self.context.commands = await register(self.tree, self.app.installation)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await ROUTES.tapped(self.context, interaction)

    async def on_message(self, message: discord.Message) -> None:
        if message.guild is None and not message.author.bot and not message.is_system():
            await direct.answer(DirectMessage(self.context, message), message.content, ROUTES, self.tree)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.membership.logged_in(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.membership.arrived(guild, is_new=True)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.membership.arrived(guild, is_new=False)

    async def on_guild_remove(self, _guild: discord.Guild) -> None:
        self.membership.changed()

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        """discord.py remembers a private thread that the bot has been taken out of."""
        if thread.is_private():
            thread.guild._remove_thread(thread)

    async def _unknown_command(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Handlers deal with their own errors, so this one is usually from a stale command list."""
        log.warning("Could not start a command: %s", type(error).__name__)
        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and not interaction.response.is_done():
            request = Command(self.context, interaction)
            text = say("I couldn't read that command. It may have changed: reload Discord and try again.")
            await serve(request, "unknown", partial(request.tell, text))
