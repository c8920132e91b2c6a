"""Slash commands and taps, which Discord calls interactions and wants answered in its own way."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.chat.dispatch import presence
from bot.chat.dispatch.codes import (
    ALREADY_ANSWERED,
    AUTOMOD_REFUSED,
    DISCORD_TROUBLE,
    EXPIRED,
    UNKNOWN_MESSAGE,
    UPLOADS_LIMITED,
)
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.details import UnknownButton, read_detail
from bot.chat.dispatch.reply import Posted, Reply, Rows, View
from bot.chat.dispatch.request import ANSWER_SECONDS, DETOUR_SECONDS, Request
from bot.errors import Refusal
from bot.language import _, refused

log = logging.getLogger(__name__)

# Discord waits three seconds for a first answer. Half is ours; the rest is for the way there and back.
DEFER_AFTER = 1.5


class Command(Request):
    """A slash command. It answers directly when that is quick, and tells Discord to wait when it is not."""

    def __init__(self, context: Context, interaction: discord.Interaction[Any]) -> None:
        allowed, in_server = interaction.app_permissions, interaction.guild_id is not None
        channel = context.channel(interaction.channel_id or 0, interaction.guild_id)
        super().__init__(
            context,
            interaction.user,
            channel,
            allowed.attach_files or not in_server,
            interaction.locale.value,
        )
        self.interaction, self.upload_limit = interaction, interaction.filesize_limit
        self.token, self.in_own_dm = interaction.token, interaction.context.dm_channel
        self.parent_channel_id = getattr(interaction.channel, "parent_id", None)
        self.server_locale = interaction.guild_locale.value if interaction.guild_locale else None
        # `is_user_integration` asks about whoever tapped, who need not be the one who installed the app.
        self._installed = interaction.is_guild_integration() or not interaction._integration_owners
        # Add App can install the commands alone, and then the gateway tells nothing of the server.
        self.guild = context.client.get_guild(self.guild_id or 0) if self._installed else None
        is_command = interaction.type is discord.InteractionType.application_command
        if self.guild_id and self._installed and not self.guild and is_command:  # buttons outlive a removal
            self.afterwards.append(partial(self.app.servers.note_commands, self.guild_id, self.now))
        self._is_shut_out = bool(
            self.guild and presence.is_shut_out(self.guild, interaction.channel, allowed)
        )
        if in_server:
            self.reaches_channel = bool(self.guild) and allowed.view_channel and not self._is_shut_out
            self.may_write = presence.may_send(interaction.permissions, bool(self.parent_channel_id))
        else:
            self.reaches_channel = not interaction.context.private_channel
        self._answered = False
        self._placeholder: Posted | None = None
        self._deferring: asyncio.Task[None] | None = None
        queued = max((discord.utils.utcnow() - interaction.created_at).total_seconds(), 0)
        self._timer = asyncio.get_running_loop().call_later(max(DEFER_AFTER - queued, 0.05), self._run_late)

    @property
    def can_post(self) -> bool:
        may_send = presence.may_send(self.interaction.app_permissions, bool(self.parent_channel_id))
        return self.reaches_channel and (may_send or not self.guild_id)  # a DM's permissions leave it out

    def installed_server(self) -> int:
        """It has the commands, with or without the bot's user."""
        if self.guild_id is None:
            raise refused("That needs a server that I have been added to.")
        if not self._installed:
            raise Refusal(presence.not_a_member(self.context.client, self.guild_id))
        return self.guild_id

    def joined_server(self) -> discord.Guild:
        """It has the bot's user, which is needed to say anything unasked."""
        guild_id = self.installed_server()
        if self.guild is None:
            raise Refusal(presence.not_a_member(self.context.client, guild_id))
        return self.guild

    def managed_server(self) -> int:
        """Discord hides managers' commands from others, but a server can override that."""
        guild_id, allowed = self.installed_server(), self.interaction.permissions
        if not (allowed.manage_guild or allowed.administrator):
            raise refused("That needs the Manage Server permission.")
        return guild_id

    def require_channel(self) -> None:
        """For what the bot goes on to post about in this channel."""
        self.joined_server()
        self.require_voice()
        if self._is_shut_out:
            raise Refusal(presence.not_in_the_thread(self.context.client))
        if not self.can_post:
            raise refused("I need View Channel and Send Messages here, to show the progress and the result.")

    async def ask(self, form: discord.ui.Modal) -> None:
        if not await self._is_first_answer():
            raise refused("I was too slow to open the form. Try again.")
        form.stop()  # like views, forms are answered by their id
        await self.interaction.response.send_modal(form)

    async def _send(self, reply: Reply, private: bool) -> Posted:
        """If the interaction has expired, what anyone in the channel may see goes there instead."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await self._respond(reply, private)
        except discord.HTTPException as error:
            cut_off = error.code in EXPIRED or error.code == UNKNOWN_MESSAGE
            if not cut_off or not self.can_post or (private and self.guild_id) or self.is_overtaken():
                raise
        return await self._post(reply, DETOUR_SECONDS)

    async def _respond(self, reply: Reply, private: bool) -> Posted:
        first = await self._is_first_answer()
        placeholder, self._placeholder = self._placeholder, None
        try:
            return await self._answer_with(reply, private, first, placeholder)
        except discord.HTTPException as error:
            if error.code in (AUTOMOD_REFUSED, UPLOADS_LIMITED):
                self._placeholder = placeholder  # a plainer reply may still fill it
            elif placeholder and self.is_overtaken():
                self.afterwards.append(placeholder.delete)
            raise

    async def _answer_with(
        self, reply: Reply, private: bool, first: bool, placeholder: Posted | None
    ) -> Posted:
        interaction, commands = self.interaction, self.context.commands
        with _passing_over(ALREADY_ANSWERED):  # an earlier try only seemed to fail
            if first:
                sent = await interaction.response.send_message(
                    **reply.for_sending(commands), ephemeral=private
                )
                # Without Use External Apps, Discord makes every answer private.
                return self._original(sent.message_id or 0, private or sent.is_ephemeral())
        with _passing_over(UNKNOWN_MESSAGE):  # a moderator has removed the placeholder
            if placeholder and placeholder.private == private:
                filled = await interaction.edit_original_response(**reply.for_editing(commands))
                return self._original(filled.id, private or filled.flags.ephemeral)
            if placeholder:  # whatever fills it takes its visibility, so it has to go
                await interaction.delete_original_response()
        message = await interaction.followup.send(**reply.for_sending(commands), ephemeral=private, wait=True)
        return Posted(message.id, private or message.flags.ephemeral, message.delete, message.edit)

    def _original(self, message_id: int, private: bool) -> Posted:
        """The first answer, or the message that was tapped."""
        return Posted(
            message_id,
            private,
            self.interaction.delete_original_response,
            self.interaction.edit_original_response,
        )

    async def close(self) -> None:
        self._timer.cancel()
        _keep_only_the_token(self.interaction)
        if not self._answered or self._placeholder:
            log.error("A handler ended without an answer")
            await self.tell(_("That came to nothing, which is my fault. Try again."))

    def _run_late(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        self._answered = True
        with suppress(*DISCORD_TROUBLE):  # if this fails, the answer itself has another try
            await self._ask_to_wait()

    async def _ask_to_wait(self) -> None:
        # Noted before it is sent, since Discord may take it and not say so.
        self._placeholder = self._original(0, self.likely_private)
        await self.interaction.response.defer(ephemeral=self.likely_private, thinking=True)

    async def _is_first_answer(self) -> bool:
        """Whether the one first answer is still to be had. One that Discord turned down does not count."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        self._answered = True
        return not self.interaction.response.is_done()


