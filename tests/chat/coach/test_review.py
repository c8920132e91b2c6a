import re

import pytest

from bot.chat.coach import review as review_handlers
from bot.store import dailies
from bot.store.games import Games
from bot.store.players import prefer
from tests.support.boards import after
from tests.support.chat import controls, refused
from tests.support.lines import WINS


async def lost(player):
    await player.slash("new", deal=9)
    await player.move("1a 4b 4c 6d")
    return await player.tap(await player.slash("resign"), "Review")


async def look_at(player, review, number):
    (chosen,) = (item for item in controls(review) if item["label"] == f"Move {number}")
    return await player.press(review, chosen["custom_id"])


@pytest.mark.full
async def test_text_and_chart_name_the_same_losing_move(one, monkeypatch):
    draw, drawn = review_handlers.review_chart, []
    monkeypatch.setattr(review_handlers, "review_chart", lambda *given: drawn.append(given) or draw(*given))
    review = await lost(one)
    ((_, to_win, flags),) = drawn
    assert "Move 3 lost the game" in review.content and flags[3] == "3: lost"
    assert re.search(rf"win takes (about )?{to_win[0]} moves", review.content)


async def test_a_named_move_is_shown_and_played_on_from_after_a_restart(server, one, two):
    review = await lost(one)
    await server.restart()
    assert refused(await look_at(two, review, 3), "someone else's game")
    closer = await look_at(one, review, 3)
    assert closer.ephemeral and closer.attachments[0].filename == "move.png"
    assert "Deal 9, from a review" in (await one.tap(closer, "Play")).content
    saved = await Games(server.app.db).current(one.id)
    assert (saved.game.moves, saved.game.board) == (2, after(9, "1a 4b").board)


@pytest.mark.parametrize("better", ["2c", "8c"])
async def test_a_hint_gives_the_move_that_play_on_advised(server, one, better):
    closer = await look_at(one, await lost(one), 3)
    rows = [{"type": 1, "components": [controls(closer)[0] | {"custom_id": f"fc:playon:1:2:1:{better}"}]}]
    await one.tap_as_it_was(closer, rows, "Play")
    await server.restart()
    assert f"fc:follow:2:1:{better}x1" in str((await one.slash("hint")).components)


@pytest.fixture
def cut_short(server, monkeypatch):
    async def at_once(_urgency, _player_id, job, *arguments):
        return job(*arguments[:2], False)

    async def review(player):
        monkeypatch.setattr("engine.solver.review.SECONDS", 0)
        monkeypatch.setattr(server.app.worker, "run", at_once)
        return await player.slash("review")

    return review


@pytest.mark.full
async def test_a_review_that_ran_out_of_time_says_so(one, cut_short):
    await one.slash("new", deal=1)
    await one.move(WINS[1])
    review = await cut_short(one)
    assert "ran out of time" in review.content
    assert "stands out" not in review.content and "cost" not in review.content and review.attachments


async def test_a_review_that_ran_out_of_time_names_what_takes_no_search(one, cut_short):
    await one.slash("new", deal=9)
    await one.move("1a ab ba 4b 4c 6d")
    await one.slash("resign")
    review = await cut_short(one)
    named = re.findall(r"Move \d [^.]+", review.content.replace("*", ""))
    assert named == ["Move 2 cost 1 move", "Move 3 cost 1 move", "Move 5 lost the game"]
    assert "ran out of time" in review.content and "judged" not in review.content
    assert "Better was" in (await look_at(one, review, 2)).content


async def test_a_review_that_ran_out_of_time_names_a_move_back_without_charging_it(one, cut_short):
    await one.slash("new", deal=617)
    await one.move([*WINS[617][:3], "2b", "b2", *WINS[617][3:6]])
    await one.slash("resign")
    review = await cut_short(one)
    assert "**Move 5** only went back" in review.content and "cost" not in review.content


@pytest.mark.parametrize(("style", "shown"), [("grid", "```"), ("words", "Cell c: empty.")])
async def test_a_player_without_pictures_gets_the_position_as_text(db, one, style, shown):
    await prefer(db, one.id, "board_style", style)
    closer = await look_at(one, await lost(one), 3)
    assert shown in closer.content and not closer.attachments


async def test_the_review_of_a_game_set_aside_holds_until_that_goes_on(one):
    await one.slash("new", deal=9)
    board = await one.move("1a 4b 4c 6d")
    await one.slash("new", deal=1)
    rows = [{"type": 1, "components": [controls(board)[0] | {"label": "Review", "custom_id": "fc:review:1"}]}]
    review = await one.tap_as_it_was(board, rows, "Review")
    assert (await look_at(one, review, 3)).attachments
    await one.choose(await one.slash("games"), "1")
    await one.slash("undo", steps=4)
    assert refused(await look_at(one, review, 3), "has gone on")


@pytest.mark.full
async def test_an_open_daily_is_reviewed_against_its_par_and_stays_secret(db, clock, one):
    await dailies.add(db, clock().date(), 617, 37)
    await one.slash("daily")
    clock.advance(minutes=5)
    await one.move([WINS[617][0], "ab", "ba", *WINS[617][1:]])
    review = await one.slash("review")
    assert review.ephemeral and "Par is 37" in review.content and "can be beaten" not in review.content
    copy = await one.tap(await look_at(one, review, 2), "Play")
    assert copy.ephemeral and "Game from a review" in copy.content and "617" not in copy.content
    assert refused(await one.slash("hint"), "still open")
