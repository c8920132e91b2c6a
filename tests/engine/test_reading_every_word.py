"""Whatever looks like a move is played or named."""

import json
import random
from itertools import zip_longest

import pytest

from bot.errors import HostError
from bot.host import offline
from engine.board import CELLS, COLUMNS, HOME
from engine.deals import deal
from engine.errors import Unreadable
from engine.game import Game
from engine.typed import play_text
from tests.support.boards import after
from tests.support.lines import WINS
from tests.support.reading import read_text
from tests.support.samples import first_then_full, sample_size

LINE = WINS[617]


def numbered(moves, pattern, between="\n"):
    return between.join(pattern.format(place, move) for place, move in enumerate(moves, 1))


STARTS = {
    "a catalog's title": "#617 A. Player Attempt: 12 (2nd try -- 3 freecells)\n",
    "the title line": "#617 ",
    "a colon": "Game 617: ",
    "a sentence": "Here is a solution to #617 in 40 moves\n\n",
    "a bare number": "617\n",
    "a label": "Deal 617\nMy solution: ",
    "our solver": "617: winnable in 40: ",
    "a board": f"{deal(617)}\n",
    "a board and a heading": f"Game #617\n{deal(617)}\n\nMoves:\n",
}
LAYOUTS = {
    "a line": " ".join,
    "commas": ", ".join,
    "one a line": "\n".join,
    "rows": lambda moves: "\r\n".join(" ".join(moves[at : at + 10]) for at in range(0, len(moves), 10)),
    "a list": lambda moves: numbered(moves, "{}. {}"),
    "a list on one line": lambda moves: numbered(moves, "{}) {}", " "),
    "named steps": lambda moves: numbered(moves, "Move {}: {}"),
    "bullets": lambda moves: numbered(moves, "- {1}"),
    "remarks": lambda moves: numbered(moves, "{1} (a fine move)"),
    "json": json.dumps,
}
LINKS = ["", "", "", "-", "->", " to "]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("start", first_then_full(*STARTS))
def test_any_one_spoiled_move_is_named(start, layout):
    chance = random.Random(f"{start} {layout}")
    for place in (0, len(LINE) - 1, *chance.sample(range(len(LINE)), sample_size(6))):
        link = chance.choice(LINKS)
        moves = [link.join(move) for move in LINE]
        whole = read_text(STARTS[start] + LAYOUTS[layout](moves))
        assert (whole.game.moves, whole.game.board.won, whole.problem) == (len(LINE), True, None)

        (source, target), slip = LINE[place], chance.choice("09eijlqwz")
        spoiled = chance.choice([(slip, target), (source, slip), (source, target + slip), (source, source)])
        moves[place] = link.join(spoiled)
        text = STARTS[start] + LAYOUTS[layout](moves)
        game, _, _, problem, _ = read_text(text)
        assert problem and problem.startswith(f"Move {place + 1} ") and game.moves == place, text
        assert f"`{moves[place]}`" in problem or f"`{''.join(spoiled)}`" in problem, text


@pytest.mark.parametrize(
    "text",
    [
        "#617 by A. Player 2a 27 4b",
        "#617\nMy best try is 2a 27 4b and I am stuck",
        "#617\n2a 27. 4b.\nI had a bad day",
        "#617\n2 a 2 7 4 b\nTime: 3:45",
        "#617\n2 to a free cell, 27, 4b",
        "#617\nStart with column 2 to cell a, 2 to 7, then 4 to cell b",
        "#617\nks to cell a\n10♠ on J♥\n4b // the only way",
        "Spiel 617\nZug 1: 2a\nZug 2: 27\nZug 3: 4b",
        "#617\nSo far: 2a 27\n4b",
        "#617\n2a\n27 4b done",
        "Reply #12 on: March 3\nBob#1234 wrote:\nHere is how I began game 617:\n2a 27 4b",
        "Microsoft FreeCell 617\n2a27 4b",
        '{"board": 617, "verdict": "winnable", "moves": ["2a", "27", "4b"], "at_least": 31}',
    ],
)
def test_moves_among_words(text):
    imported = read_text(text)
    assert (imported.game.line, imported.problem) == (after(617, "2a 27 4b").line, None)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("https://example.org/?deal=617:2a27r4b46", "`2a27r4b46` on line 1"),
        ("#617\n2a 27 72 b\n46 42", "Move 4 is unreadable: `b` on line 2"),
        ("#617\n2a 27 72\n4b xx\n42 4c", "Move 5 is unreadable: `xx` on line 3"),
        ("#617\n2a 27 72 4b\nrg 42 4c 4d", "Move 5 is unreadable: `rg` on line 3"),
        ("#617\n2a 27 ?? 4b 46", "Move 3 is unreadable: `??` on line 2"),
        ("#617\n2a -> 27 -> 72 -> 4b", "Move 1 is unreadable: `2a -> 27` on line 2"),
        ("#617\n2a oops 27", "`oops` on line 2"),
        ("#617\n2a\n10s to temp", "`10s to temp` on line 3"),
        ("#617\n2 a 2 z 4 b", "`2 z` on line 2"),
        ("#617\n1. 2a\n2. oops\n3. 4b", "`oops` on line 3"),
        ("#617\n2a\n??\n4b", "`??` on line 3"),
        (f"{deal(617)}\n12 34 56 78", "Move 1 (`12`)"),
    ],
)
def test_a_typo_among_moves_is_named(text, named):
    assert named in read_text(text).problem


