import pytest
from sqlalchemy import update

from bot.service.play.dealer import Dealer
from bot.store.db.tables import shared_games
from bot.store.games import Games
from bot.store.players import prefer
from engine.deals import LAST_DEAL, Deal, deal
from engine.solver.answers import Verdict
from engine.solver.ladder import verdict
from tests.support.boards import after
from tests.support.chat import controls, enabled, in_turns, latest, refused, said, started
from tests.support.lines import WIN_OF_3_WITH_TWO_CELLS as WIN
from tests.support.lines import WINS


def labels(message, row):
    return [item["label"] for item in message.components[row]["components"]]


async def win_deal_3(player, cells, detour=""):
    await player.slash("new", deal=3, cells=cells)
    first, rest = WIN.split()[:2], WIN.split()[2:]
    return await player.move([*first, detour, *rest])


@pytest.mark.parametrize("difficulty", [{}, {"difficulty": "hard"}])
@pytest.mark.parametrize("cells", range(4))
async def test_a_random_deal_can_be_won_with_its_cells_and_needs_no_solver(
    server, one, cells, difficulty, monkeypatch
):
    monkeypatch.setattr(server.app.worker, "run", None)
    assert f" · {cells} cell" in (await one.slash("new", cells=cells, **difficulty)).content
    board = await one.board()
    assert board.cell_count == cells and verdict(board) is Verdict.WINNABLE


@pytest.mark.parametrize("one_tap", [True, False])
@pytest.mark.parametrize(("cells", "row"), [(2, ["a", "b"]), (0, ["No cells"])])
async def test_only_the_cells_that_there_are_have_buttons_and_the_rows_keep_their_places(
    db, one, one_tap, cells, row
):
    await prefer(db, one.id, "one_tap", one_tap)
    board = await one.slash("new", deal=164, cells=cells)
    assert labels(board, 0) == row and len(board.components) == 5
    if not one_tap:
        picked = await one.tap(board, enabled(board)[0])
        assert labels(picked, 0) == row


async def test_a_game_keeps_its_cells_through_a_restart_a_list_and_an_export(server, one, two):
    await one.slash("new", deal=3, cells=2)
    await one.move("1a 2b")
    await server.restart()
    assert "Deal 3 · 2 cells" in str((await one.slash("games")).components)
    exported = await (await one.slash("export")).attachments[0].read()
    assert "Imported deal 3 · 2 cells" in (await two.upload(exported.decode())).content
    for player in (one, two):
        assert await player.board() == after(3, "1a 2b", cells=2).board
        assert refused(await player.slash("cell", column=3), "only 2 cells")
        assert refused(await player.slash("home", pile="c"), "only 2 cells")


async def test_hints_win_with_two_cells(one):
    await one.slash("new", deal=3, cells=2)
    board = await one.slash("hint")
    for _ in range(60):
        if "Review" not in enabled(board):
            board = await one.tap(board, "Play")
    assert "Won in" in board.content


async def test_a_game_from_a_review_has_the_same_cells(one):
    await one.slash("new", deal=3, cells=2)
    await one.move("1a 2b")
    review = await one.tap(await one.slash("resign"), "Review")
    assert "from a review · 2 cells" in (await one.tap(await one.tap(review, "Move"), "Play")).content
    assert (await one.board()).cell_count == 2


async def test_an_onlooker_tries_an_imported_board_with_its_cells(one, two):
    board = await one.upload(str(after(3, "1a", cells=2).board))
    assert "Imported board · 2 cells" in (await two.tap(await two.tap(board, "More"), "Try")).content


async def test_a_lost_deal_says_so(one):
    assert "Too few cells to win" in (await one.slash("new", deal=1, cells=2)).content
    assert "Get all cards home" in (await one.slash("new", deal=1, cells=3)).content
    assert "This deal can't be won" in (await one.slash("new", deal=11982, cells=3)).content


async def test_it_says_so_on_every_board_whatever_else_is_to_be_said(one):
    await one.slash("new", deal=617)
    await one.move("2a")
    for board in (
        await one.slash("new", deal=1, cells=2),
        await one.move("1a"),
        await one.upload("#1 with 2 cells"),
    ):
        assert " · **can't be won**" in board.content


async def test_its_player_skips_from_a_lost_deals_start_to_one_that_can_be_won(one, two):
    board = await one.slash("new", deal=1, cells=0)
    assert "**Dead end**, from the very start" in board.content and "Undo" not in board.content
    assert refused(await two.tap(board, "Skip"), "someone else's game")
    assert "Deal 164 · 0 cells" in (await one.tap(board, "Skip")).content
    await one.slash("new", deal=1, cells=2, private=True)
    assert "Skip" not in enabled(await one.move("1a"))
    skipped = await one.tap(await one.slash("undo"), "Skip")
    assert "Deal 2 · 2 cells" in skipped.content and skipped.ephemeral
    await one.choose(await one.slash("games"), "3")
    assert "1 move" in (await one.tap(await one.tap(await one.slash("board"), "More"), "Redo")).content


@pytest.mark.parametrize(("number", "cells"), [(11_982, 4), (146_692, 4), (32_000, 0), (146_692, 1)])
async def test_skip_finds_a_deal_that_can_be_won_also_beyond_the_list(one, number, cells):
    await one.member.slash(one.channel, "new", deal=number, cells=cells)
    skipped = await one.tap(await one.slash("board"), "Skip")
    assert (board := await one.board()).cell_count == cells and verdict(board) is Verdict.WINNABLE
    assert cells < 4 or f"Deal {number + 1}" in skipped.content


