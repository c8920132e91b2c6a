"""What a board tells without a search: its moves, its limits, and a lesson's next step."""

import re
from datetime import UTC, datetime

import pytest
from hypothesis import given

from bot.chat import words
from bot.chat.dispatch.reply import MOST_CHOICES
from bot.chat.play.controls import Controls
from bot.model.game import SavedGame
from bot.model.lessons import LESSONS
from bot.model.modes.casual import ImportMode
from bot.model.player import Preferences
from bot.model.state import Status
from bot.store.players import prefer
from engine import puzzles, suggestions
from engine.game import Game
from engine.typed import play_text
from tests.support.boards import drawn, games, legal_moves
from tests.support.chat import enabled, options
from tests.support.samples import first_then_full, sample_size

NOW = datetime(2031, 3, 4, tzinfo=UTC)


def controls_for(game):
    saved = SavedGame(
        game=game,
        status=Status.OPEN,
        started_at=NOW,
        finished_at=None,
        unranked=False,
        help=None,
        is_first_try=True,
        rating_change=None,
        id=1,
        version=0,
        player_id=1,
        mode=ImportMode(None, 4),
        private=None,
        is_current=True,
    )
    return Controls(saved, Preferences(), NOW)


def reached(game, rows):
    """The positions that one use of these controls leads to."""
    items = [item for row in rows for item in row]
    moves = [item.custom_id.split(":")[-1] for item in items if item.custom_id.startswith("fc:go:")]
    moves += [one.value for item in items if not item.disabled for one in getattr(item, "options", ())]
    return (shape(play_text(game, move).board) for move in moves)


def shape(board):
    return board.home, sorted(board.columns), sorted(board.cells)


async def test_the_menu_leads_with_cards_and_its_values_are_moves(one):
    await one.slash("new", deal=1)
    listed = options(await one.move("3a"))
    assert (listed[0]["label"], listed[0]["value"]) == ("8♦ to cell b", "3bx1")
    assert all(re.match(r"(10|[2-9AJQK])[♣♦♥♠]", option["label"]) for option in listed)


@given(games())
def test_every_move_is_on_a_button_or_in_one_of_the_two_menus(game):
    controls = controls_for(game)
    offered = [*reached(game, controls.at_rest()), *reached(game, controls.more())]
    for move in legal_moves(game.board):
        assert suggestions.is_pointless(game.board, move) or shape(game.play(move).board) in offered


def test_a_menu_that_is_too_short_says_where_the_rest_is():
    puzzle = puzzles.puzzle(5, 42)
    game = Game.begin(puzzle.board).play(puzzle.line[0])
    controls = controls_for(game)
    (first,), (rest,) = controls.at_rest()[4], controls.more()[2]
    assert "67x5" in [option.value for option in first.options] and "More" in first.placeholder
    assert {str(move) for move in suggestions.shorter_runs(game.board, controls.moves)} <= {
        option.value for option in (*first.options, *rest.options)
    }


@pytest.mark.parametrize("length", first_then_full(*puzzles.LENGTHS))
def test_every_move_of_a_puzzles_solution_takes_one_interaction(length):
    """Only a menu that is too short for all moves can have dropped one."""
    for index in range(sample_size(puzzles.count(length))):
        puzzle = puzzles.puzzle(length, index)
        game = Game.begin(puzzle.board)
        for move in puzzle.line:
            controls = controls_for(game)
            if len(controls.moves) + len(suggestions.shorter_runs(game.board, controls.moves)) > MOST_CHOICES:
                assert shape(game.play(move).board) in reached(game, controls.at_rest()), (index, move)
            game = game.play(move)


@pytest.mark.parametrize(
    ("columns", "cells", "home", "limit"),
    [
        ("KS KH KD KC QS QH QD QC", "JS JH JD JC", "", "Move only 1 card at a time."),
        ("KS KH KD KC QS QH QD QC", "", "", "Move up to 5 cards at a time."),
        ("KS KH KD KC QS QH QD", "JS", "", "Move up to 8 cards, or 4 to an empty column."),
        ("KS KH KD KC QS QH", "", "", "Move up to 10 cards to an empty column."),
        ("KS KH KD KC", "", "QS QH QD QC", "There is room to move any run of cards."),
    ],
)
def test_the_run_limit_gives_only_numbers_that_matter(columns, cells, home, limit):
    assert words.run_limit(drawn(columns, cells, home)) == limit


async def test_a_puzzle_shows_its_limits_from_the_start_and_its_rules_within_a_tap(one):
    board = await one.slash("puzzle", moves=3)
    assert "**3 moves left**" in board.content and words.run_limit(await one.board()) in board.content
    board = await one.slash("board")
    assert "An ace or a two" in (await one.tap(board, "Rules")).content
    await one.choose(board, options(board)[0]["value"])
    assert "**2 moves left**" in board.content and enabled(board)[-4:] == ["Undo", "Rules", "Hint", "More"]
    await one.tap(board, "Undo")
    assert enabled(board)[-3:] == ["Rules", "Hint", "More"]
    await one.tap(board, "More")
    assert "**2 moves left**" in (await one.tap(board, "Redo")).content


@pytest.mark.parametrize("style", ["picture", "words"])
@pytest.mark.parametrize("one_tap", [True, False])
async def test_each_lesson_is_won_by_the_taps_that_it_names(db, one, one_tap, style):
    await prefer(db, one.id, "one_tap", one_tap)
    await prefer(db, one.id, "board_style", style)
    board = await one.slash("learn")
    for _lesson in LESSONS[:-1]:
        (instruction,) = [line for line in board.content.splitlines() if line.startswith("Tap ")]
        for label in re.findall(r"\*\*(.+?)\*\*", instruction):
            (named,) = [
                item
                for row in board.components
                for item in row["components"]
                if re.match(rf"{re.escape(label)}($| ·)", item.get("label", ""))
            ]
            await one.press(board, named["custom_id"])
        assert "Solved" in board.content
        await one.tap(board, "Next")
    assert "Wrong move? Tap Undo." in (await one.move("1c")).content


async def test_a_lesson_says_what_to_do_after_a_wrong_move(one):
    board = await one.tap(await one.tap(await one.slash("learn"), "1"), "Next")
    await one.tap(board, "4")
    assert "Not that move. Tap **Undo**" in board.content
    assert "Tap **K♥→a**" in (await one.tap(board, "Undo")).content
