"""The two rows under a puzzle whose try is over. They lie where the next board has its tools and its menu."""

from discord import ButtonStyle

from bot.chat.dispatch.reply import Button, Row, Rows, button
from bot.language import _, pgettext
from bot.model.game import SavedGame
from bot.model.modes.onward import NextPuzzle
from bot.model.puzzles import Puzzle, PuzzleKind


def after_a_try(saved: SavedGame, puzzle: Puzzle, onward: NextPuzzle) -> Rows:
    """Three of these buttons fit a phone."""
    others = kinds(onward.kind or puzzle.kind)
    if not saved.is_open:
        return [_onward(saved, onward), others]
    retry = button(_("Retry"), "restart", saved.id, saved.version, style=ButtonStyle.primary)
    solution = button(_("Solution"), "solution", saved.id, saved.version)
    return [[retry, solution, rules_button(puzzle)], [button(_("Next"), "next", saved.id), *others[:2]]]


def _onward(saved: SavedGame, onward: NextPuzzle) -> Row:
    has_ended_a_climb = onward.kind is PuzzleKind.CLIMB and not saved.is_won
    row = [button(_("Next"), "next", saved.id, style=ButtonStyle.primary)]
    if has_ended_a_climb:  # in a new message, so that this one can still be shared
        row = [button(_("New climb"), "puzzle", PuzzleKind.CLIMB, style=ButtonStyle.primary)]
    if onward.to_share:
        row.append(button(_("Share"), "sharepuzzle", saved.id, style=ButtonStyle.success))
    if can_be_played_on(saved):
        row.append(button(_("Play on"), "escaped", saved.id))
    return row


def can_be_played_on(saved: SavedGame) -> bool:
    is_an_escape = saved.mode.puzzle is not None and saved.mode.puzzle.kind is PuzzleKind.ESCAPE
    return is_an_escape and not (saved.is_open or saved.game.board.won)


def kinds(besides: PuzzleKind) -> Row:
    return [kind_button(kind) for kind in PuzzleKind if kind is not besides]


def kind_button(kind: PuzzleKind) -> Button:
    labels = {
        # Translators: three kinds of puzzle share one row of a phone, so keep each short.
        PuzzleKind.WIN: pgettext("puzzle", "Win in N"),
        PuzzleKind.ESCAPE: pgettext("puzzle", "Escape"),
        PuzzleKind.CLIMB: pgettext("puzzle", "Climb"),
        PuzzleKind.MISSED: pgettext("puzzle", "Misses"),
    }
    return button(labels[kind], "puzzle", kind)


def rules_button(puzzle: Puzzle) -> Button:
    return button(_("Rules"), "puzzlerules", *[puzzle.kind] * (puzzle.kind is PuzzleKind.ESCAPE))
