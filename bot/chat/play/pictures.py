"""A position in a message: its picture with the alt text, or else the position as text."""

import logging
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PIL.Image import Image

from bot.chat.dispatch.reply import Reply, Upload
from bot.language import spoken
from bot.model.player import Preferences
from engine.board import Board, Move
from engine.game import Game
from render import layout
from render.board import draw_board
from render.look import Look
from render.png import png
from render.scoreboard import Score, with_scoreboard
from render.text import alt_text, grid, in_words
from render.theme import theme_named
from render.win import draw_win

log = logging.getLogger(__name__)


class Victory(NamedTuple):
    """The words of a win's picture."""

    cheer: str
    caption: str
    alt_text: str


def look_of(viewer: Preferences) -> Look:
    return Look(theme_named(viewer.theme, viewer.four_colours), spoken(), viewer.highlights)


def as_text(board: Board, viewer: Preferences) -> str:
    return in_words(board, spoken(), viewer.highlights) if viewer.in_words else f"```\n{grid(board)}\n```"


def of_board(name: str, picture: Image, board: Board, viewer: Preferences) -> Upload:
    return Upload(name, png(picture), alt_text(board, spoken()), partial(as_text, board, viewer))


def of_game(
    game: Game, viewer: Preferences, hint: Move | None, victory: Victory | None, score: Score | None = None
) -> Upload | None:
    """None if drawing fails, since the move has been played and must be shown somehow."""
    look, height = look_of(viewer), layout.height_for(game.longest_column)
    try:
        if victory:
            picture = draw_win(look, victory.cheer, victory.caption, height, game.board.cell_count)
        else:
            picture = draw_board(game.board, look, game.just_moved, hint, height)
        picture = with_scoreboard(picture, look.theme, score) if score else picture
        if victory:
            return Upload("won.png", png(picture), victory.alt_text, str)
        return of_board("board.png", picture, game.board, viewer)
    except Exception:
        log.exception("Could not draw a board, so it goes out as text")
        return None


def or_as_text(reply: Reply, board: Board, viewer: Preferences, for_programs: bool = False) -> Reply:
    """A reply without a picture gets the board as text. `for_programs` adds fc-solve's format in any case."""
    lines = [reply.text, f"```\n{board}\n```"] if for_programs else [reply.text]
    if not reply.upload and (viewer.in_words or not for_programs):
        lines.append(as_text(board, viewer))
    return replace(reply, text="\n".join(lines))
