"""Coverage-guided fuzzing of the move, board and solution readers. Needs `pip install atheris`.

Arguments go to libFuzzer: a folder of sample files, and options such as -max_total_time=120.
"""

import sys
from contextlib import suppress

import atheris  # type: ignore[import-not-found,import-untyped,unused-ignore]

with atheris.instrument_imports(include=["engine"]):
    from bot.model.vocabulary import moves_in_english
    from engine.board import Board
    from engine.deals import deal
    from engine.errors import FreeCellError
    from engine.exchange.reader import read_text
    from engine.exchange.writer import write_game
    from engine.game import Game
    from engine.typed import play_text


def try_input(data: bytes) -> None:
    with suppress(FreeCellError):
        play_text(Game.begin(deal(6)), data.decode(errors="replace"))
    try:
        imported = read_text(data, True, moves_in_english)
    except FreeCellError:
        return
    assert Board.parse(str(imported.game.board)) == imported.game.board
    exported = write_game(imported.game, imported.deal)
    assert read_text(exported, True, moves_in_english).game.line == imported.game.line


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
