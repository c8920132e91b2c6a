"""No game is lost or taken over, and what must be private is so at once."""

import pytest
from sqlalchemy import text

from tests.support.boards import after
from tests.support.chat import controls, enabled, options, refused, win
from tests.support.lines import WINS


async def choose(player, label):
    listed = await player.slash("games")
    return await player.choose(listed, next(one["value"] for one in options(listed) if one["label"] == label))


async def test_a_board_that_is_set_aside_keeps_only_its_way_back(server, one):
    await one.slash("new", deal=1)
    old = await one.move("3a")
    rows = old.components
    await one.slash("new", deal=2)
    assert enabled(old) == ["Back"]
    await one.tap_as_it_was(old, rows, "7")
    assert "Set aside" in old.content and await one.board() == after(2).board
    await one.tap(old, "Back")
    assert await one.board() == after(1, "3a").board
    assert len(server.boards()) == 1


async def test_only_playing_on_a_board_makes_its_game_the_current_one(one, known_daily):
    board = await one.slash("new", deal=1)
    await one.slash("daily")
    await one.tap(await one.tap(board, "More"), "Back")
    assert await one.board() == after(617).board
    await one.tap(board, "3")
    assert await one.board() == after(1, "3a").board


async def test_games_lists_the_unfinished_first_and_no_offer_that_was_left(one):
    assert refused(await one.slash("games"), "no games")
    await one.slash("new", deal=617)
    await one.move("2a")
    await one.upload(f"#1\n{' '.join(WINS[1])}")
    await one.upload("#2\n1a 11")
    assert [(one["label"], one["description"]) for one in options(await one.slash("games"))] == [
        ("Deal 617", "Set aside · 1 move · 0 cards home"),
        ("Imported deal 1", "Won · 42 moves · 52 cards home · current"),
    ]
    assert "Imported deal 1" in (await one.slash("board", game="casual")).content
    assert "Undo" in enabled(await choose(one, "Deal 617"))
    assert await one.board() == after(617, "2a").board


async def test_a_game_beyond_the_first_menu_is_in_reach(one):
    for number in range(1, 27):
        await one.slash("new", deal=number)
        await one.move("1a")
    older = await one.tap(await one.slash("games"), "Older")
    assert [option["label"] for option in options(older)] == ["Deal 1"]


async def test_a_game_without_a_move_counts_for_nothing(one, clock, known_daily):
    await one.slash("new")
    assert "does not count" in (await one.slash("resign")).content
    await one.slash("daily")
    clock.advance(days=2)
    stats = await one.slash("stats")
    assert "No finished games" in stats.content and not stats.attachments
    await one.slash("new")
    await one.move("1a")
    await one.slash("undo")
    await one.slash("resign")
    assert "**1 game**" in (await one.slash("stats")).content


async def test_the_first_tap_after_changing_autoplay_plays_with_the_new_setting(one):
    board = await one.slash("new", deal=2)
    await one.tap(await one.slash("settings"), "Autoplay")
    await one.tap(board, "2")
    shown = await one.board()
    assert shown != after(2).board and shown.cards_home == 0


@pytest.mark.parametrize("label", ["3", "More"])
@pytest.mark.parametrize("by", ["the player", "the server"])
async def test_a_public_board_goes_private_at_the_next_tap(server, one, by, label):
    board = await one.slash("new", deal=1, private=False)
    if by == "the player":
        await one.tap(await one.slash("settings"), "Private")
    else:
        manager = server.manager()
        await manager.press(
            await manager.slash("setup"), "fc:public", server.guild.create_text_channel("games")
        )
    moved = await one.tap(board, label)
    assert moved.ephemeral and moved.attachments and len(controls(moved)) > 5
    assert not server.boards()


async def test_new_game_does_not_copy_a_public_choice_over_the_setting(one):
    await one.tap(await one.slash("settings"), "Private")
    await one.slash("new", private=False)
    assert (await one.tap(await one.slash("resign"), "New")).ephemeral


async def test_a_move_after_looking_at_a_finished_game_offers_the_one_in_progress(one, known_daily):
    await win(one)
    assert refused(await one.move("1a"), "`/new` deals another")
    await one.slash("new", deal=1)
    await one.move("1a")
    await one.slash("daily")
    answer = await one.move("1b")
    assert refused(answer, "(Daily Tue 4 Mar 2031)") and "in progress: **Deal 1**" in answer.content
    assert "/new" not in answer.content
    await one.tap(answer, "Back")
    await one.move("1b")
    assert await one.board() == after(1, "1a 1b").board


async def test_games_does_not_call_a_closed_daily_in_progress(one, clock, known_daily):
    await one.slash("daily")
    for state in ("In progress", "Closed, not finished"):
        (listed,) = options(await one.slash("games"))
        assert listed["description"].startswith(state)
        clock.advance(days=2)


@pytest.mark.logs_a_fault
@pytest.mark.parametrize("damage", ["log = 'nonsense'", "origin = 'x'"])
async def test_a_damaged_game_blocks_only_what_needs_it(db, one, damage):
    await one.slash("new", deal=2)
    await one.slash("resign")
    await one.slash("new", deal=1)
    await db.write(text(f"UPDATE games SET {damage}, version = 1 WHERE id = 2"))
    user = one.member.user
    for said, answer in (
        ("3a", "damaged"),
        ("help", "Ways to play"),
        ("games", "Your games"),
        ("new", "0 moves"),
    ):
        await user.send_dm(said)
        assert answer in user.dm_channel.last_message.content
