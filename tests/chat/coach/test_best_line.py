import re

import pytest

from bot.model.best_line import BestLine
from bot.service.capacity import jobs
from bot.service.play.dealer import Dealer
from bot.store import best_lines, dailies
from bot.store.games import Games
from bot.store.players import prefer
from engine.deals import Deal, deal
from engine.plan import settled
from engine.solver.answers import Effort, Solution, Verdict
from engine.solver.solve import solve
from tests.support.boards import after
from tests.support.chat import enabled, in_turns, menu, refused, win
from tests.support.lines import WINS

DETOUR = [WINS[617][0], "ab", "ba", *WINS[617][1:]]


def moves_in(message):
    return message.content.split("```")[1].split()


def pasted(message):
    """A command's option drops line breaks."""
    return message.content.split("```")[1].replace("\n", "")


def line_of(number, moves, proved=False):
    return BestLine(tuple(step.move for step in after(number, " ".join(moves)).line), proved)


async def best_line(player, **options):
    await player.slash("new", **options)
    return await player.tap(await player.slash("resign"), "Best")


@pytest.fixture
async def known_line(db):
    """So that no search is needed."""
    await best_lines.offer(db, deal(617), line_of(617, WINS[617]))


@pytest.fixture
def time_for_a_proof(server, monkeypatch):
    monkeypatch.setattr("bot.service.coach.best_lines.PROOF_SECONDS", 30)


@pytest.mark.full
async def test_a_line_is_searched_once_and_says_that_it_is_proved(
    time_for_a_proof, server, one, two, monkeypatch
):
    line = await best_line(one, deal=3, cells=2)
    assert line.ephemeral and line.attachments and "Deal 3 · 2 cells" in line.content
    assert f"**{len(moves_in(line))} moves**, proved shortest" in line.content
    monkeypatch.setattr(server.app.worker, "run", None)
    await server.restart()
    assert (await best_line(two, deal=3, cells=2)).content == line.content


@pytest.mark.parametrize("autoplay", [True, False])
async def test_its_text_can_be_pasted_as_moves_and_the_whole_message_imported(
    time_for_a_proof, db, one, two, autoplay
):
    await prefer(db, one.id, "autoplay", autoplay)
    line = await best_line(one, deal=3, cells=2)
    assert ("not proved" in line.content, "autoplay on" in line.content) == (not autoplay, autoplay)
    await one.tap(line, "Play")
    assert "Won in" in (await one.move(pasted(line))).content
    imported = await two.upload(line.content)
    assert "deal 3 · 2 cells" in imported.content and "All 52 cards are home" in imported.content


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("private", [True, False])
async def test_its_own_button_deals_a_game_that_takes_its_text(
    server, db, one, known_line, autoplay, private
):
    await prefer(db, one.id, "autoplay", autoplay)
    line = await best_line(one, deal=617, private=private)
    await prefer(db, one.id, "autoplay", not autoplay)
    await server.restart()
    board = await one.tap(line, "Play")
    assert "**Deal 617**" in board.content and board.ephemeral == private
    assert "Won in" in (await one.move(pasted(line))).content
    await one.slash("new", deal=617)
    assert (await Games(db).current(one.id)).game.autoplay != autoplay


async def test_a_shared_games_line_plays_for_one_without_autoplay(db, one, shared_617, known_line):
    await prefer(db, one.id, "autoplay", False)
    line = await one.tap(await in_turns([one], WINS[617]), "Best")
    assert not (await one.tap(line, "Play")).ephemeral
    assert "Won in" in (await one.move(pasted(line))).content


async def test_an_imported_boards_line_can_be_played_from_its_start(one):
    await one.upload(str(after(617, " ".join(WINS[617][:30])).board))
    await one.move(WINS[617][30])
    line = await one.tap(await one.slash("resign"), "Best")
    assert "Imported board" in (await one.tap(line, "Play")).content
    assert "All 52 cards are home" in (await one.move(pasted(line))).content


async def test_an_open_dailys_line_is_played_in_private_and_without_its_number(
    db, one, known_daily, known_line
):
    await prefer(db, one.id, "autoplay", False)
    line = await one.tap(await win(one), "Best")
    for board in (await one.tap(line, "Play"), await one.move(pasted(line))):
        assert board.ephemeral and "617" not in board.content + str(board.components)
    assert "All 52 cards are home" in board.content


async def test_it_steps_both_ways_and_jumps_also_after_a_restart(server, db, one, known_line):
    await prefer(db, one.id, "board_style", "grid")
    line = await best_line(one, deal=617)
    assert "not proved" in line.content and enabled(line) == ["Forward", "Play"]
    start = line.content
    assert "Move 1 of 40 · **K♠\ufe0e to cell a**" in (await one.tap(line, "Forward")).content
    assert "KS  --  --  --" in line.content
    await server.restart()
    assert (await one.tap(line, "Back")).content == start
    assert menu(line) == list(map(str, range(0, 41, 5)))
    assert "Move 40 of 40" in (await one.choose(line, "40")).content and enabled(line) == ["Back", "Play"]


