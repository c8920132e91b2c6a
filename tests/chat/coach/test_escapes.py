import re

import pytest

from bot.chat.play import failed_try
from bot.model.puzzles import Escape
from bot.service.capacity.worker import WorkerDown
from bot.store.players import prefer
from engine import escapes, survival
from engine.cards import DECK
from engine.dead_end import movable, trap
from engine.game import Game
from engine.plan import shape
from engine.rules import next_for_home
from tests.support.chat import enabled, refused
from tests.support.puzzles import current, fail, losing_move, solve

pytestmark = pytest.mark.usefixtures("dead_worker")


@pytest.fixture
def dead_worker(app, monkeypatch):
    async def down(*_):
        raise WorkerDown

    monkeypatch.setattr(app.worker, "run", down)


def only(monkeypatch, fitting):
    """From now on every escape is the first of which `fitting(game)` says something. Returns that."""
    games = (Game.begin(escapes.escape(index).board) for index in range(escapes.count()))
    index, found = next((index, found) for index, game in enumerate(games) if (found := fitting(game)))
    monkeypatch.setattr(Escape, "shelf", lambda _grade: [Escape(index)])
    return found


def way_into_a_corner(game):
    """A safe move, and the one that leads back."""
    for move in survival.choices(game.board):
        if survival.is_cornered(then := game.play(move)):
            backs = (
                one
                for one, board in survival.choices(then.board).items()
                if shape(board) == shape(game.board)
            )
            if back := next(backs, None):
                return str(move), str(back)
    return None


async def test_five_safe_moves_solve_it_and_further_ones_are_ignored(app, one):
    assert "**Survive 5**" in (await one.slash("puzzle", kind="escape")).content
    saved = await current(app, one)
    game = saved.game
    for move in saved.mode.solution:
        game = game.play(move)
    solved = await one.move(map(str, [*saved.mode.solution, next(iter(survival.choices(game.board)))]))
    assert "Solved" in solved.content and re.search(r"rating \+\d+, now 10\d\d", solved.content)
    assert await one.board() == game.board


async def test_a_losing_move_ends_the_try_and_is_explained_in_cards(server, one, monkeypatch):
    def one_card_is_left(game):
        left = ((move, movable(trap(board))) for move, board in survival.choices(game.board).items())
        return next(((move, cards[0], game.play(move)) for move, cards in left if len(cards) == 1), None)

    move, card, lost = only(monkeypatch, one_card_is_left)
    await one.slash("puzzle", kind="escape")
    start, further = await one.board(), str(next(iter(survival.choices(lost.board))))
    await one.move([str(move), further])
    await server.restart()
    over = await one.slash("board")
    assert f"After that, only {card} can move." in over.content and over.content.count("rating") == 1
    assert enabled(over) == ["Retry", "Solution", "Rules", "Next", "Win", "Climb"]
    assert refused(await one.move(further), "try is over") and await one.board() == lost.board
    await one.tap(await one.slash("board"), "Retry")
    assert await one.board() == start
    assert "Retry" in enabled(await one.slash("redo"))
    await one.slash("restart")
    assert re.search(r"Solved.*rating -\d+", (await solve(server.app, one)).content, re.DOTALL)


def test_where_many_cards_can_move_the_explanation_names_those_that_stay_buried():
    starts = (Game.begin(escapes.escape(index).board) for index in range(escapes.count()))
    seconds = (game.play(move) for game in starts for move in survival.choices(game.board))
    lost = next(
        game
        for first in seconds
        for game in map(first.play, survival.choices(first.board))
        if len(movable(trap(game.board))) > 4
    )
    named = re.fullmatch("After that, (.+) can never get home.", failed_try.lines(Escape(0), lost, False)[1])[
        1
    ]
    reaching_home = {str(card) for board in trap(lost.board) for card in DECK if board.find(card) == "h"}
    assert all((str(card) in named) != (str(card) in reaching_home) for card in next_for_home(lost.board))


async def test_in_words_the_cards_that_can_move_are_named_in_full(db, app, one, monkeypatch):
    only(monkeypatch, lambda game: movable([game.play(losing_move(game)).board]))
    await prefer(db, one.id, "board_style", "words")
    await one.slash("puzzle", kind="escape")
    assert re.search(r"After that, only \w+ of \w+", (await fail(app, one)).content)


async def test_going_back_is_refused_and_the_way_out_of_a_corner_is_free(app, one, monkeypatch):
    there, back = only(monkeypatch, way_into_a_corner)
    await one.slash("puzzle", kind="escape")
    cornered = await one.move(there)
    assert "**Undo** is free here" in cornered.content and "costs rating" not in cornered.content
    assert refused(await one.move(back), "cost nothing")
    assert "Undo or Hint costs rating" in (await one.tap(cornered, "Undo")).content
    assert "rating +" in (await solve(app, one)).content


async def test_any_other_undo_ends_the_first_try(app, one):
    await one.slash("puzzle", kind="escape")
    await one.move(str((await current(app, one)).mode.solution[0]))
    assert "rating -" in (await one.slash("undo")).content


async def test_a_climb_lets_a_cornered_player_out_and_no_other(app, one, monkeypatch):
    there, _ = only(monkeypatch, way_into_a_corner)
    await one.slash("puzzle", kind="climb")
    await one.tap(await solve(app, one), "Next")
    board = await one.tap(await one.move(there), "Undo")
    assert "1 solved" in board.content
    assert "Undo" not in enabled(await one.move(str((await current(app, one)).mode.solution[0])))
    assert refused(await one.slash("undo"), "no undo")


async def test_the_solution_leads_from_the_start_and_is_not_called_solving(app, one):
    await one.slash("puzzle", kind="escape")
    board = await one.tap(await fail(app, one), "Solution")
    for _ in range(5):
        await one.tap(board, "Play")
    assert "That is the solution" in board.content and "Solved" not in board.content


async def test_it_is_played_on_once_as_a_casual_game(app, one):
    await one.slash("puzzle", kind="escape")
    solved = await solve(app, one)
    reached = (await current(app, one)).game.board
    assert "Game from an escape" in (await one.tap(solved, "Play")).content
    first = await current(app, one)
    await one.tap(solved, "Play")
    assert first.game.board == reached and first.is_open and (await current(app, one)).id == first.id


async def test_each_kind_keeps_its_open_puzzle_and_the_last_kind_is_the_default(app, server, one):
    await one.slash("puzzle")
    win = await one.board()
    await one.slash("puzzle", kind="escape")
    escape = await one.board()
    await one.slash("puzzle", kind="climb")
    await server.restart()
    for options, board in (({}, escape), ({"kind": "win"}, win), ({}, win), ({"kind": "escape"}, escape)):
        assert "costs rating" in (await one.slash("puzzle", **options)).content and await one.board() == board
    assert "Survive 5" in (await one.tap(await solve(app, one), "Next")).content


@pytest.mark.parametrize("options", [{"moves": 5, "kind": "escape"}, {"daily": True, "kind": "climb"}])
async def test_a_length_or_the_daily_goes_with_no_other_kind(app, one, options):
    assert refused(await one.slash("puzzle", **options), "only go with") and not await current(app, one)


async def test_an_onlooker_tries_the_same_escape_unrated(app, one, two):
    await two.tap(await two.tap(await one.slash("puzzle", kind="escape"), "More"), "Try")
    assert await two.board() == await one.board()
    assert "rating" not in (await solve(app, two)).content
