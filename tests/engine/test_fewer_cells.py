import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import lost_deals, suggestions
from engine.board import CELL_COUNTS, Board, Move
from engine.deals import Deal, deal
from engine.errors import Illegal, Unreadable
from engine.exchange.writer import write_game
from engine.game import Game
from engine.rules import capacity, judge
from engine.solver.answers import Verdict
from engine.solver.ladder import verdict
from render.text import alt_text, grid, in_words
from tests.support.boards import after, drawn, legal_moves
from tests.support.lines import WIN_OF_3_WITH_TWO_CELLS, WINS
from tests.support.reading import read_text
from tests.support.samples import sample_size


@st.composite
def games(draw):
    game = Game.begin(deal(number := draw(st.integers(1, 32_000)), draw(st.sampled_from(CELL_COUNTS))))
    for _ in range(draw(st.integers(0, 12))):
        if moves := legal_moves(game.board):
            game = game.play(draw(st.sampled_from(moves)))
    return number, game


def test_the_same_number_is_the_same_deal_and_four_cells_go_without_saying():
    assert deal(617, 2).columns == deal(617).columns and deal(617, 2) != deal(617)
    assert deal(617, 4) == deal(617) == Board(deal(617).piles)


@pytest.mark.parametrize("cells", [-1, 5])
def test_no_game_has_another_number_of_cells(cells):
    with pytest.raises(Unreadable, match="from 0 to 4 cells"):
        deal(1, cells)


@pytest.mark.parametrize(
    ("cells", "text", "cause"),
    [
        (2, "1c", "only 2 cells: `a`, `b`"),
        (2, "c1", "only 2 cells"),
        (2, "6s to cell d", "only 2 cells"),
        (2, "1a 2b 3 cell", "only 2 cells, and they are full"),
        (1, "1b", "only 1 cell: `a`"),
        (1, "1 cell 2 cell", "only 1 cell, and it is full"),
        (0, "1a", "has no cells"),
        (0, "1 cell", "has no cells"),
    ],
)
def test_a_cell_that_the_game_lacks_is_refused_by_name(cells, text, cause):
    with pytest.raises(Illegal, match=cause):
        after(1, text, cells)


@pytest.mark.parametrize(("cells", "room"), [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5)])
def test_the_run_limit_counts_the_cells_that_there_are(cells, room):
    board = drawn("9H TS KS KH KD KC QS QH\n8S\n7H").with_cells(cells)
    assert capacity(board) == room
    if room < 3:
        with pytest.raises(Illegal, match=f"room to move {room}"):
            judge(board, "1", "2")
    else:
        assert judge(board, "1", "2") == Move("1", "2", 3)


@given(games())
def test_no_move_is_offered_to_a_missing_cell_and_undo_keeps_the_count(dealt):
    _, game = dealt
    assert all(
        game.board.has(move.target) for move in legal_moves(game.board) + suggestions.for_board(game.board)
    )
    assert game.board.cell_count == game.start.cell_count and game.restart().board == game.start


@given(games())
def test_every_text_that_we_write_brings_back_its_cells(dealt):
    number, game = dealt
    assert Board.parse(str(game.board)) == game.board
    for text in (str(game.board), f"Stuck here, any idea?\n```\n{game.board}\n```\nThanks", grid(game.board)):
        assert read_text(text).game.board == game.board
    for named in (number, None):
        imported = read_text(write_game(game, named))
        assert (imported.game.start, imported.game.line, imported.deal) == (game.start, game.line, named)


@pytest.mark.parametrize(
    "title",
    [
        "#3\nNumber of cells: 2",
        "number of free cells = 2\nGame 3",
        "#3 with 2 cells",
        "#3, 2 free cells:",
        "Game 3 with two cells",
        "Deal 3, from a review · 2 cells",
        "3: winnable in 39 with 2 cells (at least 30):",
        "Deal 3 (2 freecells)",
        "**Deal 3 · 2 cells** · someone",
        "Spiel 3 · 2 Zellen",
        "Jogo 3 · 2 células",
        "/new deal:3 cells:2",
        "#3\nCells: 2",
        "#3\n2 cells",
        "Game 3-2 cells",
        "#3 Att.:2 NumFcs=2 (my try)",
    ],
)
def test_a_count_beside_a_deal_is_read(title):
    game = read_text(f"{title}\n{WIN_OF_3_WITH_TWO_CELLS}").game
    assert game.start == deal(3, 2) and game.board.won