async def test_the_players_own_win_is_shown_if_the_solver_has_none_as_short(db, one):
    await best_lines.offer(db, deal(617), line_of(617, DETOUR))
    await one.slash("new", deal=617)
    line = await one.tap(await one.move(WINS[617]), "Best")
    assert "Your own win in **40 moves**" in line.content
    assert len((await best_lines.known(db, deal(617))).moves) == 42, "a player's moves are not for others"
    assert "record" not in line.content + (await one.slash("new", deal=617)).content


async def test_a_win_that_switched_autoplay_is_not_offered_as_the_line(one, known_line):
    await one.slash("new", deal=617)
    await one.move(WINS[617][:-1])
    await one.tap(await one.slash("settings"), "Autoplay")
    await one.move(WINS[617][-1])
    going_home, _ = settled(await one.board())
    line = await one.tap(await one.move(list(map(str, going_home))), "Best")
    await one.tap(line, "Play")
    assert "Won in" in (await one.move(moves_in(line))).content


async def test_a_board_that_was_imported_already_won_has_no_line(one):
    assert "Best" not in enabled(await one.upload(str(after(617, " ".join(WINS[617])).board)))


async def test_a_stored_line_gives_way_only_to_a_better_one(db):
    long, short, proved = line_of(617, DETOUR), line_of(617, WINS[617]), line_of(617, WINS[617], True)
    for offered, kept in ((long, long), (short, short), (long, short), (proved, proved), (short, proved)):
        await best_lines.offer(db, deal(617), offered)
        assert await best_lines.known(db, deal(617)) == kept
    assert await best_lines.known(db, deal(617, 3)) is None


async def test_a_line_found_before_the_exact_search_was_ready_is_searched_again(
    time_for_a_proof, server, one, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(server.app.worker, "has_exact_search", False)
        assert "not proved" in (await best_line(one, deal=3, cells=2)).content
    assert ", proved shortest" in (await best_line(one, deal=3, cells=2)).content


async def test_a_deal_without_a_win_has_no_line(server, one, monkeypatch):
    assert refused(await best_line(one, deal=1, cells=0), "could not be won")

    async def unknown(_urgency, _player_id, job, *_):
        assert job is jobs.best_line
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr(server.app.worker, "run", unknown)
    assert refused(await best_line(one, deal=2), "I found no way to win")


async def test_a_ranked_deals_line_waits_for_the_close_or_the_end_of_ones_try(
    one, two, clock, known_daily, known_line
):
    won = await one.tap(await win(one), "Best")
    assert won.ephemeral and moves_in(won) and "617" not in won.content + str(won.components)
    await two.slash("daily")
    given_up = await two.tap(await two.tap(await two.slash("resign"), "Resign"), "Best")
    assert given_up.ephemeral and moves_in(given_up) == moves_in(won)
    assert refused(await best_line(two, deal=617, cells=3), "still open")


@pytest.mark.parametrize(
    ("par", "words"), [(38, "Par is 38, but I could not"), (42, "beats par (42)"), (40, "")]
)
async def test_a_par_that_differs_is_explained(db, one, clock, known_line, par, words):
    await dailies.add(db, clock().date(), 617, par)
    verdict = (await one.tap(await win(one), "Best")).content.splitlines()[1]
    assert words in verdict and bool(re.search(r"(?i)\bpar\b", verdict)) == bool(words)


@pytest.mark.full
async def test_a_review_agrees_with_a_proved_line(db, one):
    """Deal 617 takes the exact search far longer than a review gives it."""
    line = BestLine(solve(deal(617), Effort.PAR).line, proved=True)
    await best_lines.offer(db, deal(617), line)
    await one.slash("new", deal=617)
    await one.move(WINS[617][0])
    review = await one.tap(await one.slash("resign"), "Review")
    assert f"the shortest win takes {len(line.moves)} moves" in review.content


async def test_a_random_deal_whose_line_was_seen_sets_no_record_either(one, known_line, monkeypatch):
    await best_line(one, deal=617)
    monkeypatch.setattr(Dealer, "casual", lambda *_: Deal(617, 4))
    assert "no record" in (await one.slash("new")).content


async def test_whoever_has_seen_a_line_sets_no_record_with_it(one, two, known_line):
    await one.slash("new", deal=617)
    over = await one.slash("resign")
    await one.slash("new", deal=617)
    await one.move(WINS[617][0])
    assert "sets no record" in (await one.tap(over, "Best")).content
    assert "no record" in (await one.slash("board")).content
    assert "seen this deal's best line" in (await one.tap(over, "Play")).content
    assert "Server record" not in (await one.move(WINS[617])).content
    assert "record" not in (await one.slash("new", deal=617, cells=2)).content
    assert "record" not in (await two.tap(over, "Play")).content


async def test_a_shared_games_line_outlasts_the_game_and_marks_a_copy(one, two, shared_617, known_line):
    won = await in_turns([one, two], DETOUR)
    await one.slash("together")
    await two.tap(won, "Play")
    line = await two.tap(won, "Best")
    assert line.ephemeral and "A win in **40 moves**" in line.content
    assert "no record" in (await two.slash("board")).content
