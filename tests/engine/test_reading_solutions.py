from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.board import HOME
from engine.deals import deal
from engine.errors import Unreadable
from engine.exchange import dialects
from engine.exchange.writer import write_game
from engine.game import Game
from engine.solver.solve import solve
from engine.typed import play_text
from tests.support.boards import after, games
from tests.support.lines import WINS
from tests.support.reading import read_text

LINE = WINS[617]


def without_counts(number):
    return f"#{number}\n" + " ".join(move.source + move.target for move in solve(deal(number)).line)


@pytest.mark.parametrize(
    "text",
    [
        f"#617 A. Player (2nd try)\n{' '.join(LINE[:10])} \r\n{' '.join(LINE[10:])}\nWhat a deal!",
        f"#617 {' '.join(LINE)}",
        f"617\n{', '.join(LINE)}",
        f"```\nGame #617\nSolution: {' '.join(LINE).upper()}\n```",
        "Deal: 617\n" + "\n".join(f"{n}. {move[0]}-{move[1]}" for n, move in enumerate(LINE, 1)),
        f"{deal(617)}\n{' '.join(LINE)}",
    ],
)
def test_ways_to_print_a_solution(text):
    imported = read_text(text)
    assert (imported.game.board.won, imported.game.moves, imported.problem) == (True, len(LINE), None)


@pytest.mark.full
def test_missing_counts_are_found_by_each_dialect():
    read = [read_text(without_counts(number)) for number in range(1, 41)]
    assert all(imported.game.board.won for imported in read)
    assert {imported.dialect for imported in read} >= {dialect.name for dialect in dialects.DIALECTS[:2]}


def test_counts_that_follow_no_rule_are_searched_for():
    imported = read_text("""#186
        14 43 4a 47 68 71 57 52 12 15 74 16 7b 71 41 47 81 8c 87 75
        24 27 67 26 65 46 34 2a 2d 35 34
    """)
    assert imported.game.board.won and "guessing" in imported.dialect


def test_fc_solves_way_has_no_autoplay_and_hexadecimal_counts():
    moves = []
    for step in after(617, " ".join(LINE)).line:
        count = f"v{step.move.size:x}" if step.move.size > 1 else ""
        moves += [step.move.source + step.move.target + count, *(pile + HOME for pile, _ in step.automatic)]
    imported = read_text(f"#617\n{' '.join(moves)}")
    assert imported.game.board.won and "without autoplay" in imported.dialect
    assert not imported.game.autoplay


def test_the_search_is_bounded(monkeypatch):
    played = []
    monkeypatch.setattr(dialects, "SEARCH_STEPS", 50)
    monkeypatch.setattr(dialects, "play", lambda *given, real=dialects.play: played.append(1) or real(*given))
    read_text(f"#617\n{' '.join(LINE[:36])} " + "34 43 " * 400)
    assert len(played) <= len(dialects.DIALECTS) * (50 + 13)


def test_a_partial_line_is_a_game_in_progress():
    assert read_text(f"#617\n{' '.join(LINE[:9])}").game.board == after(617, " ".join(LINE[:9])).board


@pytest.mark.parametrize(
    ("typo", "cause"), [("12", "Move 4 (`12`) is impossible: J♦ can't go"), ("4z", "`4z` on line 2")]
)
def test_a_typo_is_named_and_the_game_stands_before_it(typo, cause):
    imported = read_text(f"#617\n{' '.join([*LINE[:3], typo, *LINE[4:]])}")
    assert cause in imported.problem and imported.game.moves == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [("#1\n3a\n#2\n1h", "second deal"), ("#0", "numbered"), ("#1\n" + "ab " * 5001, "5,000")],
    ids=["two", "zero", "long"],
)
def test_solutions_that_cannot_be_read(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_text(text)


@given(games(), st.integers(0, 20), st.booleans(), st.booleans())
def test_an_export_imports_with_its_line_its_undone_moves_and_its_autoplay(game, undo, autoplay, preferred):
    game = replace(game.undo(undo) if undo and game.moves and not game.board.won else game, autoplay=autoplay)
    back, _, _, problem, _ = read_text(write_game(game, None), preferred)
    assert (back.start, back.steps, back.board, problem) == (game.start, game.steps, game.board, None)
    assert (back.moves, back.autoplay) == (game.moves, autoplay)


@pytest.mark.parametrize("preferred", [True, False])
def test_autoplay_is_the_players_unless_the_text_states_or_shows_it(preferred):
    texts = ["#617", "#617\n2a 27", "#617\nAutoplay: off\n2a 27\n", f"#617\n{' '.join(LINE)}"]
    found = [read_text(text, preferred).game.autoplay for text in texts]
    assert found == [preferred, preferred, False, True]


def test_each_reading_fits_a_phones_line():
    assert max(len(dialect.name) for dialect in dialects.DIALECTS) <= 42


def test_an_export_keeps_a_change_of_autoplay():
    game = play_text(replace(play_text(Game.begin(deal(2), autoplay=False), "2a"), autoplay=True), "2b")
    assert write_game(game, 2) == "#2\nAutoplay: off\n2a\nAutoplay: on\n2b\n"
    assert read_text(write_game(game, 2)).game.line == game.line
