"""A game as text that `reader` takes back whole."""

from engine import notation
from engine.board import cell_count_lines
from engine.game import Game, play

_A_LINE = 10


def write_game(game: Game, deal: int | None) -> str:
    """Counts and autoplay are stated, so that no dialect has to be guessed."""
    start = [str(game.start)] if deal is None else [f"#{deal}", *cell_count_lines(game.start.cell_count)]
    rows = [[line] for line in start]
    autoplay, board = None, game.start
    for place, step in enumerate(game.steps):
        if place == game.moves:
            rows += [["Undone:"], []]
        # A player can switch autoplay in the middle of a game.
        fitting = [
            setting
            for setting in (game.autoplay, not game.autoplay)
            if play(board, step.move, setting)[0] == step
        ]
        if autoplay not in fitting:
            autoplay = fitting[0]
            rows += [[_setting(autoplay)], []]
        if len(rows[-1]) == _A_LINE:
            rows.append([])
        rows[-1].append(notation.write(board, step.move))
        board = step.forward(board)
    if autoplay != game.autoplay:  # the last one stated is the game's
        rows.append([_setting(game.autoplay)])
    return "".join(f"{' '.join(row)}\n" for row in rows if row)


def _setting(autoplay: bool) -> str:
    return "Autoplay: on" if autoplay else "Autoplay: off"
