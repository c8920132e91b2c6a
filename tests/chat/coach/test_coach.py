import re
from io import BytesIO

import pytest
from PIL import Image

from bot.chat.play import shown_hint
from bot.service.capacity import jobs
from bot.store.games import Games
from engine.difficulty import Difficulty, known_ease
from engine.solver.answers import Advice, Solution, Verdict
from tests.support.chat import enabled, refused
from tests.support.lines import WINS
from tests.support.samples import first_then_full


@pytest.mark.full
@pytest.mark.parametrize("autoplay", first_then_full(True, False))
async def test_following_hints_wins_on_one_search(app, one, monkeypatch, autoplay):
    if not autoplay:
        await one.tap(await one.slash("settings"), "Autoplay")
    await one.slash("new", deal=1941)
    board = await one.slash("hint")
    moves = len(app.coaching.planned(await Games(app.db).current(one.id)).solution.line)
    monkeypatch.setattr(jobs, "advise", None)
    for _ in range(moves):
        assert len(re.sub(r"[*\ufe0e]", "", board.content.splitlines()[1])) <= shown_hint.WIDEST
        await one.tap(board, "Play")
    assert "Won in" in board.content and "hints used, so no record" in board.content


async def test_a_lost_position_is_called_lost_and_rewinds(one):
    await one.slash("new", deal=9)
    await one.move("1a 4b 4c 6d 81 18")
    board = await one.slash("hint")
    assert "No win from here" in board.content and "Play" not in enabled(board)
    assert "Play" in enabled(await one.tap(await one.tap(board, "Rewind"), "Hint"))


async def test_an_unfinished_search_is_not_called_lost(app, one, monkeypatch):
    async def out_of_budget(*_):
        return Advice(Solution(Verdict.UNKNOWN))

    monkeypatch.setattr(app.worker, "run", out_of_budget)
    await one.slash("new", deal=1)
    assert refused(await one.slash("hint"), "I couldn't tell")
    assert "assisted" not in (await one.slash("board")).content


async def test_review_names_the_losing_move(one):
    await one.slash("new", deal=9)
    await one.move("1a 4b 4c 6d")
    assert refused(await one.slash("review"), "after the game")
    review = await one.tap(await one.slash("resign"), "Review")
    assert "lost the game" in review.content
    assert review.attachments[0].filename == "review.png"


@pytest.mark.full
async def test_review_and_replay_of_a_private_win_stay_private(one):
    await one.slash("new", deal=1, private=True)
    await one.move(WINS[1])
    review, replay = await one.slash("review"), await one.slash("replay")
    assert review.ephemeral and f"You won in {len(WINS[1])} moves" in review.content
    assert replay.ephemeral and Image.open(BytesIO(await replay.attachments[0].read())).n_frames > len(
        WINS[1]
    )


async def test_new_by_difficulty(one):
    number = int((await one.slash("new", difficulty="hard")).content.split("Deal ")[1].split("*")[0])
    assert Difficulty.of(known_ease()[number - 1]) is Difficulty.HARD
    assert refused(await one.slash("new", deal=1, difficulty="easy"), "not both")
