"""What help with some cards costs a player's other games."""

import pytest

from bot.model.modes.casual import ImportMode
from bot.model.standings import PUZZLES
from bot.store.games import Games
from bot.store.reports import stats
from engine import puzzles
from engine.board import Board
from engine.deals import Deal
from engine.game import Game
from engine.typed import play_text
from tests.support.lines import WINS


async def play(app, asker, moves):
    saved = await app.playing.in_progress(asker())
    return await app.playing.play(asker(), saved, play_text(saved.game, moves))


async def hint(app, asker):
    await app.coaching.hint(asker(), await app.playing.in_progress(asker()))


@pytest.mark.parametrize("help_with", ["a copy", "a review"])
async def test_help_with_a_game_set_aside_long_ago_breaks_no_streak(app, db, asker, clock, help_with):
    await app.playing.deal(asker(), Deal(9, 4))
    set_aside = await play(app, asker, "1a")
    for number in WINS:
        await app.playing.deal(asker(), Deal(number, 4))
        await play(app, asker, " ".join(WINS[number]))
    if help_with == "a copy":
        await app.playing.deal(asker(), Deal(9, 4))
        await hint(app, asker)
    else:
        await app.coaching.review(asker(), await Games(app.db).by_id(set_aside.id))
    assert (await Games(app.db).by_id(set_aside.id)).help
    assert (await stats.record(db, 1, None, clock())).casual_streak == 2


async def test_a_hint_on_an_ending_costs_the_first_try_only_of_that_very_puzzle(app, db, asker):
    puzzle = (await app.puzzles.win_in(asker(), 6)).saved
    tried = await play(app, asker, str(puzzle.mode.solution[0]))
    for index in range(20):
        await app.playing.start(asker(), ImportMode(None, 4), Game.begin(puzzles.puzzle(9, index).board))
        await hint(app, asker)
    assert await stats.rating(db, 1, PUZZLES) is None
    await app.playing.start(asker(), ImportMode(None, 4), Game.begin(tried.game.board))
    await hint(app, asker)
    assert await stats.rating(db, 1, PUZZLES) < 1000


async def test_a_hint_on_a_short_puzzle_in_disguise_costs_its_first_try(app, db, asker):
    puzzle = (await app.puzzles.win_in(asker(), 3)).saved
    tried = await play(app, asker, str(puzzle.mode.solution[0]))
    disguised = Board.parse(str(tried.game.board).translate(str.maketrans("HD", "DH")))
    await app.playing.start(asker(), ImportMode(None, 4), Game.begin(disguised))
    await hint(app, asker)
    assert await stats.rating(db, 1, PUZZLES) < 1000


async def test_a_puzzle_that_begins_with_help_is_not_rated(app, db, asker, monkeypatch):
    monkeypatch.setattr(puzzles, "count", lambda moves: 1)
    await app.playing.start(asker(), ImportMode(None, 4), Game.begin(puzzles.puzzle(3, 0).board))
    await hint(app, asker)
    puzzle = (await app.puzzles.win_in(asker(), 3)).saved
    assert puzzle.mode.stake(puzzle, asker().now) == "leaves your rating alone"
    assert (await play(app, asker, " ".join(map(str, puzzle.mode.solution)))).is_won
    assert await stats.rating(db, 1, PUZZLES) is None
