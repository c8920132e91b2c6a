"""A game's mode as columns, and back. Nothing else works out a mode from what is stored.

A mode's fields are stored by their names, so a new mode needs only its place in MODES.
"""

from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, case, exists, tuple_

from bot.model.modes.casual import (
    CasualMode,
    ChosenDealMode,
    FromEscapeMode,
    FromReviewMode,
    ImportMode,
    RandomDealMode,
)
from bot.model.modes.challenge import ChallengeMode
from bot.model.modes.daily import DailyMode
from bot.model.modes.exercises import LessonMode
from bot.model.modes.mode import Mode, Tally
from bot.model.modes.puzzles import (
    ClimbMode,
    DailyPuzzleMode,
    MissedMode,
    OnlookerPuzzleMode,
    RatedPuzzleMode,
)
from bot.model.modes.ranked import EventMode, RaceMode
from bot.model.puzzles import named
from bot.model.state import Status
from bot.store.contests import contest_in
from bot.store.db.tables import contests, entries, games


def _has_next_deal() -> ColumnElement[bool]:
    """Of an event. An earlier deal without a game does not count: its try was spent, then deleted."""
    deal, entry, game = contests.alias(), entries.alias(), games.alias()
    entered = (entry.c.contest_id == deal.c.id) & (entry.c.player_id == games.c.player_id)
    is_left = (game.c.status == Status.OPEN) | (game.c.id.is_(None) & (deal.c.id > contests.c.id))
    another = (
        exists()
        .select_from(deal.outerjoin(entry, entered).outerjoin(game, game.c.id == entry.c.game_id))
        .where(deal.c.event_id == contests.c.event_id, deal.c.id != contests.c.id, ~deal.c.settled, is_left)
        .correlate(contests, games)
    )
    return case((contests.c.event_id.is_not(None), another))  # so that other games pay nothing for it


# What `read` needs of a game and its contest.
COLUMNS = (
    *games.c["kind", "origin", "deal", "cells", "puzzle", "series_index", "to_beat", "puzzle_day"],
    games.c.contest_id,
    *contests.c["par", "closes_at", "par_proved", "day", "event_id"],
    _has_next_deal().label("has_next_deal"),
)
MODES: tuple[type[Mode], ...] = (
    *(RandomDealMode, ChosenDealMode, ImportMode, FromReviewMode, FromEscapeMode),
    *(DailyMode, RaceMode, EventMode, ChallengeMode),
    *(RatedPuzzleMode, OnlookerPuzzleMode, DailyPuzzleMode, ClimbMode, MissedMode, LessonMode),
)
_NAMED: dict[tuple[str, str], type[Mode]] = {(mode.kind, mode.origin): mode for mode in MODES}

# By field: the game's own columns, and what comes with its contest.
_OWN = {
    **{name: name for name in ("to_beat", "puzzle_day")},
    **dict.fromkeys(("index", "solved_before"), "series_index"),
}
_READERS: dict[str, Callable[[Any], object]] = {
    **{name: attrgetter(column) for name, column in _OWN.items()},
    **{name: attrgetter(name) for name in ("day", "event_id", "has_next_deal")},
    "number": attrgetter("deal"),
    "cell_count": attrgetter("cells"),
    "entered": contest_in,
    "asked": lambda row: named(row.puzzle),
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
        "contest_id": mode.contest and mode.contest.id,
        "puzzle": mode.puzzle and mode.puzzle.name,
        **dict.fromkeys(_OWN.values()),
        **{column: getattr(mode, name) for name, column in _OWN.items() if hasattr(mode, name)},
    }


def where(holds: Callable[[type[Mode]], bool]) -> ColumnElement[bool]:
    """Picks the games of whose mode this is true."""
    names = [name for name, mode in _NAMED.items() if holds(mode)]
    kinds = sorted({kind for kind, _origin in names})  # with these, an index passes over the other kinds
    return games.c.kind.in_(kinds) & tuple_(games.c.kind, games.c.origin).in_(names)


def counted_in(tally: Tally) -> ColumnElement[bool]:
    return where(lambda mode: tally in mode.tallies)


IS_SOUND = where(lambda mode: True)  # a damaged game names no mode
