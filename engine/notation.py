"""Reading moves as people type them, and writing them back. Reading needs no board; `resolve` does."""

import re
from functools import lru_cache

from engine.board import CELLS, COLUMNS, HOME, Board, Cards, Move, Pile
from engine.cards import BY_NAME, Card
from engine.errors import Unreadable, illegal, quote, unreadable
from engine.phrase import Phrase, say, say_counted, say_in
from engine.rules import covered, first_empty_cell, judge, no_fit, run_length
from engine.scanner import ANY_CELL, HOW_TO, PILE, Scanner, Wish, plain_text, split_label

MAX_TEXT = 6000
_AROUND_A_PILE = re.compile(r"^(?:(?:FROM|THE|COLUMN|COL|FREE ?CELL|CELL)\s*)+|\s+(?:TO )?HOME$")


def read(text: str) -> list[list[Wish]]:
    """The ways to read `text` as moves: one, or more when it is both piles and cards, like `6c 7d`."""
    if len(text) > MAX_TEXT:
        raise Unreadable(
            say_counted(
                "That is too long: I take up to {n:,} character of moves at once.",
                "That is too long: I take up to {n:,} characters of moves at once.",
                MAX_TEXT,
            )
        )
    # The bot's labels give a move twice, as in `3a · 2♥ to cell a`, or after its pile: `3 · 2♥ to cell a`.
    moves, remark = split_label(plain_text(text))
    if remark and PILE.fullmatch(moves):
        return _readings(remark)
    readings = _readings(moves)
    if remark and not remark.endswith("…") and not _restates(remark, most=max(map(len, readings))):
        raise Unreadable(
            # Translators: the dot is the one in a label such as `3a · 2♥ to cell a`. {how_to} is sentences.
            say(
                "{text} has moves that do not stand before the dot. {how_to}",
                text=quote(remark.lower()),
                how_to=HOW_TO,
            )
        )
    return readings


def _restates(remark: str, most: int) -> bool:
    """Whether it can be the label's own cards, and not more moves that someone has typed after them."""
    wishes = _readings(remark)[-1]
    return len(wishes) <= most and all(isinstance(wish.source, Card) for wish in wishes)


def _readings(plain: str) -> list[list[Wish]]:
    readings, failures = [], []
    for name_cells in (False, True) if "CELL" in plain else (False,):
        for prefer_cards in (False, True):
            scanner = Scanner(plain, prefer_cards, name_cells)
            try:
                reading = scanner.wishes()
            except Unreadable as failure:
                failures.append((scanner.at, name_cells, failure))
            else:
                if reading not in readings:
                    readings.append(reading)
    if not readings:
        raise max(failures[::2], key=lambda failure: failure[:2])[2]  # that got furthest, reading piles
    return readings


def read_pile(text: str) -> Pile | Card:
    """One pile, or the card that stands for it."""
    name = _AROUND_A_PILE.sub("", split_label(plain_text(text))[0].rstrip(".!? "))
    if name.lower() in (*COLUMNS, *CELLS, HOME):
        return name.lower()
    if name in BY_NAME:
        return BY_NAME[name]
    raise unreadable("{text} is not a pile: columns are `1`-`8` and cells are `a`-`d`.", text=quote(text))


def resolve(board: Board, wish: Wish) -> Move:
    """The legal move that `wish` means on this board. Raises Illegal with the cause."""
    source, target, size = wish
    if isinstance(source, Card):
        card, source = source, board.find(source)
        if source == HOME:
            raise illegal("{card} is home. Only undo brings it back.", card=card)
        if isinstance(target, Card) and not card.fits_on(target):
            raise no_fit(card, target)
        size = len(board[source]) - board[source].index(card)
        onto_column = isinstance(target, Card) or target in COLUMNS
        if size > (run_length(board[source]) if onto_column else 1):
            raise covered(board[source], card)
    if isinstance(target, Card):
        onto, target = target, board.find(target)
        if target == HOME:
            raise illegal("{card} is home, so nothing can go on it.", card=onto)
        if target in CELLS:
            raise illegal("{card} is in cell {pile}, so nothing can go on it.", card=onto, pile=target)
        if board[target][-1] != onto and target != source:
            raise covered(board[target], onto)
    if target == ANY_CELL:
        target = first_empty_cell(board)
    return judge(board, source, target, size)


def write(board: Board, move: Move) -> str:
    """The shortest notation that every dialect reads alike: a count only where there is a choice."""
    choice = move.target in COLUMNS and not board[move.target] and run_length(board[move.source]) > 1
    return str(move) if choice else move.source + move.target


def describe(board: Board, move: Move, aloud: bool = False) -> Phrase:
    """The move in cards: `9♥ on 10♠`, `9♥ 8♠ to column 4`, `5♦ home`. `aloud` names the cards in full."""
    pile = () if move.target == HOME else board[move.target]
    return _described(board.moving(move), pile[-1] if pile else move.target, aloud)


@lru_cache(4096)  # every board describes all its moves, and a phrase costs more to make than to find
def _described(cards: Cards, target: Pile | Card, aloud: bool) -> Phrase:
    moving = _named(cards, aloud)
    if isinstance(target, Card):
        # Translators: a move, on a button, so keep it short. Cards are "9♥" or "9 of hearts".
        return say_in("move", "{cards} on {onto}", cards=moving, onto=_named((target,), aloud))
    if target == HOME:
        # Translators: the card goes to its foundation.
        return say_in("move", "{cards} home", cards=moving)
    if target in CELLS:
        return say_in("move", "{cards} to cell {pile}", cards=moving, pile=target)
    return say_in("move", "{cards} to column {pile}", cards=moving, pile=target)


def _named(cards: Cards, aloud: bool) -> str:
    if len(cards) <= (1 if aloud else 2):
        return cards[0].words if aloud else " ".join(map(str, cards))
    run = cards[0].words if aloud else f"{cards[0]}…{cards[-1]}"
    # Translators: {run} is the first card of a sequence, or its two ends: "9♥…7♦".
    return say_counted("{run} ({n} card)", "{run} ({n} cards)", len(cards), run=run)
