"""Help with a copy of a game is help with the game."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.errors import Refusal
from bot.model.game import SavedGame
from bot.model.modes.mode import Mode
from bot.model.player import Asker
from bot.service.play.playing import Playing
from bot.store import saving, unassisted
from bot.store.db.connection import Database
from bot.store.games import Games
from engine.board import Board
from engine.errors import Illegal
from engine.likeness import disguised_shapes, resembles
from engine.plan import shape

MOST_REPLAYED = 25  # of the newest games, to find a position that no longer looks like its deal


async def mark_assisted(
    db: Database, games: Games, playing: Playing, asker: Asker, mode: Mode, start: Board, copy_id: int = 0
) -> None:
    """Mark each unfinished game of the player's that a copy with this mode and start was taken from."""
    now, newest = asker.now, await unassisted.newest(db, asker.id, MOST_REPLAYED + 1)
    starts = newest | await unassisted.possibly_alike(
        db, asker.id, start, mode.deal.number if mode.deal else None
    )
    starts.pop(copy_id, None)
    alike_starts = set()
    for text in set(starts.values()):
        await asyncio.sleep(0)  # others' moves go first
        with suppress(ValueError):  # a damaged game can't be won
            if resembles(start, Board.parse(text)):
                alike_starts.add(text)
    marked = await saving.mark_set_aside(
        db, [one for one, text in starts.items() if text in alike_starts], now
    )
    for game_id in starts.keys() - marked:
        original, alike = None, starts[game_id] in alike_starts
        with suppress(Refusal):
            if alike or (mode.is_copy and game_id in newest):
                original = await games.by_id(game_id)
        if original and not original.game.assisted and (alike or _has_been_at(original, start)):
            with suppress(Illegal):  # it has just been won, or is at its limit of actions and so can't be
                await playing.save(original, original.game.with_hint(), now)


def _has_been_at(saved: SavedGame, board: Board) -> bool:
    with_undone = replace(saved.game, moves=len(saved.game.steps))
    return not disguised_shapes(board).isdisjoint(map(shape, with_undone.positions()))
