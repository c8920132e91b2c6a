"""simcord's messages, as the page draws them."""

from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

import simcord
from discord import ComponentType, MessageFlags
from PIL import Image

from bot.host.demo.command_line import Entity
from bot.host.demo.world import Json, World

MOST_SHOWN = 100
_PICTURES = ("PNG", "GIF", "JPEG", "WEBP")
_MENUS = {
    ComponentType.user_select: {"user"},
    ComponentType.channel_select: {"channel"},
    ComponentType.role_select: {"role"},
    ComponentType.mentionable_select: {"user", "role"},
}


class StoredFile(NamedTuple):
    data: bytes
    content_type: str = "application/octet-stream"
    size: tuple[int, int] | None = None  # of a picture, so that the page can keep its place free


class Messages:
    def __init__(self, world: World) -> None:
        self._world = world
        self.files: dict[str, StoredFile] = {}

    def seen_by(self, user_id: int, channel: simcord.ChannelHandle) -> list[Json]:
        # Not `history`, whose discord.py messages leave out the command that they answer.
        stored = self._world.env.backend.messages.get(channel.id, {}).values()
        seen = [one for one in stored if one.visible_to(user_id) and one.id not in self._world.dismissed]
        shown = []
        for message in seen[-MOST_SHOWN:]:
            cause = message.interaction_metadata or {}
            shown.append(
                {
                    "id": str(message.id),
                    "author": str(message.author_id),
                    "time": message.timestamp,
                    "asker": cause.get("user", {}).get("id"),
                    "command": cause.get("name"),
                    "private": bool(message.flags & MessageFlags.ephemeral.flag),
                    "thinking": bool(message.flags & MessageFlags.loading.flag),
                    "pinged": user_id in message.ping_user_ids,
                    "text": message.content,
                    "files": [self._file(attachment) for attachment in message.attachments],
                    "rows": [list(map(self._control, row["components"])) for row in message.components],
                }
            )
        return shown

    def _file(self, attachment: Json) -> Json:
        if attachment["id"] not in self.files:
            self.files[attachment["id"]] = _stored(self._world.env.backend.cdn.get(attachment["url"]) or b"")
        return {
            "url": f"files/{attachment['id']}",
            "name": attachment["filename"],
            "alt": attachment["description"],
            "bytes": attachment["size"],
            "size": self.files[attachment["id"]].size,
        }

    def _control(self, control: Json) -> Json:
        """A menu of users, channels or roles gets its options spelled out, like any other."""
        if not (entities := offered_by(control, self._world)):
            return control
        chosen = {int(value["id"]) for value in control.get("default_values") or ()}
        options = [
            {"label": one.label, "value": str(one.id), "default": one.id in chosen} for one in entities
        ]
        return control | {"options": options}


def offered_by(control: Json, world: World) -> list[Entity]:
    kinds = _MENUS.get(ComponentType(control["type"]), ())
    return [entity for entity in world.entities if entity.kind in kinds]


def _stored(data: bytes) -> StoredFile:
    """By its content, since a player's file may be called anything."""
    with suppress(OSError, ValueError, Image.DecompressionBombError):
        picture = Image.open(BytesIO(data), formats=_PICTURES)
        return StoredFile(data, f"image/{picture.format}".lower(), picture.size)
    return StoredFile(data)
