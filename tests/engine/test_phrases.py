import ast
import pickle
import re
from pathlib import Path

import pytest

import engine
from engine import notation
from engine.errors import Ambiguous, FreeCellError
from engine.phrase import say
from engine.suggestions import for_board
from engine.typed import play_text, spell_out
from tests.support.boards import after
from tests.support.pseudo import Pseudo
from tests.support.reading import read_text

ROOT = Path(engine.__file__).parent
TREES = {path: ast.parse(path.read_text("utf-8")) for path in ROOT.rglob("*.py")}
NODES = [node for tree in TREES.values() for node in ast.walk(tree)]
ERRORS = {"FreeCellError", "Unreadable", "Ambiguous", "Illegal"}
MAKERS = {"joined", "not_a_move"} | {
    node.name
    for node in NODES
    if isinstance(node, ast.FunctionDef) and node.returns and ast.unparse(node.returns) == "Phrase"
}


def last_name(node):
    return ast.unparse(node).rpartition(".")[2]


def calls(tree, names):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and last_name(node.func) in names]


def is_phrase(node, tree):
    if isinstance(node, ast.IfExp):
        return is_phrase(node.body, tree) and is_phrase(node.orelse, tree)
    if isinstance(node, ast.Name | ast.Attribute):
        values = [
            other.value
            for other in (NODES if last_name(node).isupper() else ast.walk(tree))
            if isinstance(other, ast.Assign) and ast.unparse(other.targets[0]) == last_name(node)
        ]
        return bool(values) and all(is_phrase(value, tree) for value in values)
    return isinstance(node, ast.Call) and last_name(node.func) in MAKERS


def unmarked(tree):
    return [call.lineno for call in calls(tree, ERRORS) if not is_phrase(call.args[0], tree)]


def test_every_error_is_raised_with_a_phrase():
    assert not {path.name: lines for path, tree in TREES.items() if (lines := unmarked(tree))}
    assert unmarked(ast.parse("why = f'{say(x)}!'\nIllegal(why)\nUnreadable('No.')")) == [2, 3]


def test_every_template_is_a_literal():
    places = {"say": [0], "unreadable": [0], "illegal": [0], "say_in": [0, 1], "say_counted": [0, 1]}
    for tree in (tree for path, tree in TREES.items() if path.name != "errors.py"):  # which hands them on
        for call in calls(tree, places):
            texts = [call.args[place] for place in places[last_name(call.func)]]
            assert all(isinstance(text, ast.Constant) for text in texts), ast.unparse(call)


def assert_translatable(phrase):
    copy = pickle.loads(pickle.dumps(phrase))
    assert (copy, Pseudo()(copy)) == (phrase, Pseudo()(phrase))
    assert not re.search("[A-Za-z]{2}", re.sub("`.*?`", "", Pseudo()(copy)))


@pytest.mark.parametrize("text", ["a1", "11", "12", "1h", "12x5", "3a 3a", "3a 3", "qs", "", "3a zz"])
def test_a_refusal_can_be_translated_also_after_the_worker_has_pickled_it(text):
    with pytest.raises(FreeCellError) as caught:
        play_text(after(1), text)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), vars(copy)) == (type(caught.value), str(caught.value), vars(caught.value))
    assert_translatable(copy.phrase)


def test_readings_can_be_translated():
    doubt = Ambiguous(say("Eh?"), dict([spell_out(after(1), after(1, "3a 32"))]))
    assert_translatable(*doubt.readings.values())


@pytest.mark.parametrize("text", ["#1\n3a 3a", "#1\n3a 9z 32"])
def test_an_import_reports_in_phrases(text):
    imported = pickle.loads(pickle.dumps(read_text(f"With 2 cells, the QS is stuck\n{text}")))
    assert len(imported.remarks) == 3
    for phrase in (imported.problem, imported.dialect, *imported.remarks):
        assert_translatable(phrase)


@pytest.mark.parametrize("aloud", [False, True])
def test_moves_are_described_in_phrases(aloud):
    board = after(1, "3a").board
    for move in for_board(board):
        assert_translatable(notation.describe(board, move, aloud))