class Tap(Command):
    """A button, a menu or a form. It can also change the message that it came from."""

    def __init__(
        self, context: Context, interaction: discord.Interaction[Any], new_message: bool = False
    ) -> None:
        super().__init__(context, interaction)
        self._new_message = new_message
        if message := interaction.message:
            self.tapped = self._original(message.id, message.flags.ephemeral)
            self.tapped_in_public = not message.flags.ephemeral and not interaction.context.dm_channel

    @property
    def chosen(self) -> list[str]:
        """What was picked in a menu."""
        data: Mapping[str, Any] = self.interaction.data or {}
        return list(data.get("values", ()))

    @property
    def chosen_ids(self) -> list[int]:
        return [read_detail(int, value) for value in self.chosen]

    @property
    def chosen_id(self) -> int:
        if len(ids := self.chosen_ids) != 1:
            raise UnknownButton
        return ids[0]

    @property
    def chose_a_bot(self) -> bool:
        """In a menu of users, whom Discord describes beside their ids."""
        data: Mapping[str, Any] = self.interaction.data or {}
        if (user := data.get("resolved", {}).get("users", {}).get(str(self.chosen_id))) is None:
            raise UnknownButton
        return bool(user.get("bot"))

    @property
    def typed(self) -> str:
        """What was written in a form's one text box."""
        data: Mapping[str, Any] = self.interaction.data or {}
        match data.get("components"):
            case [{"component": {"value": str(text)}}]:
                return text
        raise UnknownButton

    async def _edit(self, reply: Reply) -> Posted:
        if self.tapped is None:
            return await super()._edit(reply)
        try:
            await self._change(lambda: reply.for_editing(self.context.commands))
        except discord.HTTPException as error:
            if self.is_overtaken():
                raise
            if error.code == UNKNOWN_MESSAGE:
                return await self._send(reply, self.tapped.private)
            if not (error.code in EXPIRED and self.reaches_channel and not self.tapped.private):
                raise
            async with asyncio.timeout(DETOUR_SECONDS):
                await self.channel.edit(self.tapped.id, reply)
            return self.channel.message(self.tapped.id)
        return self.tapped

    async def edit_controls(self, rows: Rows) -> None:
        """Change the tapped message's buttons, and upload nothing."""
        await self._change(lambda: {"view": View(rows)})

    async def _change(self, changes: Callable[[], dict[str, Any]]) -> None:
        """`changes` is called for each try, since a file can be sent only once."""
        async with asyncio.timeout(ANSWER_SECONDS):
            with _passing_over(ALREADY_ANSWERED):
                if await self._is_first_answer():
                    await self.interaction.response.edit_message(**changes())
                    return
            await self.interaction.edit_original_response(**changes())

    async def dismiss(self) -> None:
        if await self._is_first_answer():
            await self.interaction.response.defer()
        self.afterwards.append(self.interaction.delete_original_response)

    async def _ask_to_wait(self) -> None:
        """After a silent wait a new message is a follow-up, of which a channel takes only 30 a minute."""
        silently = self.tapped and not self._new_message
        await (self.interaction.response.defer() if silently else super()._ask_to_wait())


def _keep_only_the_token(interaction: discord.Interaction[Any]) -> None:
    """`Posted.delete` keeps an interaction alive for minutes. docs/performance.md has what this saves."""
    interaction.data = interaction.message = interaction.channel = None
    interaction.user = discord.utils.MISSING


@contextmanager
def _passing_over(code: int) -> Iterator[None]:
    """Carry on below the block if Discord answers with this error code."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code != code:
            raise
