"""One player in one channel: what they see, and what they can do there."""

from collections.abc import Sequence
from typing import Any

import discord
import simcord

from bot.host.demo.command_line import CommandLine, File, Mistake, localized
from bot.host.demo.messages import Messages, offered_by
from bot.host.demo.page_words import page_words
from bot.host.demo.suggestions import suggest
from bot.host.demo.world import Json, World
from bot.language import _, language_for
from engine.phrase import say

LONGEST_MESSAGE = 2000


class Seat:
    """An action returns the id of the message that answered it, or the form that it opened."""

    def __init__(self, world: World, messages: Messages, player: int = 0, channel: int = 0) -> None:
        """The place after the server's channels is the player's DM with the bot."""
        self._world, self._messages, self.place = world, messages, {"player": player, "channel": channel}
        self._member = world.players[player].member
        self._channel = [*world.channels, world.direct_channels[player]][channel]
        self._direct = self._channel.guild is None
        self._actor = self._member.user if self._direct else self._member
        self._form: simcord.InteractionResult | None = None

    def view(self) -> Json:
        world, bot_id = self._world, str(self._world.env.backend.bot_user.id)
        language = language_for(world.locale)
        channels = [("#", *channel) for channel in world.topics.items()]
        channels.append(("@", world.bot_name, say("Direct messages.")))
        return self.place | {
            "server": world.server.name,
            "bot": bot_id,
            "languages": world.languages,
            "locale": world.locale,
            "words": page_words(language),
            "players": [str(player.member.id) for player in world.players],
            "channels": [
                {"sign": sign, "name": name, "topic": language(topic)} for sign, name, topic in channels
            ],
            "names": {str(entity.id): entity.name for entity in world.entities} | {bot_id: world.bot_name},
            "messages": self._messages.seen_by(self._member.id, self._channel),
        }

    async def suggest(self, text: str) -> Json:
        offered = await suggest(self._command_line(), text, self._autocomplete)
        return {"suggestions": [suggestion._asdict() for suggestion in offered]}

    async def send(self, text: str, file: File | None = None) -> Json:
        if not text.lstrip().startswith("/"):
            return await self._say(text, [file] if file else [])
        name, options = self._command_line().read(text, file)
        if self._direct:
            return self._outcome(await self._member.user.slash(name, **options))
        return self._outcome(await self._member.slash(self._channel, name, **options))

    async def press(self, message: str, control: str) -> Json:
        found, _button = self._find(message, control)
        return self._outcome(await self._actor.click(found, custom_id=control))

    async def choose(self, message: str, control: str, values: list[str]) -> Json:
        found, menu = self._find(message, control)
        handles = {str(entity.id): entity.handle for entity in offered_by(menu, self._world)}
        chosen = [handles.get(value, value) for value in values]
        return self._outcome(await self._actor.select(found, chosen, custom_id=control))

    async def submit(self, values: dict[str, str]) -> Json:
        if self._form is None:
            raise Mistake(_("That form is no longer open."))
        return self._outcome(await self._actor.submit_modal(self._form, values))

    async def dismiss(self, message: str) -> Json:
        """As on Discord, the bot does not learn of it."""
        self._world.dismissed.add(int(message))
        return {}

    def _command_line(self) -> CommandLine:
        commands = self._world.env.backend.visible_commands(
            user_id=self._member.id, channel_id=self._channel.id
        )
        entities = [one for one in self._world.entities if one.kind == "user" or not self._direct]
        return CommandLine([localized(command, self._world.locale) for command in commands], entities)

    async def _autocomplete(
        self, command: str, option: str, typed: str, filled: dict[str, object]
    ) -> list[Json]:
        if self._direct:
            return await self._member.user.autocomplete(command, option, typed, **filled)
        return await self._member.autocomplete(self._channel, command, option, typed, **filled)

    async def _say(self, text: str, files: Sequence[File]) -> Json:
        if len(text) > LONGEST_MESSAGE:
            raise Mistake(_("A message can have {most:,} characters at most.", most=LONGEST_MESSAGE))
        if self._direct:
            stored = self._world.env.backend.store_attachments(self._channel.id, files)
            await self._member.user.send_dm(text, attachments=stored)
        else:
            await self._member.send(self._channel, text, attachments=files)
        return {"answer": str(self._channel.history(viewer=self._actor)[-1].id)}

    def _find(self, message_id: str, custom_id: str) -> tuple[discord.Message, Any]:
        for message in self._channel.history(viewer=self._actor):
            if str(message.id) == message_id:
                for row in self._world.env.backend.get_message(self._channel.id, message.id).components:
                    for control in row["components"]:
                        if control.get("custom_id") == custom_id:
                            return message, control
        raise Mistake(_("That message changed before your tap arrived."))

    def _outcome(self, result: simcord.InteractionResult) -> Json:
        if not result.acknowledged:
            raise Mistake(_("The application did not respond."))
        if result.modal:
            self._form = result
            return {"form": result.modal}
        answers = [message for message in (result.response, *result.followups) if message]
        return {"answer": str(answers[-1].id)} if answers else {}
