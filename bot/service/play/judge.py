"""Judging each move of an escape as it is made."""

import asyncio
from contextlib import suppress

from bot.errors import Refusal
from bot.language import refused
from bot.model.game import SavedGame
from bot.model.puzzles import Puzzle, PuzzleKind
from bot.service.capacity import jobs
from bot.service.capacity.allowance import RULING
from bot.service.capacity.resources import Resources, Service
from bot.service.capacity.worker import Urgency
from engine import survival
from engine.board import Board
from engine.dead_end import trap
from engine.game import Game, Step

PATIENCE = 2.0  # seconds that a move waits for the solver


class Judge(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._asking: dict[int, asyncio.Task[bool]] = {}  # by player

    async def what_stands(self, saved: SavedGame, game: Game) -> Game:
        """`game` without the moves after the last that an escape takes. A loss is noted in its log."""
        puzzle, steps = saved.mode.puzzle, [one for one in game.unsaved if isinstance(one, Step)]
        if not (steps and puzzle and puzzle.kind is PuzzleKind.ESCAPE):
            return game
        if puzzle.is_failed(game := saved.game):
            raise refused("This try is over. `/restart` begins another.")
        for step in steps[: puzzle.goal - game.moves]:
            if survival.goes_back(game := game.play(step.move)):
                raise refused(
                    "In an escape no move may lead to a position that you have had already. "
                    "Nothing was played, and it cost nothing."
                )
            if await self._is_lost(saved.player_id, puzzle, game.board):
                return game.with_hint(None)
        return game

    async def _is_lost(self, player_id: int, puzzle: Puzzle, board: Board) -> bool:
        """False also where the solver can't tell in time, or is still on the player's last question."""
        if trap(board):
            return True
        if not puzzle.needs_the_solver or player_id in self._asking:
            return False
        # The worker's turn must run its course, so the job is left behind and never cancelled.
        asking = self._asking[player_id] = asyncio.create_task(self._ask(player_id, board))
        await asyncio.wait([asking], timeout=PATIENCE)
        return asking.done() and asking.result()

    async def _ask(self, player_id: int, board: Board) -> bool:
        try:
            with suppress(Refusal):
                self._allowance.spend_aside(player_id, RULING)
                return await self._worker.run(Urgency.HINT, player_id, jobs.is_plainly_lost, board)
            return False
        finally:
            del self._asking[player_id]
