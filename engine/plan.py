"""A winning line that a player may be following."""

from typing import NamedTuple

from engine.board import Board, Move
from engine.game import Game, play


class Plan(NamedTuple):
    start: Board
    autoplay: bool
    line: tuple[Move, ...]

    def rest(self, game: Game) -> tuple[Move, ...]:
        """What is left of the line, or nothing if the game has strayed from it.

        Keeping to one line is what stops hints from circling: two fresh searches can undo each other.
        """
        rest: tuple[Move, ...] = ()
        if game.autoplay == self.autoplay:
            board = self.start
            for index, move in enumerate(self.line):
                if board == game.board:
                    rest = self.line[index:]
                board = play(board, move, self.autoplay)[1]
        return rest
