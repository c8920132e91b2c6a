"""Reading a slash command that was typed in one go, by the definitions that the bot registered."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeAlias

from discord import AppCommandOptionType as Type

from bot.language import _

Definition: TypeAlias = Mapping[str, Any]  # of a command or an option, as Discord's API has it
File: TypeAlias = tuple[str, bytes]

_KINDS = {
    Type.user: {"user"},
    Type.channel: {"channel"},
    Type.role: {"role"},
    Type.mentionable: {"user", "role"},
}
_NAME = re.compile(r"(?<!\S)([^\W\d][\w-]+):")
_LARGEST = 2**53 - 1


class Mistake(Exception):
    """Something that Discord's client would not have sent. The text is for the visitor."""


class Entity(NamedTuple):
    kind: str  # user, channel or role
    id: int
    name: str
    handle: object

    @property
    def label(self) -> str:
        return ("#" if self.kind == "channel" else "@") + self.name


class Parts(NamedTuple):
    """A line cut at its options' names, with no value read yet."""

    command: str
    options: dict[str, Definition]
    unnamed: str
    named: list[tuple[str, str]]


class CommandLine:
    def __init__(self, commands: Sequence[Definition], entities: Sequence[Entity]) -> None:
        self.commands = dict(leaf for command in commands for leaf in _leaves(command["name"], command))
        self._entities = entities

    def read(self, line: str, file: File | None = None) -> tuple[str, dict[str, object]]:
        """The command's name and its options' values."""
        parts = self.cut(line)
        values: dict[str, object] = {}
        if file:
            takers = [name for name, option in parts.options.items() if is_file(option)]
            if not takers:
                raise Mistake(_("/{command} takes no file.", command=parts.command))
            values[takers[0]] = file
        for name, text in parts.named:
            option = parts.options[name]
            if file and values.get(name) is file:
                continue
            if name in values:
                raise Mistake(_("{option} is given twice.", option=name))
            if not self._is_free_text(option):
                _refuse_name(parts, _NAME.search(text))
            values[name] = self.value(option, text)
        self._place_unnamed(parts, values)
        for name, option in parts.options.items():
            if option.get("required") and name not in values:
                raise Mistake(
                    _(
                        "/{command} needs {option}: {what}",
                        command=parts.command,
                        option=name,
                        what=option["description"],
                    )
                )
        return parts.command, values

    def cut(self, line: str) -> Parts:
        command, rest = self._command(line.lstrip().removeprefix("/"))
        options = {option["name"]: option for option in self.commands[command].get("options") or ()}
        marks = [mark for mark in _NAME.finditer(rest) if mark[1].lower() in options]
        ends = [*(mark.start() for mark in marks), len(rest)]
        named = [(mark[1].lower(), rest[mark.end() : end]) for mark, end in zip(marks, ends[1:], strict=True)]
        return Parts(command, options, rest[: ends[0]], named)

    def choices(self, option: Definition) -> dict[str, object] | None:
        """Every value by its label, for an option that has a fixed set of them."""
        kind = Type(option["type"])
        if kind is Type.boolean:
            return {"true": True, "false": False}
        if kind in _KINDS:
            return {entity.label: entity.handle for entity in self._entities if entity.kind in _KINDS[kind]}
        return {choice["name"]: choice["value"] for choice in option.get("choices") or ()} or None

    def value(self, option: Definition, text: str) -> object:
        name, text = option["name"], text.strip()
        if is_file(option):
            raise Mistake(_("{option} is a file: attach it with the + button.", option=name))
        if not text:
            raise Mistake(_("{option} needs a value: {what}", option=name, what=option["description"]))
        if (choices := self.choices(option)) is not None:
            for label, value in choices.items():
                if text.casefold() in (label.casefold(), label.lstrip("@#").casefold(), value):
                    return value
            raise Mistake(_("{option} must be one of: {choices}.", option=name, choices=", ".join(choices)))
        if Type(option["type"]) is not Type.string:
            return _number(option, text)
        least, most = option.get("min_length") or 1, option.get("max_length") or 6000
        if not least <= len(text) <= most:
            raise Mistake(
                _("{option} must have {least:,} to {most:,} characters.", option=name, least=least, most=most)
            )
        return text

    def _command(self, text: str) -> tuple[str, str]:
        for name in self.commands:
            if found := re.match(r"\s+".join(map(re.escape, name.split())) + r"(?!\S)", text, re.IGNORECASE):
                return name, text[found.end() :]
        typed = "".join(text.lower().split()[:1])[:32]
        within = [name for name in self.commands if name.startswith(f"{typed} ")]
        if like := within or get_close_matches(typed, self.commands, 1):
            meant = ", ".join(f"/{name}" for name in like)
            raise Mistake(_("There is no /{command} here. Did you mean {meant}?", command=typed, meant=meant))
        raise Mistake(_("There is no /{command} here. Type / to see the commands.", command=typed))

    def _is_free_text(self, option: Definition) -> bool:
        return Type(option["type"]) is Type.string and self.choices(option) is None

    def _place_unnamed(self, parts: Parts, values: dict[str, object]) -> None:
        """Each value goes to the first option that can take it, so `/new 617` and `/new easy` both work."""
        text = parts.unnamed.strip()
        while text:
            _refuse_name(parts, _NAME.match(text))
            free = [one for name, one in parts.options.items() if name not in values and not is_file(one)]
            if not free:
                raise Mistake(
                    _("/{command} has no option left for “{text}”.", command=parts.command, text=text[:40])
                )
            name, values[name], text = self._first_fit(free, text)

    def _first_fit(self, options: Sequence[Definition], text: str) -> tuple[str, object, str]:
        """An option's name, the longest start of the text that suits it, and the rest."""
        ends = [word.end() for word in re.finditer(r"\S+", text)]
        for option in options:
            for end in [len(text)] if self._is_free_text(option) else reversed(ends):
                with suppress(Mistake):
                    return option["name"], self.value(option, text[:end]), text[end:].strip()
        return options[0]["name"], self.value(options[0], text), ""  # which says what is wrong


