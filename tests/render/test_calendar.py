from datetime import date
from itertools import combinations

import pytest
from PIL import ImageChops

from bot.language import LANGUAGES
from render import calendar
from render.calendar import LEGEND, SIZE, Page, against_par, draw_calendar
from render.pen import Pen, fitting
from render.theme import THEMES, theme_named
from tests.support.looks import look

pytestmark = pytest.mark.full

MARCH, FELT = date(2031, 3, 1), look(theme_named())


def page(dailies=None, month=MARCH, today=date(2031, 12, 1)):
    return Page(month, "", [""] * 7, dailies or {}, today)


def place_of(changed, month=MARCH):
    """The column and row that differ from an empty month."""
    empty, other = (draw_calendar(FELT, one).convert("RGB") for one in (page(month=month), changed))
    left, top, right, bottom = ImageChops.difference(empty, other).getbbox()
    return (left + right) // 2 // 112, ((top + bottom) // 2 - 112) // 90


def test_weeks_begin_on_monday_and_today_is_marked():
    assert place_of(page({MARCH: ("won", 2)})) == (5, 0)
    assert place_of(page({date(2031, 3, 31): ("missed", None)})) == (0, 5)
    assert place_of(page(today=date(2031, 3, 4))) == (1, 1)


def test_months_of_four_and_six_weeks_have_one_size():
    assert {draw_calendar(FELT, page(month=month)).size for month in (date(2027, 2, 1), MARCH)} == {SIZE}


def test_marks_differ_without_their_colours(monkeypatch):
    black, white = FELT.theme.inks[0], FELT.theme.paper
    monkeypatch.setattr(calendar, "_paint", lambda *_: calendar._Paint(white, None, black, black))
    pictures = [draw_calendar(FELT, page({MARCH: (mark, None)})).tobytes() for mark in LEGEND]
    assert len({*pictures, draw_calendar(FELT, page()).tobytes()}) == len(LEGEND) + 1


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_mark_has_colours_of_the_palette(theme):
    paints = [calendar._paint(theme, mark) for mark in (*LEGEND, None)]
    assert {colour for paint in paints for colour in paint if colour} <= set(theme.colours)
    assert all(one.fill != other.fill for one, other in combinations(paints[:4], 2))


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=repr)
def test_no_words_shrink_below_what_a_phone_shows(language, monkeypatch):
    sizes = {}

    def note(_pen, text, _at, size, _colour, _anchor="ms", room=SIZE[0]):
        sizes[text] = fitting(text, size, room)

    monkeypatch.setattr(Pen, "text", note)
    draw_calendar(look(FELT.theme, language), page({MARCH: ("won", 999)}))
    assert {text for text, size in sizes.items() if size < 27} == set()


def test_moves_against_par_have_their_sign():
    assert [against_par(over) for over in (12, 0, -2)] == ["+12", "±0", "−2"]