@pytest.mark.parametrize(
    "title",
    [
        "#617 A. Player (3 freecells)",
        "#617 with 2 cells still empty at the end",
        "Can it be done with 2 cells?\n#617",
        "#617\nI needed only 3 cells",
    ],
)
def test_a_count_in_a_sentence_is_not(title):
    game = read_text(f"{title}\n{' '.join(WINS[617])}").game
    assert game.start == deal(617) and game.board.won


@pytest.mark.parametrize(
    "text",
    [
        "#3 with 2 cells and no luck",
        "#3 A. Player (3 freecells)",
        "A two-cell game\n#3",
        "Spiel 3 mit zwei Zellen",
        "Spiel 3, zwei Zellen",
        "Nombre de cellules : 2\n#3",
        "Partie 3, sans cellules",
        "Partida 3 con 2 celdas",
        "#3\nfc-solve --freecells-num 2",
        "#3 A. Player FC=2",
        str(deal(3)).replace("- - - -", "- -"),
        str(deal(3)).replace("- - - -", "- - - - - -"),
    ],
)
def test_words_that_may_mean_the_games_cells_get_a_remark(text):
    imported = read_text(text)
    assert imported.game.start == deal(3) and "This game has four cells" in imported.remarks[0]


@pytest.mark.parametrize(
    "text", ["#3 with 2 cells", "#3 with no cells", "#3 NumFcs=4", "#3\n5 cell\n2 cell b", str(deal(3))]
)
def test_a_count_that_is_taken_needs_no_remark(text):
    assert read_text(text).remarks == ()


@pytest.mark.parametrize("text", ["#3 with -1 cells", "#3 NumFcs=6", "#3\nNumber of cells: -2"])
def test_a_count_that_no_game_has_is_refused(text):
    with pytest.raises(Unreadable, match="from 0 to 4 cells"):
        read_text(text)


def test_one_cell_is_a_count_where_it_ends_the_deals_line_and_otherwise_a_move():
    for text in ("Deal 3 · 1 cell", "#3 with 1 cell", "Deal 3, 1 cell", "#3 (1 cell)"):
        assert read_text(text).game.board == deal(3, 1)
    assert read_text("#3\n1 cell").game.board == after(3, "1a").board
    assert read_text("#3 1 cell 2 cell").game.board == after(3, "1a 2b").board


def test_a_short_line_of_cells_alone_still_means_four():
    board = after(1, "1a").board
    assert read_text(str(board).replace("6S - - -", "6S -")).game.board == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#3 with 7 cells", "from 0 to 4 cells"),
        ("#3 with 1 cell\nNumber of cells: 2", "more than one number of cells"),
        (
            f"{after(1, '1c').board}\nNumber of cells: 2",
            "6♠ is in cell c, which a game with 2 cells does not",
        ),
    ],
)
def test_a_count_that_cannot_be_is_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_text(text)


def test_a_solution_that_needs_more_cells_stops_at_that_move():
    assert "Move 7 (`4c`) is impossible: This game has only 2 cells" in (
        read_text(f"#617 with 2 cells\n{' '.join(WINS[617])}").problem
    )


def test_words_name_only_the_cells_that_there_are():
    assert "Cells: a empty, b empty. " in alt_text(deal(1, 2), str)
    assert "Cell b: empty.\nColumn 1" in in_words(deal(1, 2), str, highlights=False)
    assert all(
        "This game has no cells." in words
        for words in (alt_text(deal(1, 0), str), in_words(deal(1, 0), str, False))
    )


@pytest.mark.parametrize("cells", CELL_COUNTS)
def test_the_list_of_lost_deals_is_what_the_solver_proves(cells):
    for number in (11982, *lost_deals.LISTED[:: 32_000 // sample_size(200)]):
        found = verdict(deal(number, cells))
        if found is not Verdict.UNKNOWN:
            assert lost_deals.is_known_lost(Deal(number, cells)) == (found is Verdict.LOST)
    assert not lost_deals.is_known_lost(Deal(32_001, cells)) and lost_deals.is_known_lost(Deal(146692, cells))
