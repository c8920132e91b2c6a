"""A game as an animated GIF."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from math import ceil

from PIL import Image

from engine.game import Game
from engine.phrase import say
from render import layout
from render.board import draw_board
from render.look import Look
from render.pen import Pen
from render.win import draw_win

MOST_MOVES = 150  # that get a frame each; Pillow holds every frame in memory, so a longer game skips some
_FIRST, _MOVE, _AUTOPLAY, _LAST = 1200, 600, 350, 3500  # milliseconds
_FOOTER, _PROGRESS = 56, 6  # pixels


def replay_gif(game: Game, look: Look, caption: str) -> bytes:
    """Without highlights, which would flicker from frame to frame."""
    frames, durations = zip(*_frames(game, look._replace(highlights=False), caption), strict=True)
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


def _frames(game: Game, look: Look, caption: str) -> Iterator[tuple[Image.Image, int]]:
    theme, translate, positions = look.theme, look.translate, list(game.positions())
    # The position after each move, before its autoplay.
    landings = [board.after(step.move) for board, step in zip(positions, game.line, strict=False)]
    height = layout.height_for(max(len(column) for board in positions + landings for column in board.columns))
    stride = ceil(game.moves / MOST_MOVES)
    draw = partial(draw_board, height=height)

    def with_progress(image: Image.Image, moves: int) -> Image.Image:
        footer = Pen((layout.WIDTH, _FOOTER), theme.shelf, scale=2)
        counter = translate(say("Move {number} of {total}", number=moves, total=game.moves))
        footer.text(counter, (layout.MARGIN, 37), 34, theme.label, "ls", layout.INNER_WIDTH)
        image = image.crop((0, 0, layout.WIDTH, height + _FOOTER))
        image.paste(footer.sprite(theme), (0, height))
        done = layout.WIDTH * moves // max(game.moves, 1)
        image.paste(theme.colours.index(theme.accent), (0, image.height - _PROGRESS, done, image.height))
        return image

    yield with_progress(draw(game.start, look), 0), _FIRST
    for moves, step in enumerate(game.line, 1):
        if moves % stride and moves < game.moves:
            continue
        moved = draw(landings[moves - 1], look, step._replace(automatic=()))
        yield with_progress(moved, moves), _MOVE
        if positions[moves].won:
            won = draw_win(look, translate(say("You won!")), caption, height, game.start.cell_count)
            yield with_progress(won, moves), _LAST
        elif step.automatic:
            yield with_progress(draw(positions[moves], look, step), moves), _AUTOPLAY
