"""A command's options as they are written in a plain message: `new 617`, `new easy`, `undo steps:2`."""

import re
from collections.abc import Sequence

from discord import AppCommandOptionType as Type
from discord.app_commands import Parameter

from bot.errors import Refusal
from bot.language import refused
from engine.errors import quote

_NUMBER = re.compile(r"#?(\d{1,15})")
_SWITCH = {"true": True, "false": False}


def read_options(command: str, options: Sequence[Parameter], text: str) -> dict[str, object]:
    """A value goes to the option that is named before it, or else to the first that can take it."""
    values: dict[str, object] = {}
    words = _names_first(options, re.sub(r"(?<=[a-z]):", " ", text)).split()
    while words:
        free = [option for option in options if option.name not in values]
        if named := [option for option in free if option.name == words[0]]:
            if not words[1:] and named[0].type is not Type.boolean:
                break  # `new deal` is plain English
            free, words = named, words[1:] or ["true"]  # a switch's name alone turns it on
        option, value = _first_fit(command, free, words)
        values[option.name] = value
        words = [] if _takes_any_text(option) else words[1:]
    if any(option.required and option.name not in values for option in options):
        raise needs_the_list(command)
    return values


def needs_the_list(command: str) -> Refusal:
    return refused("A plain message is not enough for that. Use `/{name}` itself.", name=command)


def _names_first(options: Sequence[Parameter], text: str) -> str:
    """`2 cells` and `with 1 cell` are `cells 2` and `cells 1`, unless another number follows."""
    for option in options:
        if option.type is Type.integer:
            counted = rf"(?<!\S)(?:with )?(\d+) {option.name.removesuffix('s')}s?\b(?!\s+#?\d)"
            text = re.sub(counted, rf"{option.name} \1", text)
    return text


def _first_fit(command: str, options: Sequence[Parameter], words: list[str]) -> tuple[Parameter, object]:
    word, number = words[0], _NUMBER.fullmatch(words[0])
    for option in options:
        if option.type is Type.integer and number:
            return option, _within_bounds(option, int(number[1]))
        if option.type is Type.boolean and word in _SWITCH:
            return option, _SWITCH[word]
        if any(word == choice.value for choice in option.choices):
            return option, word
        if _takes_any_text(option):
            return option, " ".join(words)
    raise refused(
        "I don't know what {text} means for `/{name}`, so I did nothing.", text=quote(word), name=command
    )


def _takes_any_text(option: Parameter) -> bool:
    return option.type is Type.string and not option.choices


def _within_bounds(option: Parameter, number: int) -> int:
    least, most = option.min_value or 0, option.max_value or number
    if not least <= number <= most:
        raise refused(
            "`{name}` must be from {least:,} to {most:,}.", name=option.name, least=least, most=most
        )
    return number
