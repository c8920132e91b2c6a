"""Telling Discord which commands there are, in each language."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.chat.dispatch.mentions import CommandIds
from bot.language import ENGLISH, language_for
from bot.service.upkeep.installation import Installation
from engine.phrase import Template

log = logging.getLogger(__name__)

_ENTRY_POINT = 4  # Discord makes one when Activities are switched on, and refuses a list that lacks it


class Descriptions(app_commands.Translator):
    """Names stay the same everywhere, so that `/move 3 7` does."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        if language is ENGLISH or context.location not in (
            Location.command_description,
            Location.parameter_description,
        ):
            return None
        return language.look_up(Template(string.message))


async def register(tree: app_commands.CommandTree[Any], installation: Installation) -> CommandIds:
    """Register the commands only if they have changed, since Discord rations that."""
    http, application_id = tree.client.http, tree.client.application_id
    wanted = [await command.get_translated_payload(tree, Descriptions()) for command in tree.get_commands()]
    fingerprint = hashlib.sha256(json.dumps([application_id, wanted]).encode()).hexdigest()
    registered = await http.get_global_commands(application_id)
    kept = [command for command in registered if command.get("type") == _ENTRY_POINT]
    same_names = {one["name"] for one in registered} == {one["name"] for one in (*wanted, *kept)}
    if not same_names or fingerprint != await installation.registered_commands():
        registered = await http.bulk_upsert_global_commands(application_id, [*wanted, *kept])
        await installation.note_registered_commands(fingerprint)
        log.info("Registered %d commands", len(wanted))
    return {command["name"]: int(command["id"]) for command in registered}
