"""What looks like cards or moves is used, named or refused, also in forms that the reader does not know."""

import random
import re

import pytest

from bot.language import LANGUAGES
from engine import notation
from engine.board import CELLS, HOME
from engine.cards import DECK
from engine.deals import deal
from engine.errors import Unreadable
from tests.engine.test_reading_boards import DEALT, MIDDLE, columns, rows
from tests.support.boards import after
from tests.support.lines import WINS
from tests.support.reading import read_text
from tests.support.samples import sample_size

WON = after(617, " ".join(WINS[617]))
MOVES = list(zip(WON.positions(), (step.move for step in WON.line), strict=False))
SPELLED = "ace two three four five six seven eight nine ten jack queen king"


def rank(card):
    return str(card)[:-1]


def spelled(card):
    return f"{SPELLED.split()[card.rank - 1]} of {card.words.split()[-1]}"


def indexed(letters):
    return lambda card: str(card).translate(str.maketrans("JQK", letters))


STRANGE_CARDS = {
    "underscores": lambda card: f"_{card.code}",
    "angles": lambda card: f"<{card.code}>",
    "a dash": lambda card: f"{rank(card)}-{card.code[1]}",
    "numbered ranks": lambda card: f"{card.code[1]}{card.rank:02}",
    "numbered ranks first": lambda card: f"{card.rank}{card.code[1]}",
    "numbers": lambda card: str(DECK.index(card) + 1),
    "German suits": lambda card: ("Kr", "Ka", "He", "Pi")[card.suit] + rank(card),
    "French suits": lambda card: rank(card) + "TKCP"[card.suit],
    "German letters": lambda card: card.code.translate(str.maketrans("JQ", "BD")),
    "Dutch indices": indexed("BVH"),
    "emoji names": lambda card: f":{card.code}:",
    "file names": lambda card: f"{rank(card)}_{card.words.split()[-1]}",
    "one word": lambda card: spelled(card).replace(" of ", ""),
    "table cells": lambda card: f"<td>{card.code}</td>",
    "bold": lambda card: f"[b]{card.code}[/b]",
    "a space": lambda card: f"{card.code[0]} {card.code[1]}",
    "suits in full": lambda card: f"{rank(card)} {card.words.split()[-1]}",
}
TITLES = ["", "Deal 617, where I am now\n", "#617\n\n", "617\n"]


def spoiled_board(chance, board):
    """Some or all of its cards in a strange form, and perhaps without some of its lines."""
    strange, share = STRANGE_CARDS[chance.choice(sorted(STRANGE_CARDS))], chance.choice([0, 0.05, 0.5, 1, 1])
    names = {card: strange(card) if chance.random() < share else card.code for card in DECK}
    layout = chance.choice(
        [
            lambda: columns(board, names.get),
            lambda: columns(board, names.get, ", ", "Column {}: "),
            lambda: columns(board, names.get, label=": "),
            lambda: rows(board, "  ", card=names.get),
        ]
    )
    lines = layout().splitlines()
    if strange is STRANGE_CARDS["numbers"]:  # half of such a board cannot be told from moves
        return "\n".join(lines)
    return "\n".join(lines[chance.choice([0, 0, 2]) : chance.choice([None, None, 6])])


@pytest.mark.parametrize("seed", range(10))
def test_a_spoiled_board_is_read_or_refused_whatever_stands_above_it(seed):
    chance = random.Random(seed)
    for _ in range(sample_size(200)):
        board = after(617, " ".join(WINS[617][: chance.randint(1, 25)])).board
        text = chance.choice(TITLES) + spoiled_board(chance, board)
        try:
            imported = read_text(text)
        except Unreadable:
            continue
        assert (imported.game.board, imported.problem) == (board, None), text


def pile(name, column="column {}", cell="cell {}", home="home"):
    return home if name == HOME else (cell if name in CELLS else column).format(name)


def by_card(board, move, name):
    onto = move.target != HOME and board[move.target]
    return name(board.moving(move)[0]), name(onto[-1]) if onto else pile(move.target)


