import json
import re
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board import Board
from engine.cards import SUIT_SYMBOLS
from engine.deals import deal
from engine.errors import Unreadable
from render.text import grid
from tests.support.boards import after, games
from tests.support.lines import WINS
from tests.support.reading import read_text
from tests.support.samples import sample_size

DEALT, MIDDLE = deal(617), after(617, " ".join(WINS[617][:22])).board


def shelf(board):
    return "\n".join(str(board).splitlines()[:2]) + "\n" if board.cards_home or any(board.cells) else ""


def columns(board, card=lambda card: card.code, between=" ", label=""):
    lines = (label.format(n) + between.join(map(card, pile)) for n, pile in enumerate(board.columns, 1))
    return shelf(board) + "".join(f"{line}\n" for line in lines)


def rows(board, between=" ", gap="  ", card=lambda card: card.code, labels=False):
    lines = [between.join(card(one) if one else gap for one in row) for row in zip_longest(*board.columns)]
    heading = [between.join(f"{n:>{len(gap)}}" for n in range(1, 9))] * labels
    return shelf(board) + "\n".join(heading + lines) + "\n"


def each_line(text, pattern):
    return "".join(pattern.format(line) + "\n" for line in text.splitlines())


WORDS = dict(zip(SUIT_SYMBOLS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
FORMS = {
    "fc-solve": str,
    "lower case": lambda board: str(board).lower(),
    "bare columns": columns,
    "symbols": lambda board: columns(board, str),
    "emoji": lambda board: columns(board, lambda card: f"{card}\ufe0f"),
    "emoji codes": lambda board: columns(board, lambda card: f"{str(card)[:-1]}:{WORDS[str(card)[-1]]}:"),
    "outline suits": lambda board: columns(board, str).translate(str.maketrans("♣♦♥♠", "♧♢♡♤")),
    "a space in the card": lambda board: columns(
        board, lambda card: f"{str(card)[:-1]} {str(card)[-1]}", ", "
    ),
    "suit first": lambda board: columns(board, lambda card: card.code[::-1]),
    "words": lambda board: columns(board, lambda card: card.words, ", ", "Column {}: "),
    "no spaces": lambda board: columns(board, between=""),
    "dashes": lambda board: columns(board, between=" – ", label="{}) "),
    "tabs": lambda board: columns(board, between="\t"),
    "semicolons": lambda board: columns(board, between="; ", label="Col {} = "),
    "numbered": lambda board: columns(board, label="{}. "),
    "keycaps": lambda board: columns(board, label="{}\ufe0f\u20e3: "),
    "bold labels": lambda board: columns(board, label="**Column {}:** "),
    "quoted": lambda board: each_line(str(board), "> {}"),
    "spoilers": lambda board: each_line(str(board), "||{}||"),
    "inline code": lambda board: each_line(str(board), "`{}`"),
    "fenced, with chat": lambda board: (
        f"FreeCell: game #617, stuck as ever\n```text\n{board}\n```\nAny ideas?"
    ),
    "double spaced": lambda board: str(board).replace("\n", "\n\n"),
    "no-break spaces": lambda board: str(board).replace(" ", "\u00a0\u200b"),
    "full width": lambda board: "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in str(board)),
    "old Mac lines": lambda board: str(board).replace("\n", "\r"),
    "one line": lambda board: str(board).replace("\n", " "),
    "json": lambda board: shelf(board) + json.dumps([[card.code for card in pile] for pile in board.columns]),
    "a json object": lambda board: json.dumps(
        {
            "columns": [[card.code for card in pile] for pile in board.columns],
            "freecells": [cell[0].code if cell else None for cell in board.cells],
            "foundations": dict(zip("CDHS", board.home, strict=True)),
        }
    ),
    "forum tags": lambda board: f"[quote=Ann][code]{board}[/code][/quote]",
    "a numbered title": lambda board: f"Level 12, 2031-03-14\n{board}",
    "terminal colours": lambda board: columns(board, lambda card: f"\x1b[31m{card}\x1b[0m"),
    "mojibake": lambda board: columns(board, str).encode().decode("cp1252"),
    "our text board": grid,
    "aligned rows": lambda board: rows(board, "  "),
    "rows with tens": lambda board: rows(board, " ", "   ", lambda card: f"{card!s:>3}", labels=True),
    "rows with dots": lambda board: rows(board, gap=".."),
    "a spreadsheet": lambda board: rows(board, ",", "", labels=True),
    "a table": lambda board: (
        shelf(board) + each_line(rows(board, " | ", labels=True)[len(shelf(board)) :], "| {} |")
    ),
}
MANGLED = {
    "squeezed rows": lambda board: re.sub(" +", " ", rows(board)),
    "squeezed text board": lambda board: re.sub(" +", " ", grid(board)),
    "tight rows": rows,
    "bare spreadsheet": lambda board: rows(board, "\t", ""),
    "blank lines gone": lambda board: re.sub("\n+", "\n", columns(board)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("board", [DEALT, MIDDLE], ids=["dealt", "middle"])
def test_forms_that_people_use(form, board):
    imported = read_text(FORMS[form](board))
    assert (imported.game.board, imported.problem) == (board, None)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("between", [" ", "\n"])
def test_moves_may_follow_any_form(form, between):
    text = FORMS[form](MIDDLE)
    assert read_text(f"{text}\n{between.join(WINS[617][22:])}").game.board.won


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding):
    text = f"Désolé, coincé\r\n{MIDDLE}\r\n" if encoding == "cp1252" else columns(MIDDLE, str, label=": ")
    assert read_text(text.encode(encoding)).game.board == MIDDLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["#617", "617", "é\n#617"])
def test_a_short_file_with_a_byte_order_mark(text, encoding):
    assert read_text(f"\ufeff{text}".encode(encoding)).deal == 617


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["#617 · 2 cells", "#617\u00a0with 2 cells", "É…\n#617 with 2 cells"])
def test_a_short_file_without_a_byte_order_mark(text, encoding):
    assert read_text(text.encode(encoding)).game.board == DEALT.with_cells(2)


def test_a_file_from_dos_has_control_codes_for_suits():
    text = columns(MIDDLE, str).translate(str.maketrans("♥♦♣♠", "\x03\x04\x05\x06"))
    assert read_text(f"{text}\x1a".encode()).game.board == MIDDLE


@settings(max_examples=sample_size(200))
@given(games())
def test_what_we_write_reads_back(game):
    assert read_text(str(game.board)).game.board == game.board
    assert game.board.won or read_text(grid(game.board)).game.board == game.board


@pytest.mark.full
@settings(max_examples=sample_size(150))
@given(games())
def test_any_form_gives_the_same_board_or_a_refusal(game):
    for name, form in (FORMS | MANGLED).items():
        with suppress(Unreadable):
            assert read_text(form(game.board)).game.board == game.board, f"{name}\n{form(game.board)}"


def test_cells_keep_their_places_in_fc_solves_spacing():
    text = str(after(1, "1b 2d").board)
    assert read_text(text.replace(" - 6S - 9C", "      6S      9C")).game.board == Board.parse(text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("7D", "KC", r"K♣ is on line 3 and again on line 5. 1 card is missing: 7♦"),
        ("7D ", "", "1 card is missing: 7♦"),
        ("7D", "7X", "Line 3: `7X` is not a card"),
        ("H-0", "H-Z", "Line 1: I can't read `H-Z` as a foundation"),
        ("H-0", "H-A", r"A♥ is at home and also on line 10"),
        ("\n: AD", " AD", "7 columns"),
        ("Freecells:", "Freecells: - \nFreecells:", "Line 3 repeats a label"),
    ],
)
def test_a_wrong_board_is_refused_by_card_or_line(old, new, cause):
    with pytest.raises(Unreadable, match=cause):
        read_text(str(DEALT).replace(old, new))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no board"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"KS " * 30_000, "64 KiB"),
        (b"3a 32", "no deal"),
        (b"Move a card from freecell 2 to stack 1", "no deal"),
        (" ".join(card.code for pile in DEALT.columns for card in pile).encode(), "the whole deck"),
    ],
    ids=["empty", "picture", "large", "moves", "moves in words", "a deck"],
)
def test_what_is_no_board(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_text(data)


@settings(max_examples=sample_size(300))
@given(st.binary(), st.sampled_from(sorted(FORMS)), st.integers(0, 400), st.integers(0, 40))
def test_any_bytes_raise_only_our_own_errors(noise, form, at, cut):
    good = FORMS[form](MIDDLE).encode()
    for data in (noise, good[:at] + noise + good[at + cut :]):
        with suppress(Unreadable):
            board = read_text(data).game.board
            assert Board.parse(str(board)) == board
