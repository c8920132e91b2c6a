"""The commands that need neither Discord nor a database."""

import json
import re
import sys
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from tqdm import tqdm

from bot.errors import HostError
from bot.model.vocabulary import moves_in_english
from engine import notation
from engine.board import ALL_CELLS, Board
from engine.deals import LAST_DEAL, deal
from engine.errors import Unreadable
from engine.exchange.reader import read_text
from engine.exchange.text import MAX_BYTES
from engine.game import Game
from engine.solver.answers import Effort
from render.board import draw_board
from render.look import Look
from render.png import png
from render.theme import theme_named

EXACT_MEMORY = 512 * 2**20  # which keeps the whole process under 1 GiB


def show(board: str, picture: Path | None, cells: int | None) -> None:
    game = read_game(board, cells)
    if picture:
        try:
            picture.write_bytes(
                png(draw_board(game.board, Look(theme_named(), translate=str, highlights=False), game.last))
            )
        except OSError as error:
            raise HostError(f"Can't write {picture}: {error.strerror}") from None
    print(game.board)


def solve_all(
    boards: list[str], effort: str, as_json: bool, seconds: float, cells: int | None = None
) -> None:
    # All are read first, so that a mistake in the last shows before any work.
    batches = [_batch(board, cells) for board in boards]
    total = sum(len(batch) for batch in batches)
    with tqdm(
        total=total, unit="deal", leave=False, disable=total < 2 or not sys.stderr.isatty()
    ) as progress:
        for name, entry in (
            (name, entry) for name, batch in zip(boards, batches, strict=True) for entry in batch
        ):
            label, board = (entry, _dealt(entry, cells)) if isinstance(entry, int) else (name, entry)
            answer = _answer(board, Effort(effort), seconds)
            progress.write(
                json.dumps({"board": label, **answer})
                if as_json
                else f"{label}: {_words(answer, board.cell_count)}"
            )
            progress.update()


def _answer(board: Board, effort: Effort, seconds: float) -> dict[str, Any]:
    from engine.solver.exact import shortest
    from engine.solver.solve import solve

    is_exact = effort is Effort.EXACT
    found = shortest(board, seconds, memory=EXACT_MEMORY) if is_exact else solve(board, effort)
    game, moves = Game.begin(board), []
    for move in found.line:
        moves.append(notation.write(game.board, move))
        game = game.play(move)
    return {"verdict": found.verdict, "moves": moves} | ({"at_least": found.at_least} if is_exact else {})


def _words(answer: dict[str, Any], cells: int) -> str:
    """In a form that `/import` reads."""
    verdict, moves, at_least = answer["verdict"], answer["moves"], answer.get("at_least")
    if not moves:
        return str(verdict)
    proof = " (the shortest)" if at_least == len(moves) else f" (at least {at_least})" if at_least else ""
    fewer = f" with {cells} cell{'s' * (cells != 1)}" if cells < ALL_CELLS else ""
    return f"{verdict} in {len(moves)}{fewer}{proof}: {' '.join(moves)}"


def _batch(board: str, cells: int | None) -> range | list[Board]:
    if not (numbers := re.fullmatch(r"(\d+)(?:-(\d+))?", board)):
        return [read_game(board, cells).board]
    first, last = _number(numbers[1]), _number(numbers[2] or numbers[1])
    if not 1 <= first <= last <= LAST_DEAL:
        raise HostError(f"{board}: deals are numbered from 1 to {LAST_DEAL:,}, and a range runs upward.")
    return range(first, last + 1)


def _number(digits: str) -> int:
    """By way of Decimal, because `int` refuses thousands of digits with an error of its own."""
    return int(Decimal(digits))


def _dealt(number: int, cells: int | None) -> Board:
    return deal(number) if cells is None else deal(number, cells)


def read_game(board: str, cells: int | None = None) -> Game:
    """`board` is a deal number or the name of a file. `cells` overrules the number that a file gives."""
    if board.isdecimal():
        return Game.begin(_dealt(_number(board), cells))
    try:
        with Path(board).open("rb") as file:
            imported = read_text(file.read(MAX_BYTES + 1), True, moves_in_english)
        if imported.problem:
            raise Unreadable(imported.problem)
        for remark in imported.remarks:
            print(f"{board}: {remark}", file=sys.stderr)
        game = imported.game
        return game if cells is None else replace(game, board=game.board.with_cells(cells))
    except OSError as error:
        raise HostError(f"{board} is neither a deal number nor a file I can read: {error.strerror}") from None
    except Unreadable as error:
        raise HostError(f"{board}: {error}") from None
