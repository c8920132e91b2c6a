from datetime import date

import pytest

from bot.model import vocabulary
from bot.model.typed_dates import read_date
from engine import notation
from engine.typed import play_text
from tests.support.boards import after


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 zelle", "3a"),
        ("Spalte 3 in Zelle b", "3b"),
        ("3 a la celda b", "3b"),
        ("3 vers cellule c", "3c"),
        ("3 para a célula d", "3d"),
        ("3 a", "3a"),
        ("3 to cell b!", "3b"),
        ("¿3 a b?", "3b"),
        ('"3 b"', "3b"),
        ("2 de coeur en cellule", "3a"),
    ],
)
def test_moves_in_the_players_words(typed, meant):
    assert play_text(after(1), vocabulary.moves_in_english(typed)).board == after(1, meant).board


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("5 a 8 y 6 a 5", "58 65"),
        ("5 à 8, 6 à 5", "58 65"),
        ("de 3 a 7", "37"),
        ("mover columna 3 a columna 7", "37"),
        ("3 a b", "3b"),
        ("3 a base", "3h"),
        ("a base", "ah"),
        ("3 a 7 b", "3a 7b"),
        ("37 a 2", "37 a2"),
    ],
)
def test_a_is_to_or_a_cell(typed, meant):
    assert notation.read(vocabulary.moves_in_english(typed))[0] == notation.read(meant)[0]


def test_a_run_of_two_goes_to_a_column_whose_word_took_the_preposition_with_it():
    assert notation.read(vocabulary.moves_in_english("9♥ 8♠ para a coluna 7")) == notation.read("9♥ to 7")


def test_dates_in_the_players_words():
    typed = ["ontem", "Gestern", "hier", "ayer", "Montag", "segunda", "aujourd’hui", "anteayer"]
    assert [read_date(text, date(2031, 3, 4)).day for text in typed] == [3, 3, 3, 3, 3, 3, 4, 2]
    assert vocabulary.moves_in_english("3 a 7") == "3 to 7"
