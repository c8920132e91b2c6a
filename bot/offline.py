"""The commands that need neither Discord nor a database."""

from pathlib import Path

from bot.errors import HostError
from engine.board import Board
from engine.deals import deal
from engine.game import Game
from render.board import draw_board
from render.png import png
from render.theme import theme_named


def show(board: str, picture: Path | None) -> None:
    game = read_game(board)
    if picture:
        try:
            picture.write_bytes(png(draw_board(game.board, theme_named(), game.last)))
        except OSError as error:
            raise HostError(f"Can't write {picture}: {error.strerror}") from None
    print(game.board)


def read_game(board: str) -> Game:
    """`board` is a deal number or the name of a file."""
    if board.isdecimal():
        return Game.begin(deal(int(board[:20])))
    try:
        return Game.begin(Board.parse(Path(board).read_text(encoding="utf-8")))
    except OSError as error:
        raise HostError(f"{board} is neither a deal number nor a file I can read: {error.strerror}") from None
    except ValueError as error:
        raise HostError(f"{board}: {error}") from None
