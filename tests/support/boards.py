"""Boards drawn as they lie on the table."""

from hypothesis import strategies as st

from engine.board import PILES, Board
from engine.cards import BY_CODE, Suit
from engine.deals import LAST_DEAL, deal
from engine.game import Game
from engine.rules import moves_from
from engine.typed import play_text
from tests.support.lines import WINS


def drawn(columns, cells="", home=""):
    """Columns side by side, exposed cards lowest, `..` for none. Cards that do not matter are left out."""
    rows = [line.split() for line in columns.strip().splitlines()]
    piles = [tuple(BY_CODE[row[x]] for row in rows if x < len(row) and row[x] != "..") for x in range(8)]
    piles += [() if code == ".." else (BY_CODE[code],) for code in [*cells.split(), *[".."] * 4][:4]]
    tops = {BY_CODE[code].suit: BY_CODE[code].rank for code in home.split()}
    return Board(tuple(piles), tuple(tops.get(suit, 0) for suit in Suit))


def after(number, moves="", cells=4):
    game = Game.begin(deal(number, cells))
    return play_text(game, moves) if moves else game


def codes(cards):
    return " ".join(card.code for card in cards)


def legal_moves(board):
    return [move for pile in PILES for move in moves_from(board, pile)]


@st.composite
def games(draw):
    """Random play from a random deal, or from along a winning line, where columns are empty."""
    if draw(st.booleans()):
        game = Game.begin(deal(draw(st.integers(1, LAST_DEAL))), autoplay=draw(st.booleans()))
    else:
        number = draw(st.sampled_from(sorted(WINS)))
        game = after(number, " ".join(WINS[number][: draw(st.integers(15, len(WINS[number]) - 1))]))
    for _ in range(draw(st.integers(0, 15))):
        if moves := legal_moves(game.board):
            game = game.play(draw(st.sampled_from(moves)))
    return game


def disguised(board):
    """With the colours swapped, and the columns in reverse order."""
    home, cells, *columns = str(board).translate(str.maketrans("CDHS", "DCSH")).splitlines()
    return Board.parse("\n".join([home, cells, *reversed(columns)]))
