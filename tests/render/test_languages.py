import re
from datetime import date
from functools import partial

import pytest

from engine.board import Move
from engine.deals import deal
from render.board import draw_board
from render.calendar import Page, draw_calendar
from render.chart import review_chart
from render.comparison import draw_comparison
from render.help import help_picture
from render.pen import Pen
from render.replay import replay_gif
from render.sprites import sprites_for
from render.text import ALT_TEXT_LIMIT, alt_text, in_words
from render.theme import theme_named
from tests.support.boards import after
from tests.support.looks import look, win_picture
from tests.support.pseudo import Pseudo

FELT = theme_named()


@pytest.mark.parametrize("write", [alt_text, partial(in_words, highlights=False)])
def test_a_board_in_words_has_no_unmarked_word(write):
    for board in (deal(1), after(1, "3a 32 7b").board, after(1, "6a 6b").board):
        assert not re.search("[A-Za-z]{2}", write(board, Pseudo()))


@pytest.mark.parametrize("stretch", [1, 1.2, 1.6, 3, 20])
def test_alt_text_fits_in_any_language(stretch):
    text = alt_text(deal(1), Pseudo(stretch))
    assert len(text) <= ALT_TEXT_LIMIT
    assert text.count("9") == 4


def test_words_in_pictures_are_translated_and_stay_inside(monkeypatch):
    win_picture(look(FELT))  # the parts that all languages share
    written, write = [], Pen.text

    def spy(pen, text, *rest, **named):
        size = pen._image.size
        probe = Pen((size[0] // pen._scale, size[1] // pen._scale), (0, 0, 0), pen._scale)
        for canvas in (pen, probe):
            write(canvas, text, *rest, **named)
        if "ñ" in text:
            left, _, right, _ = probe._image.getbbox()
            assert left > 0 and right < size[0], text
        written.append(text)

    monkeypatch.setattr(Pen, "text", spy)
    long = Pseudo(1.6)
    win_picture(look(FELT, long))
    help_picture(look(FELT, long))
    replay_gif(after(1, "3a"), look(FELT, long), "")
    review_chart(look(FELT, long), [40, 39], {})
    draw_calendar(look(FELT, long), Page(date(2031, 3, 1), "ñ" * 60, ["ñ" * 12] * 7, {}, date(2031, 3, 4)))
    draw_comparison(deal(1), look(FELT, long), Move("3", "a"), Move("6", "b"))
    assert {text for text in written if re.search("[A-Za-z]{2}", text)} == {"/move 3 2"}


def test_languages_share_the_table_and_the_cards():
    english, sprites = draw_board(deal(1), look(FELT)), sprites_for(FELT)
    before = sprites.table.cache_info().currsize, sprites.card.cache_info().currsize
    assert draw_board(deal(1), look(FELT, Pseudo(3))).tobytes() != english.tobytes()
    assert (sprites.table.cache_info().currsize, sprites.card.cache_info().currsize) == before