def said_in(language, aloud):
    return lambda board, move: language(notation.describe(board, move, aloud))


KNOWN_MOVES = {
    **{f"{code} {aloud}": said_in(one, aloud) for code, one in LANGUAGES.items() for aloud in (False, True)},
    "a suggestion": lambda board, move: f"{notation.write(board, move)} · {notation.describe(board, move)}",
    "spelled ranks": lambda *move: "the {} onto the {}".format(*by_card(*move, spelled)),
    "German piles": lambda _, move: " nach ".join(
        pile(one, "Spalte {}", "Zelle {}", "Ziel") for one in move[:2]
    ),
    "Spanish piles": lambda _, move: f"de {move.source} a {move.target}",
    "French piles": lambda _, move: " vers la ".join(
        pile(one, "colonne {}", "cellule {}", "fondation") for one in move[:2]
    ),
}
STRANGE_MOVES = {
    "a verb": lambda *move: "{} goes over {}".format(*by_card(*move, spelled)),
    "a misspelled rank": lambda *move: "{} to {}".format(*by_card(*move, lambda card: "x" + spelled(card))),
    "stacks": lambda _, move: "take stack {} and drop it at {}".format(
        *(pile(one, "stack {}") for one in move[:2])
    ),
    "German ranks": lambda *move: "{} auf {}".format(*by_card(*move, lambda card: "Kreuz Sechs")),
    "Spanish ranks": lambda *move: "el {} sobre {}".format(*by_card(*move, lambda card: "seis de corazones")),
    "Italian piles": lambda _, move: " verso ".join(
        pile(one, "colonna {}", "cella {}", "base") for one in move[:2]
    ),
    "prefixes": lambda _, move: "-".join(pile(one, "t{}", "f{}", "h") for one in move[:2]),
    "ranks alone": lambda *move: "{} on {}".format(*by_card(*move, lambda card: spelled(card).split()[0])),
    "a function": lambda _, move: f"move({move.source!r}, {move.target!r}, size={move.size})",
    **{
        name: lambda *move, form=form: "{} to {}".format(*by_card(*move, form))
        for name, form in STRANGE_CARDS.items()
        if "number" not in name
    },
}


@pytest.mark.parametrize("form", KNOWN_MOVES)
@pytest.mark.parametrize("between", ["\n", ", "])
def test_whatever_move_reads_an_import_reads(form, between):
    if (form, between) != ("a suggestion", ", "):  # `/move` takes one label at a time too
        imported = read_text("#617\n" + between.join(KNOWN_MOVES[form](*move) for move in MOVES))
        assert (imported.game.board, imported.problem, imported.remarks) == (WON.board, None, ())


@pytest.mark.parametrize("form", STRANGE_MOVES)
def test_a_strange_move_among_others_is_played_or_named_by_its_line(form):
    chance = random.Random(form)
    for _ in range(sample_size(40)):
        known, length = KNOWN_MOVES[chance.choice(sorted(KNOWN_MOVES))], chance.randint(2, 14)
        lines, place = [known(*move) for move in MOVES[:length]], chance.randrange(length)
        lines[place] = STRANGE_MOVES[form](*MOVES[place])
        game, _, _, problem, remarks = read_text(text := "\n".join(["#617", *lines]))
        is_named = re.search(rf"line {place + 2}\b|Move {place + 1} ", " ".join([problem or "", *remarks]))
        assert is_named or game.line == WON.line[:length], text


@pytest.mark.parametrize("letters", ["BDK", "VDR"])
@pytest.mark.parametrize("suit_first", [False, True])
def test_german_and_french_indices_are_read_beside_a_symbol(letters, suit_first):
    def name(card):
        written = indexed(letters)(card)
        return written[-1] + written[:-1] if suit_first else written

    assert read_text(columns(MIDDLE, name)).game.board == MIDDLE


