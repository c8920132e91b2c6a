from io import BytesIO
from itertools import combinations

import pytest
from hypothesis import given
from PIL import Image, ImageChops

from engine.board import Board, Move
from engine.cards import DECK
from engine.deals import deal
from render import layout
from render.board import draw_board
from render.png import png
from render.sprites import Mark, sprites_for
from render.text import alt_text, grid
from render.theme import THEMES, theme_named
from tests.support.boards import after, games
from tests.support.looks import look, win_picture

LOOKS = [theme_named(name, four) for name in THEMES for four in (False, True)]
FELT = theme_named()


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (c / 255 for c in colour)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", LOOKS)
def test_the_png_holds_exactly_the_picture(theme):
    for image in (draw_board(deal(617), look(theme)), win_picture(look(theme), "Deal 1")):
        Image.open(BytesIO(png(image))).verify()
        assert Image.open(BytesIO(png(image))).convert("RGB").tobytes() == image.convert("RGB").tobytes()
        assert len(png(image)) < 48 * 1024


@pytest.mark.parametrize("theme", LOOKS)
def test_ink_stands_out_from_every_paper(theme):
    papers = (theme.paper, theme.moved, theme.hinted, theme.buried)
    assert min(contrast(ink, paper) for ink in theme.inks for paper in papers) >= 3  # WCAG, for large text
    assert min(contrast(theme.label, ground) for ground in (theme.table, theme.shelf)) >= 4.5


def test_a_covered_card_shows_all_of_its_rank_and_suit():
    for card in DECK:
        sprite = sprites_for(FELT).card(card, Mark.NONE, FELT.table, FELT.table).convert("RGB")
        cut = sprite.crop((3, layout.TIGHT, layout.CARD_WIDTH - 3, layout.TIGHT + 1))
        assert len(cut.getcolors()) == 1, card


def test_on_a_phone_the_cards_of_a_19_card_column_all_differ():
    strips = []
    for cards in (DECK[:19], DECK[19:38], DECK[33:]):
        image = draw_board(Board((cards, *[()] * 11)), look(FELT)).convert("RGB")
        assert image.height > layout.COLUMN_TOP + 18 * layout.TIGHT + layout.CARD_HEIGHT
        for depth, card in enumerate(cards):
            x, y = layout.left("1"), layout.COLUMN_TOP + depth * layout.TIGHT
            strip = image.crop((x, y, x + layout.CARD_WIDTH, y + layout.TIGHT))
            strips.append((card, strip.resize((strip.width * 330 // layout.WIDTH, 16), Image.Resampling.BOX)))
    for (one, a), (other, b) in combinations(strips, 2):
        clearly_different = sum(ImageChops.difference(a, b).convert("L").histogram()[64:])
        assert one == other or clearly_different >= 5, (one, other)


def test_the_last_move_and_a_hint_are_marked():
    def colours(**marks):
        return {
            colour for _, colour in draw_board(game.board, look(FELT), **marks).convert("RGB").getcolors()
        }

    game = after(1, "3a")
    assert not {FELT.moved, FELT.hinted} & colours()
    assert FELT.moved in colours(last=game.last)
    assert FELT.hinted in colours(hint=Move("3", "2"))


@given(games())
def test_alt_text_names_every_card_in_play_within_the_limit(game):
    text = alt_text(game.board, str)
    assert len(text) <= 1024
    assert all(card.words in text for pile in game.board.piles for card in pile)


def test_the_text_board_fits_a_phone():
    lines = grid(after(1, "3a").board).splitlines()
    assert lines[1] == "2H  --  --  --  -H  -C  -D  -S"
    assert lines[-1] == "6S  9C      6H"
    assert max(map(len, lines)) <= 31
