"""Reading the details in a button's id, and a menu's values. A client can send any text in their place."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

from bot.errors import Refusal
from bot.model import days
from engine.board import CELL_COUNTS, HOME, PILES
from engine.deals import LAST_DEAL
from engine.phrase import say

# A handler annotates each detail with one of these, with a Literal, or as a str, a date or an int.
Count: TypeAlias = Annotated[int, range(10**6)]
Cells: TypeAlias = Annotated[int, CELL_COUNTS]
DealNumber: TypeAlias = Annotated[int, range(1, LAST_DEAL + 1)]
Source: TypeAlias = Annotated[str, PILES]
Target: TypeAlias = Annotated[str, (*PILES, HOME)]

_IDS = range(2**63)  # what a plain int may be: anything that the database can look up


class UnknownButton(Refusal):
    message = say("I don't know that button. Try `/board`.")


def read_details(handler: Callable[..., object], texts: Sequence[str]) -> list[object]:
    """The handler's arguments after the request."""
    kinds, required = _expected(handler)
    if not required <= len(texts) <= len(kinds):
        raise UnknownButton
    return list(map(read_detail, kinds, texts))


def read_detail(kind: Any, text: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):  # an optional detail, which has been given
        return read_detail(arguments[0], text)
    if origin is Annotated and (value := read_detail(arguments[0], text)) in arguments[1]:
        return value
    if kind is str or (origin is Literal and text in arguments):
        return text
    with suppress(ValueError):
        if kind is int and (number := int(text)) in _IDS:
            return number
        if kind is date and (day := date.fromisoformat(text)).year in days.YEARS:
            return day
    raise UnknownButton


@cache
def _expected(handler: Callable[..., object]) -> tuple[list[object], int]:
    """The kinds of the handler's details, and how many of them it can't do without."""
    _request, *details = inspect.signature(handler).parameters.values()
    return [one.annotation for one in details], sum(one.default is one.empty for one in details)