async def test_beyond_the_list_the_solver_says_so_once_the_board_is_shown(one):
    assert verdict(deal(50_000, 0)) is Verdict.LOST
    result = await one.member.slash(one.channel, "new", deal=50_000, cells=0)
    assert result.response.attachments and refused(latest(result), "**Deal 50000 · 0 cells** can't be won")
    assert not (await one.member.slash(one.channel, "new", deal=50_000, cells=3)).followups


@pytest.mark.parametrize("private", [False, True])
async def test_the_ways_on_from_the_private_warning_keep_the_games_own_privacy(one, private):
    warning = await one.slash("new", deal=50_000, cells=0, private=private)
    result = await one.member.click(warning, label="Next deal")
    assert "Deal 50001" in result.response.content and result.response.ephemeral == private
    winnable = await one.tap(latest(result), "New")
    assert " · 0 cells" in winnable.content and winnable.ephemeral == private


async def test_a_setting_that_is_taken_back_leaves_no_next_deal_private(db, one):
    await prefer(db, one.id, "private_boards", True)
    await one.slash("new", deal=1)
    assert (await one.tap(await one.slash("resign"), "Next")).ephemeral
    await prefer(db, one.id, "private_boards", False)
    assert not (await one.slash("board")).ephemeral


async def test_records_and_par_are_kept_for_each_number_of_cells(server, one, two):
    await win_deal_3(one, cells=4)
    won = await win_deal_3(two, cells=2, detour="ab ba")
    assert "Server record: 41, by two" in won.content
    pars = [
        await server.app.pars.of(await Games(server.app.db).current(player.id), 60) for player in (one, two)
    ]
    assert pars[0] < pars[1]
    assert "Your best on this deal: 42" not in (won := await win_deal_3(two, cells=4, detour="ab ba")).content
    assert "Server record: 39, by one" in won.content


async def test_every_way_onward_keeps_the_cells_except_a_strangers_new_game(one, two):
    won = await win_deal_3(one, cells=2)
    assert "Deal 4 · 2 cells" in (await one.tap(won, "Next")).content
    assert " · 2 cells" in (await one.tap(won, "New")).content
    taken_up = await two.tap(won, "Play")
    assert "Deal 3 · 2 cells" in taken_up.content and "39 to beat" in taken_up.content
    assert "cells" not in (await two.tap(won, "New")).content.splitlines()[0]


async def test_the_next_deal_follows_any_number_but_the_last(one):
    await one.slash("new", deal=1, private=True)
    following = await one.tap(await one.slash("resign"), "Next")
    assert "**Deal 2**" in following.content and following.ephemeral
    await one.slash("new", deal=LAST_DEAL)
    assert "Next" not in enabled(await one.slash("resign"))


async def test_stats_count_wins_by_cells_different_deals_and_the_longest_streak(one, clock):
    await one.slash("new", deal=617)
    await one.move(WINS[617])
    assert "cells" not in (await one.slash("stats")).content
    for cells in (2, 2, None, 4):
        clock.advance(minutes=1)
        if cells:
            await win_deal_3(one, cells)
        else:
            await one.slash("new", deal=1)
            await one.move("1a")
            await one.slash("resign")
    assert said(await one.slash("stats")).splitlines()[2:8] == [
        "Wins with 4 cells: **2**",
        "-# Fewest moves: **39** · fastest win: **0:00**",
        "Wins with 2 cells: **2**",
        "-# Fewest moves: **39** · fastest win: **0:00**",
        "Different deals won: **2**",
        "Wins in a row with `/new`: **1** · longest 3",
    ]


async def test_a_race_has_its_cells_also_after_a_restart_and_in_the_rematch(
    server, one, two, clock, monkeypatch
):
    async def deal_3(_dealer, _host_id, cells):
        return {2: (3, 39)}[cells]

    monkeypatch.setattr(Dealer, "race", deal_3)
    lobby = await started(one, two, cells=2)
    await server.restart()
    assert "With **2 cells**" in lobby.content and "Race · 2 cells" in (await one.tap(lobby, "Play")).content
    assert refused(await one.move("1c"), "only 2 cells")
    await two.slash("new", deal=3)
    assert refused(await two.slash("hint"), "still open")
    for racer in (one, two):
        await racer.tap(lobby, "Play")
        clock.advance(minutes=1)
        assert "level with par" in (await racer.move(WIN)).content
    await server.tick()
    assert "With **2 cells**" in (await one.tap(lobby, "Rematch")).content


@pytest.mark.full
async def test_a_high_level_is_played_with_fewer_cells(server, db, one, two, shared_617, monkeypatch):
    await one.slash("together")
    await db.write(update(shared_games).values(level=2, channel_level=2))
    assert "**level 4**: 3 cells" in (await in_turns([one, two], WINS[617])).content
    monkeypatch.setattr(Dealer, "shared", lambda _, rung: {3: Deal(3, 3)}[rung.cells])
    board = await one.slash("together")
    await server.restart()
    assert labels(board, 0) == ["a", "b", "c"] and refused(await one.move("1d"), "only 3 cells")
    won = await in_turns([one, two], WIN.split())
    assert "Deal 3 · 3 cells" in won.content and "**level 6**: 1 cell" in won.content
    assert {"fc:dealline:3:3"} < {item["custom_id"] for item in controls(won)}
    assert "Deal 3 · 3 cells" in (await two.tap(won, "Play")).content
