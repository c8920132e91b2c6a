"""A game's mode as columns, and back. Nothing else works out a mode from what is stored.

A mode's fields are stored by their names, so a new mode needs only its place in MODES.
"""

from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, tuple_

from bot.model.modes.casual import CasualMode, ChosenDealMode, FromReviewMode, ImportMode, RandomDealMode
from bot.model.modes.daily import DailyMode
from bot.model.modes.exercises import DailyPuzzleMode, LessonMode, OnlookerPuzzleMode, PuzzleMode
from bot.model.modes.mode import Mode, Tally
from bot.model.modes.ranked import EventMode, RaceMode
from bot.store.challenges import challenge_in
from bot.store.db.tables import challenges, games

# What `read` needs of a game and its challenge.
COLUMNS = (
    *games.c["kind", "origin", "deal", "cells", "goal", "series_index", "to_beat", "puzzle_day"],
    games.c.challenge_id,
    *challenges.c["par", "closes_at", "par_proved", "day", "event_id"],
)
MODES: tuple[type[Mode], ...] = (
    *(RandomDealMode, ChosenDealMode, ImportMode, FromReviewMode),
    *(DailyMode, RaceMode, EventMode),
    *(PuzzleMode, OnlookerPuzzleMode, DailyPuzzleMode, LessonMode),
)
_NAMED: dict[tuple[str, str], type[Mode]] = {(mode.kind, mode.origin): mode for mode in MODES}

# By field: the game's own columns, and what comes with its challenge.
_OWN = {"to_beat": "to_beat", "goal": "goal", "index": "series_index", "puzzle_day": "puzzle_day"}
_READERS: dict[str, Callable[[Any], object]] = {
    **{name: attrgetter(column) for name, column in _OWN.items()},
    **{name: attrgetter(name) for name in ("day", "event_id")},
    "number": attrgetter("deal"),
    "cell_count": attrgetter("cells"),
    "entered": challenge_in,
}


def read(row: Any) -> Mode:
    """Raises KeyError if the row names no mode."""
    mode = _NAMED[row.kind, row.origin]
    return mode(*(_READERS[field.name](row) for field in fields(mode)))


def casual_class(origin: str) -> type[CasualMode]:
    """Also for a damaged game, which must not keep its player from beginning another."""
    found = _NAMED.get((CasualMode.kind, origin))
    return found if found and issubclass(found, CasualMode) else CasualMode


def columns(mode: Mode) -> dict[str, object]:
    return {
        "kind": mode.kind,
        "origin": mode.origin,
        "deal": mode.deal and mode.deal.number,
        "cells": mode.cells,
        "challenge_id": mode.challenge and mode.challenge.id,
        **{column: getattr(mode, name, None) for name, column in _OWN.items()},
    }


def where(holds: Callable[[type[Mode]], bool]) -> ColumnElement[bool]:
    """Picks the games of whose mode this is true."""
    return tuple_(games.c.kind, games.c.origin).in_([name for name, mode in _NAMED.items() if holds(mode)])


def counted_in(tally: Tally) -> ColumnElement[bool]:
    return where(lambda mode: tally in mode.tallies)


IS_SOUND = where(lambda mode: True)  # a damaged game names no mode
