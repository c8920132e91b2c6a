"""The shortest win known from a starting position."""

from typing import NamedTuple

from engine.board import HOME, Board, Move
from engine.game import Game, Playout, play
from engine.solver.answers import Solution


class BestLine(NamedTuple):
    moves: tuple[Move, ...]  # with autoplay on
    proved: bool | None = None  # whether no win is shorter; None until that is tried
    par: int | None = None  # of a casual deal, once someone has won it. A longer search can beat it.

    @classmethod
    def of(cls, found: Solution) -> "BestLine":
        return cls(found.line, found.is_shortest if found.at_least else None)

    def as_game(self, start: Board, autoplay: bool) -> Game:
        """Without autoplay, the cards that it would send home take a move each."""
        with_autoplay = _played(start, self.moves, autoplay=True)
        if autoplay:
            return with_autoplay
        spelled_out: list[Move] = []
        for step in with_autoplay.line:
            spelled_out += [step.move, *(Move(pile, HOME) for pile, _card in step.automatic)]
        return _played(start, tuple(spelled_out), autoplay=False)


class ShownLine(NamedTuple):
    """A best line as one player is shown it."""

    won: Game
    proved: bool
    is_own: bool = False  # the player's win, which the solver has not matched
    par: int | None = None  # that the player has been shown

    @classmethod
    def of(cls, found: BestLine | None, played: Game, par: int | None) -> "ShownLine | None":
        """With the autoplay of the player's game, so that they can type it in. A proof needs autoplay."""
        won = found.as_game(played.start, played.autoplay) if found else None
        if played.board.won and (won is None or played.moves < won.moves) and _kept_its_autoplay(played):
            return cls(played, proved=False, is_own=True, par=par)
        return cls(won, bool(found and found.proved) and played.autoplay, par=par) if won else None


def _kept_its_autoplay(game: Game) -> bool:
    """A player can switch it in the middle of a game, whose moves then fit neither setting."""
    steps = zip(game.positions(), game.line, strict=False)
    return all(play(board, step.move, game.autoplay)[0] == step for board, step in steps)


def _played(start: Board, moves: tuple[Move, ...], autoplay: bool) -> Game:
    playout = Playout(Game.begin(start, autoplay))
    for move in moves:
        playout.play(move)
    return playout.game()
