"""Help with a copy of a game is help with the game."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bot.errors import Refusal
from bot.model.game import SavedGame
from bot.service.playing import Playing
from bot.store import unassisted
from bot.store.db.connection import Database
from bot.store.games import Games
from engine.board import Board
from engine.errors import Illegal
from engine.likeness import disguised_shapes, resembles
from engine.plan import shape

MOST_REPLAYED = 25  # of the newest games, to find a position that no longer looks like its deal


async def mark_assisted(db: Database, games: Games, playing: Playing, copy: SavedGame, now: datetime) -> None:
    """Mark each unfinished game of the player's that `copy` was taken from."""
    start, starts = copy.game.start, await unassisted.starts(db, copy.player_id)
    starts.pop(copy.id, None)
    for place, (game_id, text) in enumerate(starts.items()):
        await asyncio.sleep(0)  # a keen player has thousands, and others' moves must not wait
        original, alike = None, False
        with suppress(ValueError, Refusal):  # a damaged game can't be won
            alike = resembles(start, Board.parse(text))
            if alike or (copy.mode.is_copy and place < MOST_REPLAYED):
                original = await games.by_id(game_id)
        if original and not original.game.assisted and (alike or _has_been_at(original, start)):
            with suppress(Illegal):  # it has just been won, or is at its limit of actions and so can't be
                await playing.save(original, original.game.with_hint(), now)


def _has_been_at(saved: SavedGame, board: Board) -> bool:
    with_undone = replace(saved.game, moves=len(saved.game.steps))
    return not disguised_shapes(board).isdisjoint(map(shape, with_undone.positions()))