def test_german_letters_are_answered_with_how_to_write_a_card():
    with pytest.raises(Unreadable, match=r"Line 2: `BD` is not a card. Write a rank \(A, 2-10, J, Q, K\)"):
        read_text("#617\n" + columns(DEALT, STRANGE_CARDS["German letters"]))


@pytest.mark.parametrize("label", ["column: ", "Cascade: ", "Spalte {}: ", "Colonne {} : "])
def test_a_columns_label_needs_neither_a_number_nor_english(label):
    assert read_text(columns(MIDDLE, label=label)).game.board == MIDDLE


def test_two_boards_are_refused():
    with pytest.raises(Unreadable, match="Line 12 looks like a second board"):
        read_text(f"{DEALT}\nAnd now:\n{MIDDLE}")


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("Q wrote:\n> Game 617. I tried 3a 3b 1c and got stuck.\n\nPlay this:\n2a 27 4b", 2),
        ("[quote=Q]#617\n3a 3b 1c[/quote]\n2a 27 4b", 2),
        ("Play 2a 27 4b\n\nOn Monday, Q wrote:\n> #617\n> 3a 3b 1c", 5),
        (">> #617\n>> 3a 3b 1c\n> 2a 27 4b\nThanks!", 2),
        ("#617\n> 3a 3b 1c\n2a 27 4b", 2),
    ],
)
def test_quoted_moves_give_way_to_the_replys_own(text, quoted):
    game, _, _, problem, remarks = read_text(text)
    assert (game.line, problem) == (after(617, "2a 27 4b").line, None)
    assert remarks == (f"I did not play `3a` on line {quoted}.",)


@pytest.mark.parametrize("text", ["> #617\n> 2a 27\n> 4b\nIs this right?", ">>> #617 2a 27\n4b"])
def test_quoted_moves_are_played_if_there_are_no_others(text):
    assert read_text(text).game.line == after(617, "2a 27 4b").line


@pytest.mark.parametrize("age", ["3d", "2h", "12h", "4w", "5m", "3d ago", "· 1d"])
@pytest.mark.parametrize(
    "post",
    [
        "#617\n2a 27\n\nName\n{}",
        "#617\nName\n{}\n2a 27",
        "#617\nName\n{}\n\n2a\n27",
        "#617\nName\n{}\n2 to a\n2 to 7",
    ],
)
def test_a_posts_age_is_no_move(age, post):
    imported = read_text(post.format(age))
    assert (imported.game.line, imported.problem) == (after(617, "2a 27").line, None)


@pytest.mark.parametrize(
    "text", ["#617\n3d", "#617\nMy move:\n3d", "#617\nMy try\n3d\n2a", "#617\n2a 27\n3d"]
)
def test_a_move_that_looks_like_an_age_is_played(text):
    assert read_text(text).game.board["d"]


@pytest.mark.parametrize(
    "title", ["Solution for 617:", "My solution to 617", "Lösung für 617:", "After 150 tries, 617 is solved:"]
)
def test_a_number_in_a_sentence_is_the_deal_if_the_moves_fit_it(title):
    imported = read_text(f"{title}\n2a 27 4b")
    assert (imported.deal, imported.game.moves) == (617, 3)
    assert imported.remarks == (() if "olution" in title else ("I took 617 for the deal's number.",))


def test_moves_that_fit_any_deal_do_not_make_a_number_one():
    with pytest.raises(Unreadable, match="no deal number"):
        read_text("I have lost 250 in a row\n2a 3b")


@pytest.mark.parametrize("text", ["PySolFC game #74321", "Seed #617\n2a 3b", "NetCELL #617\n12 34"])
def test_a_number_that_may_be_another_programs_gets_a_remark(text):
    assert "as Microsoft does" in read_text(text).remarks[0]


@pytest.mark.parametrize("text", ["#74321", "Deal 617\nAutoplay: on\n2a", "PySolFC game #617\n2a 27"])
def test_a_bare_number_or_one_that_the_moves_bear_out_gets_none(text):
    assert read_text(text).remarks == ()


