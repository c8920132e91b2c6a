"""A board or a solution reads in a forum post as it does alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.deals import deal
from engine.errors import Unreadable
from tests.engine.test_reading_boards import DEALT, FORMS, MANGLED, MIDDLE, columns, rows
from tests.engine.test_reading_every_word import LAYOUTS, STARTS
from tests.support.boards import after, games
from tests.support.lines import WINS
from tests.support.posts import SENTENCES, SIGNATURES
from tests.support.reading import read_text
from tests.support.samples import sample_size

LINE = WINS[617]
# A post has one encoding throughout, and its own blank lines would stand in for those that are gone.
POSTED_FORMS = {
    name: form for name, form in (FORMS | MANGLED).items() if name not in ("mojibake", "blank lines gone")
}
PARAGRAPHS = st.lists(st.sampled_from(SENTENCES + SIGNATURES), max_size=3).map("\n\n".join)
POSTS = st.tuples(PARAGRAPHS, PARAGRAPHS).map(
    lambda around: lambda text: f"{around[0]}\n\n{text}\n\n{around[1]}"
)


def reading(text):
    """The start, the moves and whether there is a problem; or None for a refusal."""
    try:
        game, _, _, problem, _ = read_text(text)
    except Unreadable:
        return None
    return game.start, game.line, problem


@pytest.mark.full
@settings(max_examples=sample_size(1500))
@given(games(), st.sampled_from(sorted(POSTED_FORMS)), POSTS)
def test_any_board_in_any_form_between_any_sentences(game, form, posted):
    text = POSTED_FORMS[form](game.board)
    if (alone := reading(text)) is None:
        assert reading(posted(text)) in (None, (game.board, (), None))
    elif game.board.columns[0] and game.board.columns[-1]:
        assert reading(posted(text)) == alone
    else:  # where a blank line is an empty column, a post's own blank lines can leave it open which
        assert reading(posted(text)) in (None, alone)


@settings(max_examples=sample_size(1500))
@given(st.sampled_from(sorted(STARTS)), st.sampled_from(sorted(LAYOUTS)), st.integers(2, len(LINE)), POSTS)
def test_any_solution_in_any_layout_between_any_sentences(start, layout, length, posted):
    text = STARTS[start] + LAYOUTS[layout](LINE[:length])
    start, line, problem = alone = reading(text)
    assert (start, len(line), problem) == (DEALT, length, None) and reading(posted(text)) == alone


@pytest.mark.parametrize("remark", SENTENCES + SIGNATURES)
def test_a_remark_needs_no_blank_line(remark):
    moves = " ".join(LINE[:9])
    for text in (rows(DEALT), columns(DEALT), rows(MIDDLE, "  "), f"#617\n{moves}\n"):
        if not ("Free cells:" in remark and "Freecells:" in text):  # which would give them twice
            assert reading(f"{remark}\n{text}") == reading(text)
        assert remark == "AB" or "Free cells:" in remark or reading(f"{text}{remark}") == reading(text)


def test_a_typo_among_the_moves_of_a_post_is_named():
    imported = read_text("Hi Dave,\n\n#617\n2a 27 have 4b 46\n\nDoes anyone have a solution?")
    assert imported.problem == "Move 3 is unreadable: `have` on line 4 is not a move."


@pytest.mark.parametrize("heading", ["CC DD HH SS", "a b c d  CC DD HH SS", " 0  1  2  3  4  5  6  7"])
def test_a_heading_is_passed_over(heading):
    assert read_text(f"{heading}\n{rows(DEALT)}") == read_text(rows(DEALT))


def test_cells_below_their_label_are_no_column():
    board = after(617, "2a").board
    assert read_text(f"Free cells:\nKS\n\n{columns(board).partition('- - -')[2]}").game.board == board


@pytest.mark.parametrize("start", ["#617", str(deal(617))], ids=["a number", "a board"])
@pytest.mark.parametrize("length", [12, 40])
def test_columns_counted_from_zero_are_refused_by_that_cause(start, length):
    moves = " ".join(LINE[:length]).translate(str.maketrans("12345678", "01234567"))
    assert "columns 1-8" in (problem := read_text(f"{start}\n{moves}").problem) and "0-7" in problem


@pytest.mark.parametrize(
    "remark", ["#1 fan of this game", "Deal 11982 is harder", "I lost this game 3 times"]
)
def test_another_number_below_the_moves_is_a_remark(remark):
    assert reading(f"#617\n2a 27\n\n{remark}") == reading("#617\n2a 27")


@pytest.mark.parametrize("last", ["{} Done!", "Finally {}", "Bob Smith: {}"])
@pytest.mark.parametrize("moves", [2, 5])
def test_a_word_beside_the_last_moves_keeps_the_win(last, moves):
    assert read_text(
        f"#617\n{' '.join(LINE[:-moves])}\n{last.format(' '.join(LINE[-moves:]))}"
    ).game.board.won


@pytest.mark.parametrize(
    "text",
    ["#4\nStuck on game 617", "FreeCell 2019 league\nDeal 617", "2019-03-12\nStuck on 617", "12:30 PM\nHelp"],
)
def test_a_number_that_may_be_no_deal_is_not_dealt(text):
    with pytest.raises(Unreadable, match=r"second deal|no deal number"):
        read_text(text)
