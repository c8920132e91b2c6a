"""A game as an animated GIF."""

from collections.abc import Iterator
from io import BytesIO
from math import ceil

from PIL import Image

from engine.game import Game
from render import layout
from render.board import draw_board
from render.theme import Theme
from render.win import draw_win

MOST_MOVES = 150  # that get a frame each; Pillow holds every frame in memory, so a longer game skips some
_FIRST, _MOVE, _AUTOPLAY, _LAST = 1200, 600, 350, 3500  # milliseconds
_PROGRESS = 6


def replay_gif(game: Game, theme: Theme, caption: str) -> bytes:
    frames, durations = zip(*_frames(game, theme, caption), strict=True)
    # With one palette for all, Pillow stores only the pixels that each frame changes.
    frames[0].save(
        output := BytesIO(),
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=[*durations[:-1], _LAST] if len(frames) > 1 else _LAST,
        loop=0,
        palette=bytes(frames[0].getpalette() or ()),
        optimize=True,
    )
    return output.getvalue()


def _frames(game: Game, theme: Theme, caption: str) -> Iterator[tuple[Image.Image, int]]:
    positions = list(game.positions())
    landings = [
        board.after(step.move) for board, step in zip(positions, game.line, strict=False)
    ]  # before autoplay
    height = layout.height_for(max(len(column) for board in positions + landings for column in board.columns))
    stride = ceil(game.moves / MOST_MOVES)

    def with_progress(image: Image.Image, moves: int) -> Image.Image:
        bar = (0, height - _PROGRESS, layout.WIDTH * moves // game.moves, height)
        image.paste(theme.colours.index(theme.accent), bar)
        return image

    yield draw_board(game.start, theme, height=height), _FIRST
    for moves, step in enumerate(game.line, 1):
        if moves % stride and moves < game.moves:
            continue
        moved = draw_board(landings[moves - 1], theme, step._replace(automatic=()), height=height)
        yield with_progress(moved, moves), _MOVE
        if positions[moves].won:
            yield draw_win(theme, caption, height), _LAST
        elif step.automatic:
            yield with_progress(draw_board(positions[moves], theme, step, height=height), moves), _AUTOPLAY
