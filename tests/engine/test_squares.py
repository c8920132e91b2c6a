import pytest
from hypothesis import given

from engine import log
from engine.squares import CLEAN, furthest, squares
from engine.typed import play_text
from tests.support.boards import after, games
from tests.support.lines import WINS

LINE = WINS[617]  # 27% of the way after 10 moves, 44% after 18, 48% after 20, and 68% after 30


def played(*parts):
    """A number plays the winning line up to there, or takes that many moves back if it is negative."""
    game = after(617)
    for part in parts:
        if part == "hint":
            game = game.with_hint(None)
        else:
            game = game.undo(-part) if part < 0 else play_text(game, " ".join(LINE[game.moves : part]))
    return game


@pytest.mark.parametrize(
    ("parts", "story"),
    [
        ([40], CLEAN),
        ([20, -2, 40], "🟩🟩🟩🟩🟨🟩🟩🟩🟩🟩"),
        ([20, -20, 40], "🟨🟨🟨🟨🟨🟩🟩🟩🟩🟩"),
        ([20, "hint", 40], "🟩🟩🟩🟩🟦🟦🟦🟦🟦🟦"),
        ([20, "hint", -10, 40], "🟩🟩🟦🟦🟦🟦🟦🟦🟦🟦"),
        ([30, -30, "hint", 10], "🟦🟦🟦🟨🟨🟨🟨⬛⬛⬛"),
        (["hint", 40], "🟦" * 10),
        ([20], "🟩🟩🟩🟩🟩⬛⬛⬛⬛⬛"),
        ([39], "🟩" * 9 + "⬛"),
        ([1, -1], "🟨" + "⬛" * 9),
        ([], "⬛" * 10),
    ],
)
def test_the_squares_tell_how_a_game_went(parts, story):
    game = played(*parts)
    assert squares(game) == story
    assert squares(log.read(game.start, True, log.write(game.unsaved, 0))) == story


def test_what_was_reached_after_a_hint_is_blue_even_if_progress_then_falls():
    assert squares(play_text(played(20, "hint"), "57 62")) == "🟩🟩🟩🟩🟦🟦⬛⬛⬛⬛"


def test_a_line_that_was_taken_back_counts_as_reached():
    assert furthest(played(20, -20, 1)) == furthest(played(20)) == 48


@given(games())
def test_there_are_ten_and_only_a_win_reaches_the_last(game):
    assert len(squares(game)) == 10 and squares(game).endswith("⬛") != game.board.won
