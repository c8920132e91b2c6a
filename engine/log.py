"""A game's actions as text that only ever grows.

Format 2 has one action a line, after the milliseconds since the game began:

    1200 3ax1
    4100 38x2 14a    two cards from 3 to 8; then the cards of 1, 4 and a went home by themselves
    5000 undo 1      likewise redo and restart
    6500 hint 3bx1   the coach advised that move; `hint 0` names none

Automatic moves are spelled out, so that no change to autoplay can alter an old game.
Format 1 is the same, except that its hints never name a move.
"""

from collections.abc import Iterable
from itertools import takewhile

from engine.board import HOME, Board, Move
from engine.errors import Illegal
from engine.game import Action, Game, Hint, Playout, Step, Turn
from engine.rules import judge

FORMAT = 2


def write(actions: Iterable[Action], milliseconds: int) -> str:
    return "".join(f"{milliseconds} {_spell(action)}\n" for action in actions)


def require_readable(log_format: int) -> None:
    if not 1 <= log_format <= FORMAT:
        raise ValueError(f"unknown log format {log_format}")


def read(start: Board, autoplay: bool, text: str) -> Game:
    """Replay a log. Raises ValueError if it is damaged."""
    playout = Playout(Game.begin(start, autoplay))
    for number, line in enumerate(text.splitlines(), 1):
        try:
            playout.apply(_action(playout, line.split()[1:]))
        except (Illegal, LookupError, ValueError) as error:
            raise ValueError(f"line {number} of the log is damaged: {line[:40]!r}") from error
    return playout.game()


def until(text: str, milliseconds: int) -> str:
    """The log as it stood that long after the game began."""
    lines = text.splitlines(keepends=True)
    return "".join(takewhile(lambda line: int(line.split()[0]) <= milliseconds, lines))


def times_of_moves(text: str) -> list[int]:
    """In milliseconds, also of moves that were undone."""
    lines = (line.split() for line in text.splitlines())
    return [int(milliseconds) for milliseconds, action, *_ in lines if not action.isalpha()]


def _spell(action: Action) -> str:
    if isinstance(action, Turn):
        return f"{action.kind} {action.steps}"
    if isinstance(action, Hint):
        return f"hint {action.move or 0}"
    return f"{action.move} {''.join(pile for pile, _ in action.automatic)}".strip()


def _action(game: Playout, words: list[str]) -> Action:
    match words:
        case ["hint", written]:
            return Hint(game.board, None if written == "0" else judge(game.board, *Move.parse(written)))
        case ["undo" | "redo" | "restart" as kind, steps]:
            if not 0 <= int(steps) <= (game.undone if kind == "redo" else game.moves):
                raise ValueError("beyond the line")
            return Turn(kind, int(steps))
        case [written, *piles]:
            move = judge(game.board, *Move.parse(written))
            board, automatic = game.board.after(move), []
            for pile in "".join(piles):
                automatic.append((pile, board[pile][-1]))
                board = board.after(judge(board, pile, HOME))
            return Step(move, game.board.moving(move), tuple(automatic))
    raise ValueError("no action")
