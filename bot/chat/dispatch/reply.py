"""A message to send, apart from how it gets there."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias

import discord

from bot.chat.dispatch.mentions import CommandIds, with_mentions
from bot.language import _

Button: TypeAlias = discord.ui.Button[Any]
Row: TypeAlias = Sequence[discord.ui.Item[Any]]
Rows: TypeAlias = Sequence[Row]

MOST_CHOICES, MOST_CHARACTERS = 25, 2000


class Upload(NamedTuple):
    name: str
    data: bytes
    alt_text: str | None = None
    # What to say if Discord will not take it.
    instead: Callable[[], str] = lambda: (
        "-# " + _("Discord does not let me upload files here. A DM with me works.")
    )


@dataclass(frozen=True)
class Reply:
    text: str
    rows: Rows = ()
    upload: Upload | None = None
    pings: discord.AllowedMentions | None = None

    def without_upload(self) -> "Reply":
        instead = self.upload.instead() if self.upload else ""
        return replace(self, text=f"{self.text}\n{instead}".strip(), upload=None)

    def for_sending(self, commands: CommandIds) -> dict[str, Any]:
        return {**self._words_and_controls(commands), "files": self._files()}

    def for_editing(self, commands: CommandIds) -> dict[str, Any]:
        # On an edit this lists all that is to remain, so pictures never pile up.
        return {**self._words_and_controls(commands), "attachments": self._files()}

    def _words_and_controls(self, commands: CommandIds) -> dict[str, Any]:
        # An edit notifies nobody, but without the pings it would take back the mentions.
        pings = {"allowed_mentions": self.pings} if self.pings else {}
        return {"content": content_of(self.text, commands), "view": view_of(self.rows), **pings}

    def _files(self) -> list[discord.File]:
        if not self.upload:
            return []
        return [discord.File(BytesIO(self.upload.data), self.upload.name, description=self.upload.alt_text)]


class Posted(NamedTuple):
    """A message that Discord has taken."""

    id: int
    private: bool
    # Through an interaction these work for as long as its token does: 15 minutes.
    delete: Callable[[], Awaitable[object]]
    edit: Callable[..., Awaitable[object]]


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


def content_of(text: str, commands: CommandIds) -> str:
    """Mentions are long, so a text that has no room for them goes without."""
    whole = fitted(text, MOST_CHARACTERS)
    return tappable if len(tappable := with_mentions(whole, commands)) <= MOST_CHARACTERS else whole


def view_of(rows: Rows) -> discord.ui.View:
    """A stopped view, which discord.py sends and forgets. `routes` answers the taps, also after a restart."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(row for row in rows if row):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def custom_id(verb: str, *details: object) -> str:
    """Posted buttons live on, so a verb's details may never change their meaning."""
    return ":".join(["fc", verb, *map(str, details)])


def button(
    label: str,
    verb: str,
    *details: object,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    enabled: bool = True,
) -> Button:
    return discord.ui.Button(
        label=fitted(label, 80),
        custom_id=custom_id(verb, *details),
        style=style,
        disabled=not enabled,
    )


def menu(prompt: str, options: Sequence[Option], verb: str, *details: object) -> discord.ui.Select[Any]:
    """Without options it is disabled, and keeps its place."""
    listed = [
        discord.SelectOption(label=fitted(label, 100), value=value, description=about, default=chosen)
        for label, value, about, chosen in options[:MOST_CHOICES] or [Option(prompt, "-")]
    ]
    return discord.ui.Select(
        custom_id=custom_id(verb, *details), placeholder=prompt, options=listed, disabled=not options
    )


def form(
    title: str, label: str, example: str, verb: str, *details: object, text: str | None = None
) -> discord.ui.Modal:
    """With one text box, which begins with `text` in it."""
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.paragraph,
        placeholder=example,
        default=text,
        max_length=4000,
    )
    modal = discord.ui.Modal(title=title, custom_id=custom_id(verb, *details))
    return modal.add_item(discord.ui.Label(text=label, component=box))


def fitted(text: str, limit: int) -> str:
    """All text leaves through here. Black suits go as text, since as emoji they vanish on a dark ground."""
    text = text.replace("\ufe0e", "").replace("♠", "♠\ufe0e").replace("♣", "♣\ufe0e")
    return text if len(text) <= limit else text[: limit - 1] + "…"