def is_file(option: Definition) -> bool:
    return Type(option["type"]) is Type.attachment


def localized(definition: Definition, locale: str) -> Definition:
    """With its own description and its options' in that locale, where the bot has registered them."""
    translations = definition.get("description_localizations") or {}
    return {
        **definition,
        "description": translations.get(locale, definition["description"]),
        "options": [localized(option, locale) for option in definition.get("options") or ()],
    }


def _leaves(name: str, command: Definition) -> Iterator[tuple[str, Definition]]:
    nesting = (Type.subcommand, Type.subcommand_group)
    children = [child for child in command.get("options") or () if Type(child["type"]) in nesting]
    if not children:
        yield name, command
    for child in children:
        yield from _leaves(f"{name} {child['name']}", child)


def _refuse_name(parts: Parts, unknown: re.Match[str] | None) -> None:
    if unknown:
        fault = _("/{command} has no option “{option}”.", command=parts.command, option=unknown[1][:32])
        known = _("It has {options}.", options=", ".join(parts.options))
        raise Mistake(f"{fault} {known}" if parts.options else fault)


def _number(option: Definition, text: str) -> float:
    whole = Type(option["type"]) is Type.integer
    least = -_LARGEST if option.get("min_value") is None else option["min_value"]
    most = _LARGEST if option.get("max_value") is None else option["max_value"]
    try:
        number = int(text) if whole else float(text)
    except ValueError:
        number = math.nan
    if least <= number <= most:
        return number
    name = option["name"]
    if math.isnan(number):
        raise Mistake(
            _("{option} must be a whole number.", option=name)
            if whole
            else _("{option} must be a number.", option=name)
        )
    if number < least:
        raise Mistake(_("{option} must be at least {least:,}.", option=name, least=least))
    raise Mistake(_("{option} must be at most {most:,}.", option=name, most=most))
