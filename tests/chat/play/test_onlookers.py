"""Taking up someone else's cards, and the numbers that friends compare."""

import pytest

from bot.store.games import Games
from engine import puzzles
from tests.support.boards import after
from tests.support.chat import DETOUR, enabled, refused
from tests.support.lines import WINS


async def solve(app, player):
    return await player.move(list(map(str, (await Games(app.db).current(player.id)).mode.solution)))


@pytest.mark.parametrize("label", ["3", "Undo", "Hint", "More"])
async def test_any_tap_on_anothers_game_offers_the_same_cards_from_the_start(one, two, label):
    await one.slash("new", deal=1)
    offer = await two.tap(await one.move("3a"), label)
    assert offer.ephemeral and enabled(offer) == ["Try"] and await one.board() == after(1, "3a").board
    assert "Deal 1" in (await two.tap(offer, "Try")).content and await two.board() == after(1).board


async def test_the_offer_outlives_a_game_that_its_player_discards(one, two):
    offer = await two.choose(await one.slash("new", deal=1), "3ax1")
    await one.slash("new", deal=2)
    await two.tap(offer, "Try")
    assert await two.board() == after(1).board


async def test_an_imported_board_can_be_tried(one, two):
    ending = puzzles.puzzle(9, 0).board
    await two.tap(await two.tap(await one.upload(str(ending)), "More"), "Try")
    assert await two.board() == ending


async def test_a_solved_puzzle_can_be_tried_unrated_beside_ones_own(app, one, two):
    await two.slash("puzzle", moves=5)
    own = await Games(app.db).current(two.id)
    await two.move(str(own.mode.solution[0]))
    await one.slash("puzzle", moves=3)
    theirs = await one.board()
    offer = await two.tap(await solve(app, one), "Next")
    assert (await two.tap(offer, "Try")).ephemeral and await two.board() == theirs
    assert "rating" not in (await solve(app, two)).content
    assert "Puzzle rating" not in (await two.slash("stats")).content
    await two.slash("puzzle")
    assert (await Games(app.db).current(two.id)).id == own.id


async def test_no_ranked_or_private_game_is_given_away(one, two, known_daily):
    await one.slash("new", deal=1)
    await one.move("3a")
    await one.slash("daily")
    await one.slash("new", deal=2, private=True)
    board = await two.slash("new")
    for custom_id in ("fc:tryboard:2", "fc:tryboard:3", "fc:more:2:0"):
        rows = [
            {"type": 1, "components": [{"type": 2, "style": 1, "label": "Forged", "custom_id": custom_id}]}
        ]
        answer = await two.tap_as_it_was(board, rows, "Forged")
        assert refused(answer, "someone else's") and not answer.components


async def test_a_deal_from_a_win_has_its_number_to_beat_and_a_record_says_whose_it_took(
    server, one, two, clock
):
    await one.slash("new", deal=617)
    won = await one.move(DETOUR)
    assert "under **42 moves**" in (await two.tap(won, "Play")).content
    await server.restart()
    assert "42 to beat" in (await two.move(WINS[617][:1])).content
    clock.advance(minutes=1)
    better = await two.move(WINS[617][1:])
    assert "You beat 42 by 2" in better.content and "Taken from one, who had 42" in better.content
    await one.tap(await one.tap(better, "Review"), "Try")
    clock.advance(minutes=1)
    level = await one.move(WINS[617])
    assert "matched the 40" in level.content and "Server record: 40, by two" in level.content


async def test_a_number_that_needs_autoplay_is_not_set_to_a_player_without_it(one, two):
    await two.press(await two.slash("settings"), "fc:switch:autoplay:off")
    await one.slash("new", deal=617)
    assert "40" not in (await two.tap(await one.move(WINS[617]), "Play")).content
