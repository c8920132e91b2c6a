"""A game as text that `reader` takes back whole."""

from engine import notation
from engine.game import Game, play

_A_LINE = 10


def write_game(game: Game, deal: int | None) -> str:
    """Counts and autoplay are stated, so that no dialect has to be guessed."""
    lines = [str(game.start) if deal is None else f"#{deal}"]
    autoplay, row = None, list[str]()
    for board, step in zip(game.positions(), game.line, strict=False):
        # A player can switch autoplay in the middle of a game.
        fitting = [
            setting
            for setting in (game.autoplay, not game.autoplay)
            if play(board, step.move, setting)[0] == step
        ]
        if autoplay not in fitting or len(row) == _A_LINE:
            lines.append(" ".join(row))
            row = []
        if autoplay not in fitting:
            autoplay = fitting[0]
            lines.append(f"Autoplay: {'on' if autoplay else 'off'}")
        row.append(notation.write(board, step.move))
    return "\n".join(filter(None, [*lines, " ".join(row)])) + "\n"
