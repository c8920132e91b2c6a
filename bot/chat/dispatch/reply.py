"""A message to send, apart from how it gets there."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias, TypeVar

import discord
from discord import ChannelType

from bot.chat import names
from bot.chat.dispatch.codes import AUTOMOD_REFUSED
from bot.chat.dispatch.mentions import CommandIds, with_mentions
from bot.language import Language, _, spoken
from engine.phrase import say

T = TypeVar("T")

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
    rows_without_names: Rows | None = None  # if the controls name players
    language: Language = field(default_factory=spoken)

    def without_names(self) -> "Reply":
        text = names.replaced(self.text, self.language(say("Someone")))
        return replace(self, text=text, rows=self.rows_without_names or self.rows)

    def reads_like(self, other: "Reply") -> bool:
        """`==` can't tell, since discord.py's controls are equal only to themselves."""
        return self.text == other.text and View(self.rows).to_components() == View(other.rows).to_components()

    def without_upload(self) -> "Reply":
        instead = self.upload.instead() if self.upload else ""
        return replace(self, text=f"{self.text}\n{instead}".strip(), upload=None)

    def for_sending(self, commands: CommandIds) -> dict[str, Any]:
        return {**self.words_and_controls(commands), "files": self._files()}

    def for_editing(self, commands: CommandIds) -> dict[str, Any]:
        # On an edit this lists all that is to remain, so pictures never pile up.
        return {**self.words_and_controls(commands), "attachments": self._files()}

    def words_and_controls(self, commands: CommandIds) -> dict[str, Any]:
        # An edit notifies nobody, but without the pings it would take back the mentions.
        pings = {"allowed_mentions": self.pings} if self.pings else {}
        return {"content": content_of(self.text, commands), "view": View(self.rows), **pings}

    def _files(self) -> list[discord.File]:
        if not self.upload:
            return []
        return [discord.File(BytesIO(self.upload.data), self.upload.name, description=self.upload.alt_text)]


async def or_without_names(deliver: Callable[[Reply], Awaitable[T]], reply: Reply) -> T:
    """One name that a server's AutoMod refuses must not stop a message that others wait for."""
    try:
        return await deliver(reply)
    except discord.HTTPException as error:
        if error.code != AUTOMOD_REFUSED or (nameless := reply.without_names()).reads_like(reply):
            raise
    return await deliver(nameless)


class Posted(NamedTuple):
    """A message that Discord has taken."""

    id: int
    private: bool
    # Through an interaction these work for as long as its token does: 15 minutes.
    delete: Callable[[], Awaitable[object]]
    edit: Callable[..., Awaitable[object]]
    has_upload: bool = False  # known only of a message that a `Channel` has sent or found

    async def show(self, reply: Reply, commands: CommandIds) -> None:
        await or_without_names(lambda one: self.edit(**one.for_editing(commands)), reply)

    async def reword(self, reply: Reply, commands: CommandIds) -> None:
        """The picture and the controls stay."""
        await or_without_names(lambda one: self.edit(content=content_of(one.text, commands)), reply)


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


def content_of(text: str, commands: CommandIds) -> str:
    """Mentions are long, so a text that has no room for them goes without."""
    whole = fitted(text, MOST_CHARACTERS)
    return tappable if len(tappable := with_mentions(whole, commands)) <= MOST_CHARACTERS else whole


class View(discord.ui.View):
    """Stopped, so discord.py sends it and forgets it. `routes` answers the taps, also after a restart."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        for number, row in enumerate(filter(None, rows)):
            for control in row:
                control.row = number
                self.add_item(control)
                control._update_view(None)  # or every board's controls would wait for the cycle collector
        self.stop()


def custom_id(verb: str, *details: object) -> str:
    """Posted buttons live on, so a verb's details may never change their meaning."""
    return ":".join(["fc", verb, *map(str, details)])


def button(
    label: str,
    verb: str,
    *details: object,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    enabled: bool = True,
    emoji: str | None = None,
) -> Button:
    return discord.ui.Button(
        custom_id=custom_id(verb, *details),
        label=fitted(label, 80),
        emoji=emoji,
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


def channel_menu(
    prompt: str, kinds: Sequence[ChannelType], chosen: Collection[int], verb: str, any_number: bool = False
) -> discord.ui.ChannelSelect[Any]:
    return discord.ui.ChannelSelect(
        custom_id=custom_id(verb),
        placeholder=prompt,
        channel_types=list(kinds),
        default_values=[discord.Object(channel_id) for channel_id in chosen],
        min_values=0 if any_number else 1,
        max_values=MOST_CHOICES if any_number else 1,
        required=not any_number,  # Discord refuses a required menu that may be left empty
    )


def player_menu(prompt: str, verb: str, *details: object) -> discord.ui.UserSelect[Any]:
    return discord.ui.UserSelect(custom_id=custom_id(verb, *details), placeholder=prompt)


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
    text = names.unmarked(text).replace("\ufe0e", "").replace("♠", "♠\ufe0e").replace("♣", "♣\ufe0e")
    return text if len(text) <= limit else text[: limit - 1] + "…"