@pytest.mark.parametrize(
    ("text", "played", "mentioned"),
    [
        ("#617\n2a 27\nI think that 46 comes next", 2, "`46` on line 3"),
        ("#617\n2a (or 4b) 27", 2, "`4b` on line 2"),
        ("#617\n2a 27 # then 4b 46", 2, "`4b` on line 2"),
        ("2a 27\n#617", 0, "`2a` on line 1"),
        (f"After 2a 27:\n{deal(617)}", 0, "`2a` on line 1"),
        (f"{deal(617)}\nI can't free the QS", 0, "`qs` on line 11"),
    ],
)
def test_a_move_or_a_card_that_is_passed_over_is_mentioned(text, played, mentioned):
    game, _, _, problem, remarks = read_text(text)
    assert (game.moves, problem) == (played, None) and f"I did not play {mentioned}." in remarks


def test_moves_after_the_win_are_mentioned():
    imported = read_text(f"#617 {' '.join(LINE)} 1h 2h")
    assert imported.game.board.won and imported.dialect == "Won at move 40, so I left out the rest."


def by_hand():
    """The winning line with every move home spelled out."""
    moves = []
    for step in after(617, " ".join(LINE)).line:
        moves += [str(step.move), *(pile + HOME for pile, _ in step.automatic)]
    return play_text(Game.begin(deal(617), autoplay=False), " ".join(moves))


def sentence(move):
    names = {pile: f"stack {index}" for index, pile in enumerate(COLUMNS)} | {HOME: "the foundations"}
    names |= {pile: f"freecell {index}" for index, pile in enumerate(CELLS)}
    cards = f"{move.size} cards" if {move.source, move.target} <= set(COLUMNS) else "a card"
    return f"Move {cards} from {names[move.source]} to {names[move.target]}"


def table(board):
    def row(cards):
        return " ".join(f"{card.code.replace('T', '10') if card else '':>3}" for card in cards)

    cells = row(cell[0] if cell else None for cell in board.cells)
    home = str(board).splitlines()[0].removeprefix("Foundations: ")
    rows = map(row, zip_longest(*board.columns))
    return "\n".join([f"{cells:24}{home}", "--- " * 4, "", "", " -- " * 8, *rows])


def transcript(say, draw):
    game = by_hand()
    start, *later = game.positions()
    parts = [f"{say(step.move)}\n\n{draw(board)}" for step, board in zip(game.line, later, strict=True)]
    report = "This game is solveable.\nTotal number of states checked is 24.\nThis scan generated 27 states."
    return f"{'-=' * 11}-\n\n" + f"\n\n{'=' * 20}\n\n".join([draw(start), *parts, report])


def nothing(_):
    return ""


@pytest.mark.parametrize(
    ("say", "draw"),
    [
        (sentence, nothing),
        (sentence, str),
        (nothing, str),
        (nothing, table),
        (lambda move: f"Move: {move.source}{move.target}", table),
    ],
    ids=["-m", "-p -sam", "-p", "default", "-sam -sn"],
)
def test_fc_solves_outputs(say, draw):
    game, _, _, problem, _ = read_text(f"{deal(617)}\n{transcript(say, draw)}")
    assert (game.line, game.autoplay, problem) == (by_hand().line, False, None)


@pytest.mark.parametrize(
    ("new", "cause"), [("freecell 1", "Move 1 does not lead"), ("freecell 9", "Move 1 is unreadable")]
)
def test_a_spoiled_move_among_fc_solves_positions_is_named(new, cause):
    with pytest.raises(Unreadable, match=cause):
        read_text(transcript(sentence, str).replace("freecell 0", new, 1))


def test_fc_solves_own_stack_0_is_not_blamed_for_a_spoiled_move():
    with pytest.raises(Unreadable, match=r"is not a move\.$"):
        read_text("#617\nMove a card from freecell 9 to stack 0")


def test_the_command_line_reads_every_digit_of_a_deal(capsys):
    padded = "0" * 19 + "1999"
    assert offline.read_game(padded).board == deal(1999)
    offline.solve_all([padded], "quick", as_json=False, seconds=1)
    solved = read_text(capsys.readouterr().out)
    assert (solved.deal, solved.game.board.won) == (1999, True)
    with pytest.raises(Unreadable, match="numbered"):
        offline.read_game("9" * 5000)
    with pytest.raises(HostError, match="numbered"):
        offline.solve_all(["9" * 5000], "quick", as_json=False, seconds=1)
