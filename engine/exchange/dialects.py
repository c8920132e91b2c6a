"""Published solutions rarely say how many cards move, or whether autoplay is on. This finds out."""

from typing import NamedTuple

from engine import notation
from engine.board import CELLS, COLUMNS, Board, Move
from engine.errors import Illegal
from engine.game import Step, play
from engine.phrase import Phrase, say
from engine.scanner import Wish

SEARCH_STEPS = 15_000  # for each setting of autoplay; it keeps the search to about a second


class Written(NamedTuple):
    wish: Wish
    autoplay: bool | None  # if the text says


class Dialect(NamedTuple):
    name: Phrase  # a sentence for the player, which fits a phone's line
    autoplay: bool
    into_empty: str  # how many cards: "cells" + 1, the "longest" run, "one" card, or "any"


DIALECTS = (
    # Translators: "Read" is a past participle: how imported moves were understood. Catalogs list solutions.
    Dialect(say("Read with autoplay, as catalogs write it."), True, "cells"),
    Dialect(say("Read with autoplay, moving whole runs."), True, "longest"),
    Dialect(say("Read without autoplay, card by card."), False, "one"),
    Dialect(say("Read with autoplay, guessing run sizes."), True, "any"),
    Dialect(say("Read without autoplay, guessing run sizes."), False, "any"),
)


class Fit(NamedTuple):
    dialect: Dialect
    steps: tuple[Step, ...]
    won: bool
    objection: str | None  # to the move after `steps`


def best_fit(start: Board, moves: list[Written]) -> Fit:
    """The first dialect that wins with the last move; else one that wins sooner; else the furthest."""
    fits = []
    for dialect in DIALECTS:
        fits.append(_follow(start, moves, dialect))
        if fits[-1].won and len(fits[-1].steps) == len(moves):
            return fits[-1]
    return max(fits, key=lambda fit: (fit.won, len(fit.steps)))


def _follow(start: Board, moves: list[Written], dialect: Dialect) -> Fit:
    """Depth first. Only "any" ever leaves a choice to come back to."""
    line: list[Step] = []
    best = Fit(dialect, (), start.won, None)
    waiting: list[tuple[int, Step | None, Board]] = [(0, None, start)]
    seen: set[tuple[int, Board]] = set()
    while waiting and not best.won and len(seen) < SEARCH_STEPS:
        played, step, board = waiting.pop()
        if step:
            line[played - 1 :] = [step]
        choices, objection = [], None
        if played < len(moves) and not board.won:
            try:
                choices = _choices(board, moves[played].wish, dialect)
            except Illegal as refusal:
                objection = refusal.phrase
        if not choices and (board.won or played > len(best.steps) or not (best.steps or best.objection)):
            best = Fit(dialect, tuple(line), board.won, objection)
        for move in choices:
            stated = moves[played].autoplay
            step, after = play(board, move, dialect.autoplay if stated is None else stated)
            if (played, after) not in seen:
                seen.add((played, after))
                waiting.append((played + 1, step, after))
    return best


def _choices(board: Board, wish: Wish, dialect: Dialect) -> list[Move]:
    """The likeliest last."""
    move = notation.resolve(board, wish)
    if wish.size or not isinstance(wish.source, str) or move.target not in COLUMNS or board[move.target]:
        return [move]
    by_cells = min(move.size, len(board.empty(CELLS)) + 1)
    others = [size for size in range(1, move.size + 1) if size != by_cells]
    sizes = {"cells": [by_cells], "longest": [move.size], "one": [1], "any": [*others, by_cells]}[
        dialect.into_empty
    ]
    return [move._replace(size=size) for size in sizes]
