import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import suggestions
from engine.board import CELLS, COLUMNS, PILES, Board, Move
from engine.cards import BY_CODE
from engine.errors import Illegal
from engine.game import Game
from engine.rules import capacity, judge
from engine.typed import play_text
from tests.support.boards import after, codes, drawn, games, legal_moves

RUN = [BY_CODE[code] for code in ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S"]]


def refusal(board, text):
    with pytest.raises(Illegal) as caught:
        play_text(Game.begin(board), text)
    return caught.value


def with_room(cells, columns, run, onto=None):
    """A run in column 1, `onto` in column 2, and so many other cells and columns empty."""
    blocker = (BY_CODE["KD"],)
    piles = [(*blocker, *run), (onto,) if onto else ()]
    piles += [()] * columns + [blocker] * (6 - columns) + [()] * cells + [blocker] * (4 - cells)
    return Board(tuple(piles))


def test_a_card_goes_on_the_next_rank_of_the_other_colour():
    board = drawn("9H TS TD JS")
    assert judge(board, "1", "2") == Move("1", "2", 1)
    assert str(refusal(board, "1 3")) == "9♥ can't go on 10♦: it needs a black 10."
    assert str(refusal(board, "1 4")) == "9♥ can't go on J♠: it needs a black 10."


@pytest.mark.parametrize(
    ("cells", "columns", "most"), [(0, 0, 1), (2, 0, 3), (2, 1, 6), (1, 2, 8), (4, 0, 5)]
)
def test_the_run_limit(cells, columns, most):
    king = BY_CODE["KC"]
    assert judge(with_room(cells, columns, RUN[:most], king), "1", "2").size == most
    too_long = refusal(with_room(cells, columns, RUN[: most + 1], king), "1 2")
    assert str(too_long) == f"That run has {most + 1} cards and you have room to move {most}."


def test_an_empty_destination_is_no_working_space():
    board = with_room(2, 0, RUN)
    assert judge(board, "1", "2").size == 3
    assert str(refusal(board, "12x4")) == "That run has 4 cards and you have room to move 3."
    assert capacity(board) == 6


def test_any_lower_part_of_a_run_moves():
    board = drawn("""
        TS 9C ..
        9H .. ..
        8S .. ..
        7H .. ..
    """).after(Move("1", "3", 3))
    assert (codes(board["1"]), codes(board["3"])) == ("TS", "9H 8S 7H")
    assert judge(drawn("TS 9D\n9H ..\n8S ..\n7H .."), "1", "2").size == 2


@pytest.mark.parametrize(
    ("onto", "meant"), [("9S", "8♠"), ("TH", "9♥"), ("8H", "7♥"), ("4D", "7♥"), ("QS", "9♥"), ("KD", "9♥")]
)
def test_a_refusal_names_the_card_of_the_run_that_comes_nearest_and_never_a_buried_one(onto, meant):
    board = drawn(f"QC {onto}\nJD ..\n9H ..\n8S ..\n7H ..")
    assert str(refusal(board, "1 2")).startswith(f"{meant} can't go on")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1 2", "4♣ can't go on 10♠"),
        ("9h ts", "9♥ is covered by 4♣."),
        ("h3", "undo"),
        ("ac to 4", "A♣ is home"),
        ("4 1", "Column 4 is empty."),
        ("b 1", "Cell b is empty."),
        ("1 1", "already"),
        ("1 a", "Cell a already holds 5♦."),
        ("4c on 5d", "5♦ is in cell a"),
        ("1 h", "2♣ must go first"),
        ("1bx2", "one at a time"),
        ("14x0", "at least one"),
        ("14x2", "only 1"),
        ("3 2", "a king only goes into an empty column"),
    ],
)
def test_refusals_give_the_cause_in_cards(text, says):
    board = drawn(
        """
        9H TS KH
        4C .. ..
        """,
        cells="5D",
        home="AC",
    )
    assert says in str(refusal(board, text))


def test_pointless_moves_are_legal_and_never_suggested():
    board = drawn("9H\n8S", cells="KD")
    pointless = {judge(board, "a", "b"), judge(board, "1", "2")}
    offered = {
        *suggestions.for_board(board),
        *suggestions.for_pile(board, "a"),
        *suggestions.for_pile(board, "1"),
    }
    assert Move("1", "2", 1) in offered
    assert not pointless & offered


def test_autoplay_leaves_a_card_that_may_be_needed():
    game = play_text(Game.begin(drawn("5H KS", home="4H 3C 4S")), "2a")
    assert codes(game.board["1"]) == "5H"


def test_autoplay_takes_a_card_once_both_other_foundations_are_close():
    game = play_text(Game.begin(drawn("5H KS 4C", home="4H 3C 3D 4S")), "2a")
    assert [card.code for _, card in game.last.automatic] == ["4C", "5H"]


def test_aces_and_twos_always_go_but_never_on_the_deal():
    game = Game.begin(drawn("3H KS\n2H ..\nAH .."))
    assert game.board.cards_home == 0
    assert codes(play_text(game, "2a").board["1"]) == "3H"


def test_autoplay_can_be_off():
    assert play_text(Game.begin(drawn("AH KS"), autoplay=False), "2a").board.cards_home == 0


def test_deal_1_runs_out_of_moves_with_the_fourth_cell():
    assert suggestions.for_board(after(1, "1a 2b 3c").board)
    assert not legal_moves(after(1, "1a 2b 3c 4d").board)


@given(games())
def test_judge_passes_exactly_the_listed_moves(game):
    legal = set(legal_moves(game.board))
    for move in (
        Move(source, target, size) for source in PILES for target in (*PILES, "h") for size in (1, 2, 3)
    ):
        if move in legal:
            assert judge(game.board, *move) == move
        else:
            with pytest.raises(Illegal):
                judge(game.board, *move)


@given(st.integers(0, 2), st.integers(0, 2), st.integers(1, 7), st.booleans())
def test_a_run_is_legal_exactly_when_single_moves_carry_it_out(cells, columns, size, into_empty):
    board = with_room(cells, columns, RUN[:size], None if into_empty else BY_CODE["KC"])
    assert (Move("1", "2", size) in legal_moves(board)) == by_single_moves(board, size)


def by_single_moves(board, size):
    """Search every way to shift the run a card at a time. The rules are restated here on purpose."""
    run, goal = board["1"][-size:], board.after(Move("1", "2", size))

    def shape(position):
        return position["1"], position["2"], frozenset(position.columns[2:]), frozenset(position.cells)

    seen, waiting = {shape(board)}, [board]
    while waiting:
        position = waiting.pop()
        for source in (pile for pile in PILES if position[pile] and position[pile][-1] in run):
            card = position[source][-1]
            for target in (*COLUMNS, *CELLS):
                onto = position[target]
                if not onto or (target in COLUMNS and card.fits_on(onto[-1])):
                    following = position.after(Move(source, target))
                    if shape(following) not in seen:
                        seen.add(shape(following))
                        waiting.append(following)
    return shape(goal) in seen
