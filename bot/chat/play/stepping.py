"""Stepping through a game, a move at a time. One line of its text changes, so that the buttons keep still."""

from collections.abc import Sequence
from math import ceil

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.details import Count, read_detail
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import MOST_CHOICES, Option, Reply, Row, Rows, button, menu
from bot.chat.play import pictures
from bot.language import _, pgettext
from engine.game import Game
from render import layout
from render.board import draw_board


def wanted(request: Tap, moves: int | None) -> int:
    """A button's id says how many moves to show, and so does the menu's value."""
    return int(read_detail(Count, "".join(request.chosen))) if moves is None else moves


def view(
    request: Tap, game: Game, moves: int, heading: Sequence[str], last_row: Row, verb: str, *details: int
) -> Reply:
    """The game after that many moves. `verb` and `details` are of the controls that lead to other moves."""
    viewer, positions, moves = request.preferences, list(game.positions()), min(moves, game.moves)
    board, step = positions[moves], game.steps[moves - 1] if moves else None
    latest = _("This is the start. Tap **Forward**.")
    if step:
        counter = _("Move {number} of {total}", number=moves, total=game.moves)
        latest = f"{counter} · **{words.move_in_brief(positions[moves - 1], step.move, viewer.in_words)}**"
    upload = None
    if request.shows_pictures:
        height = layout.height_for(game.longest_column)
        picture = draw_board(board, pictures.look_of(viewer), step, None, height)
        upload = pictures.of_board("line.png", picture, board, viewer)
    reply = Reply(
        "\n".join([*heading, latest]), [*_controls(moves, game.moves, verb, *details), last_row], upload
    )
    return pictures.or_as_text(reply, board, viewer)


def _controls(moves: int, total: int, verb: str, *details: int) -> Rows:
    # Translators: this and "Forward" step through a game, a move at a time.
    back = button(pgettext("step", "Back"), verb, *details, moves - 1, enabled=moves > 0)
    forward = button(
        _("Forward"), verb, *details, moves + 1, style=ButtonStyle.primary, enabled=moves < total
    )
    stride = max(ceil(total / (MOST_CHOICES - 1)), 5)
    stops = [
        Option(_("Move {number}", number=stop), str(stop)) for stop in (*range(stride, total, stride), total)
    ]
    return [
        [back, forward],
        [menu(_("Jump to a move"), [Option(_("The start"), "0"), *stops], verb, *details)],
    ]
