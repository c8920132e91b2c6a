"""A game's mode as columns, and back. Nothing else works out a mode from what is stored."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import ColumnElement, tuple_

from bot.model.challenge import Challenge
from bot.model.modes.casual import CasualMode, ChosenDealMode, FromReviewMode, ImportMode, RandomDealMode
from bot.model.modes.exercises import DailyPuzzleMode, LessonMode, OnlookerPuzzleMode, PuzzleMode
from bot.model.modes.mode import Mode, Tally
from bot.model.modes.ranked import DailyMode, EventMode, RaceMode, RankedMode
from bot.store.db.tables import challenges, games
from engine.board import Board, Move

# What `read` needs of a game and its challenge.
COLUMNS = (
    *(games.c[name] for name in ("kind", "origin", "deal", "goal", "series_index", "challenge_id")),
    *(games.c[name] for name in ("to_beat", "puzzle_day", "advice", "cells")),
    *(challenges.c[name] for name in ("par", "closes_at", "par_proved", "day", "event_id")),
)

_READERS: dict[type[Mode], Callable[[Any], Mode]] = {
    RandomDealMode: lambda row: RandomDealMode(row.deal, cells=row.cells),
    ChosenDealMode: lambda row: ChosenDealMode(row.deal, row.to_beat, cells=row.cells),
    ImportMode: lambda row: ImportMode(row.deal, cells=row.cells),
    FromReviewMode: lambda row: FromReviewMode(
        row.deal, _read_advice(row.advice) if row.advice else None, cells=row.cells
    ),
    DailyMode: lambda row: DailyMode(_challenge(row), row.day),
    RaceMode: lambda row: RaceMode(_challenge(row)),
    EventMode: lambda row: EventMode(_challenge(row), row.event_id, row.series_index),
    PuzzleMode: lambda row: PuzzleMode(row.goal, row.series_index),
    OnlookerPuzzleMode: lambda row: OnlookerPuzzleMode(row.goal, row.series_index),
    DailyPuzzleMode: lambda row: DailyPuzzleMode(row.goal, row.series_index, row.puzzle_day),
    LessonMode: lambda row: LessonMode(row.series_index),
}
_NAMED: dict[tuple[str, str], type[Mode]] = {(mode.kind, mode.origin): mode for mode in _READERS}


def read(row: Any) -> Mode:
    """Raises KeyError if the row names no mode."""
    return _READERS[_NAMED[row.kind, row.origin]](row)


def casual_class(origin: str) -> type[CasualMode]:
    """Also for a damaged game, which must not keep its player from beginning another."""
    found = _NAMED.get((CasualMode.kind, origin))
    return found if found and issubclass(found, CasualMode) else CasualMode


def columns(mode: Mode) -> dict[str, object]:
    return {
        "kind": mode.kind,
        "origin": mode.origin,
        "deal": mode.deal,
        "cells": mode.cells,
        "challenge_id": mode.challenge.id if isinstance(mode, RankedMode) else None,
        "goal": mode.goal if isinstance(mode, PuzzleMode) else None,
        "to_beat": mode.to_beat if isinstance(mode, ChosenDealMode) else None,
        "advice": _advice(*mode.advice) if isinstance(mode, FromReviewMode) and mode.advice else None,
        "puzzle_day": mode.day if isinstance(mode, DailyPuzzleMode) else None,
        "series_index": mode.index if isinstance(mode, EventMode | PuzzleMode | LessonMode) else None,
    }


def where(holds: Callable[[type[Mode]], bool]) -> ColumnElement[bool]:
    """Picks the games of whose mode this is true."""
    return tuple_(games.c.kind, games.c.origin).in_([name for name, mode in _NAMED.items() if holds(mode)])


def counted_in(tally: Tally) -> ColumnElement[bool]:
    return where(lambda mode: tally in mode.tallies)


def _challenge(row: Any) -> Challenge:
    return Challenge(row.challenge_id, row.deal, row.par, row.closes_at, row.par_proved, row.cells)


def _advice(board: Board, move: Move) -> str:
    return f"{move.source} {move.target} {move.size}\n{board}"


def _read_advice(stored: str) -> tuple[Board, Move]:
    source, target, size, board = stored.split(maxsplit=3)
    return Board.parse(board), Move(source, target, int(size))
