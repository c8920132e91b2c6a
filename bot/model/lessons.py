"""The positions of /learn. Each teaches one thing."""

from typing import NamedTuple

from engine.board import Board, Move
from engine.phrase import say


class Lesson(NamedTuple):
    teaching: str
    board: Board
    move: Move | None = None  # that wins it, and that the player is told to make


def _board(home: str, cells: str, columns: str) -> Board:
    lines = [f"Foundations: {home}", f"Freecells: {cells}", *(f": {column}" for column in columns.split("|"))]
    return Board.parse("\n".join(lines))


LESSONS = (
    Lesson(
        say("Cards go **home** by suit, from ace to king. Send the A♥ home, and the rest follow."),
        _board("H-0 C-K D-K S-K", "- - - -", "9H 5H AH | TH 6H 2H | JH 7H 3H | QH 8H 4H | KH | | |"),
        Move("1", "h"),
    ),
    Lesson(
        say("Home needs the 8♥, but the K♥ covers it. A **cell** holds any one card."),
        _board("H-7 C-J D-J S-J", "- - - -", "QC 8H KH | QS 9H | QD TH | JH | QH | KC | KS | KD"),
        Move("1", "a"),
    ),
    Lesson(
        say("The cells are full. A card can go **on one that is a rank higher and of the other colour**."),
        _board("H-7 C-J D-T S-8", "KS KC KD KH", "QC 9S 8H TS | JH | JD 9H | TH | JS | QH | QS | QD"),
        Move("1", "2"),
    ),
    Lesson(
        say("An **empty column** takes any card, even a king."),
        _board("H-7 C-T D-T S-T", "QD KC KS KD", "JC 8H KH | JS 9H | JD TH | JH | QH | QC | QS |"),
        Move("1", "8"),
    ),
    Lesson(
        say("Cards in order, like Q♠ J♦ 10♠, are a **run**. Two empty cells let these three move as one."),
        _board("H-6 C-K D-9 S-8", "KS QD - -", "9S 7H QS JD TS | KH | TD 8H | KD 9H | TH | JH | QH | JS"),
        Move("1", "2", 3),
    ),
    Lesson(
        say("Your turn: **dig out the cards that home needs next**, here the nines. Three moves can do it."),
        _board(
            "H-8 C-8 D-8 S-8",
            "TC QD - -",
            "JH | QC KS | TD 9C TH JC | QH JS | QS JD TS | KH | 9S 9D 9H KC | KD",
        ),
    ),
)
