"""Noting that a player has been helped with some cards. Help with a copy is help with its original."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.errors import Damaged, Outdated
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.modes.mode import Mode
from bot.model.player import Asker
from bot.service.capacity.resources import Resources, Service
from bot.service.play.playing import Playing
from bot.store import helped
from engine.board import Board
from engine.likeness import disguised_shapes, resembles
from engine.plan import shape

MOST_REPLAYED = 25  # of the newest games, to find a position that no longer looks like its deal


class Helping(Service):
    """The note comes before the help is shown, so that no kill leaves help unnoted."""

    def __init__(self, resources: Resources, playing: Playing) -> None:
        super().__init__(resources)
        self._playing = playing

    async def note(self, asker: Asker, help: Help, mode: Mode, start: Board, is_fresh: bool) -> None:
        """Help that only goes on with a line is not `is_fresh`, and need not look for new originals."""
        if is_fresh or not await helped.find(self._db, asker.id, start):
            await self._note(asker, help, await self._same_cards(asker.id, mode, start))

    async def note_review(self, asker: Asker, saved: SavedGame) -> bool:
        """It is help only where the player has not won, and can go on. True if that costs a record."""
        if saved.is_won:
            return False
        starts = await self._same_cards(asker.id, saved.mode, saved.game.start)
        can_go_on = await helped.has_unfinished(self._db, asker.id, starts)
        if can_go_on or saved.mode.is_exercise:
            await self._note(asker, Help.REVIEW, starts)
        return can_go_on and not (saved.mode.is_exercise or saved.help)

    async def _note(self, asker: Asker, help: Help, starts: set[Board]) -> None:
        await helped.note(self._db, asker.id, starts, help)
        # A first try ends at once, so that its board tells the cost. Its next action would end it too.
        for game_id in await helped.first_tries(self._db, asker.id):
            with suppress(Damaged, Outdated):
                if (puzzle := await self._games.reload(game_id)).help and puzzle.is_open:
                    await self._playing.save(puzzle, puzzle.game, asker.now)

    async def _same_cards(self, player_id: int, mode: Mode, start: Board) -> set[Board]:
        """With the starts of the games that it was copied from, each with the copy's number of cells."""
        originals = []
        if mode.is_copy and not mode.deal:
            for text in await helped.starts_like(self._db, player_id, start):
                await asyncio.sleep(0)  # others' moves go first
                with suppress(ValueError):  # a damaged game can't be won
                    if resembles(start, original := Board.parse(text)):
                        originals.append(original)
            for game_id in await helped.newest_originals(self._db, player_id, MOST_REPLAYED):
                await asyncio.sleep(0)
                with suppress(Damaged):
                    if (saved := await self._games.by_id(game_id)) and _has_led_to(saved, start):
                        originals.append(saved.game.start)
        return {start, *(replace(original, cell_count=start.cell_count) for original in originals)}


def _has_led_to(saved: SavedGame, board: Board) -> bool:
    positions = replace(saved.game, moves=len(saved.game.steps)).positions()  # also the undone ones
    return resembles(board, saved.game.start) or not disguised_shapes(board).isdisjoint(map(shape, positions))