@pytest.mark.parametrize("text", ["#905-5", "Game 905-12\n2a"])
def test_a_number_with_a_level_is_refused(text):
    with pytest.raises(Unreadable, match=r"`905-\d+` is not a deal number of Microsoft's"):
        read_text(text)


def test_lines_that_are_not_mentioned_are_counted():
    remarks = read_text(f"{deal(617)}\n" + "The QS is still buried\n" * 7).remarks
    assert (len(remarks), remarks[-1]) == (4, "I passed over 4 more such lines.")


def test_nothing_is_played_after_a_move_that_is_not_understood():
    imported = read_text("#617\nking of spades to the first free cell\n4 of hearts to a cell")
    assert imported.problem.startswith("Move 1 is unreadable: `k♠ to") and not imported.game.moves


def test_a_line_is_mentioned_in_its_own_language():
    remarks = read_text("Spiel 617\nPik-König in Zelle a\n\nKreuz Sechs nach links").remarks
    assert remarks[0] == "I did not play `kreuz sechs nach links` on line 4."


def test_two_lists_that_can_be_played_in_a_row_get_a_remark():
    imported = read_text("#617\nI tried 3a 3b 1c\n\nStart again with this:\n2d 27")
    assert "line 5. If those are two lists" in imported.remarks[0]


@pytest.mark.parametrize("moves", ["2a\n27\n", "2a 27 "])
def test_a_dash_makes_a_signature_of_what_would_be_a_typo(moves):
    assert read_text(f"#617\n{moves}-Dan").problem is None
    assert "`dan`" in read_text(f"#617\n{moves}Dan").problem


@pytest.mark.parametrize("typo", ["de", "la", "d to e"])
def test_a_typo_is_not_taken_for_a_word_of_another_language(typo):
    assert read_text(f"#617\n2a {typo} 27").problem.startswith(f"Move 2 is unreadable: `{typo}`")


@pytest.mark.parametrize(
    "moves",
    [
        "1. 8 à 3\n2. 5 à 3",
        "- 8 a 3\n- 5 a 3",
        "Jugadas: 8 a 3, 5 a 3",
        "Herzdame auf Kreuzkönig\nKreuzbube auf Herzdame",
        "♥D auf ♣K\n♣B auf ♥D",
        "83 53\nFour of hearts to a free cell is a mistake.",
        "83 53\n\n3d\nLike\nReply",
        "[quote]I tried 3a 3b 1c[/quote] 83\n53",
        "83 53\n\nMon 90 Tue 100 Wed 95 Thu 80 Fri 70",
        "83 53\n\n06 12 34 56 78",
    ],
)
def test_two_moves_as_a_post_has_them(moves):
    imported = read_text(f"#617\n{moves}")
    assert (imported.game.line, imported.problem) == (after(617, "83 53").line, None)


@pytest.mark.parametrize(
    "text",
    ["#617\n{}\nnow the tricky part\n4d\n{}", "> #617\n> {} 4d {}\nThanks! I had tried 3a 3b 1c before."],
)
def test_what_seems_to_be_an_age_or_a_quote_is_played_if_that_wins(text):
    assert read_text(text.format(" ".join(WINS[617][:7]), " ".join(WINS[617][8:]))).game.board.won


@pytest.mark.parametrize("between", [" -> ", "\n{} "])
def test_a_strange_list_of_moves_is_not_taken_for_a_board(between):
    text = "".join(between.format(place) + move for place, move in enumerate(WINS[617], 1)).lstrip(" ->")
    assert "is not a move" in read_text(f"#617\n{text}").problem


@pytest.mark.parametrize("line", ["2. 5 à 3", "J'ai joué 5 à 3 hier", "queen on king"])
def test_what_is_nearly_a_move_is_named_also_far_from_the_others(line):
    assert "on line 4." in read_text(f"#617\n83 53\n\n{line}").remarks[0]


def test_a_quoted_export_takes_none_of_the_replys_moves_back():
    assert read_text("> #617\n> 3a\n> Undone:\n> 3b\n83 53 32").game.moves == 3
