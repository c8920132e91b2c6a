import copy

import pytest

from bot.store.players import prefer
from tests.support.chat import enabled
from tests.support.lines import WINS

ALL_BUT_ONE = WINS[617][:-1]


@pytest.mark.parametrize(
    ("style", "said"), [("picture", "frees the J♣"), ("words", "frees the jack of clubs")]
)
async def test_a_hint_says_what_the_move_achieves(db, one, style, said):
    await prefer(db, one.id, "board_style", style)
    await prefer(db, one.id, "autoplay", False)
    await one.upload("Foundations: H-K C-T D-K S-K\nFreecells: - - - -\n: KC JC QC" + "\n:" * 7)
    assert said in (await one.slash("hint")).content.replace("\ufe0e", "").splitlines()[1]


async def test_play_shows_the_next_hint_also_after_a_restart(server, one):
    await one.slash("new", deal=1)
    board = await one.slash("hint")
    await server.restart()
    await one.tap(board, "Play")
    assert "1 move" in board.content and "💡" in board.content and "Play" in enabled(board)


async def test_a_double_tap_on_play_plays_once_and_keeps_the_hint(one):
    await one.slash("new", deal=1)
    board = await one.slash("hint")
    rows = copy.deepcopy(board.components)
    once = (await one.tap(board, "Play")).content
    assert (await one.tap_as_it_was(board, rows, "Play")).content == once
    assert "Play" in enabled(board)


async def test_play_still_shows_its_move_when_the_next_hint_is_refused(one, known_daily):
    await one.upload("#1")
    board = await one.slash("hint")
    await one.slash("daily")
    await one.tap(board, "Play")
    assert "1 move" in board.content and "Hint" in enabled(board)
