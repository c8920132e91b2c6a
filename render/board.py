"""The picture of a position."""

from collections.abc import Mapping

from PIL import Image

from engine.board import COLUMNS, HOME, Board, Cards, Move, Pile
from engine.cards import Card, Suit
from engine.game import Step
from engine.rules import next_for_home, run_length
from render import layout
from render.look import Look
from render.sprites import Mark, Sprites, sprites_for


def draw_board(
    board: Board, look: Look, last: Step | None = None, hint: Move | None = None, height: int | None = None
) -> Image.Image:
    """`last` is the step that led here. A `hint` is marked in its stead."""
    theme, translate, highlights = look
    sprites = sprites_for(theme)
    height = height or layout.height_for(max(map(len, board.columns)))
    image = sprites.table(height, board.cell_count).copy()
    move, mark, marked = _marks(board, last, hint)
    marks, needed = dict.fromkeys(marked, mark), next_for_home(board) if highlights else ()
    sprites.paste_label(image, HOME, Mark.NONE, translate)
    if move:
        sprites.paste_label(image, move.source, mark, translate)
        sprites.paste_label(image, move.target, mark, translate, filled=True)

    def slot_mark(pile: Pile) -> Mark:
        return mark if move and pile in (move.source, move.target) else Mark.NONE

    def shelve(card: Card | None, x: int, empty: Image.Image) -> None:
        shelf = theme.shelf
        sprite = (
            sprites.card(card, marks.get(card, Mark.NONE), shelf, shelf, card in needed) if card else empty
        )
        image.paste(sprite, (x, layout.SHELF_TOP))

    for pile, cell in zip(board.cell_names, board.cells, strict=True):
        shelve(cell[0] if cell else None, layout.left(pile), sprites.slot(theme.shelf, slot_mark(pile)))
    for suit in Suit:
        awaited = hint is not None and hint.target == HOME and board.moving(hint)[0].suit == suit
        empty = sprites.slot(theme.shelf, mark if awaited else Mark.NONE, suit)
        shelve(Card(board.home[suit], suit) if board.home[suit] else None, layout.home_left(suit), empty)

    for pile, column in zip(COLUMNS, board.columns, strict=True):
        if column:
            buried = len(column) - run_length(column) if highlights else 0
            cards = _column(sprites, column, layout.spacing(len(column), height), marks, needed, buried)
        else:
            cards = sprites.slot(theme.table, slot_mark(pile))
        image.paste(cards, (layout.left(pile), layout.COLUMN_TOP))
    return image


def _column(
    sprites: Sprites, cards: Cards, spacing: int, marks: Mapping[Card, Mark], needed: Cards, buried: int
) -> Image.Image:
    """The first `buried` cards are shaded, and a gap parts them from the rest."""
    rows: list[bytes | memoryview] = []
    beneath, showing = sprites.theme.table, spacing * layout.CARD_WIDTH
    for depth, card in enumerate(cards, 1):
        mark = marks.get(card, Mark.BURIED if depth <= buried else Mark.NONE)
        pixels = sprites.pixels(card, mark, beneath, card in needed)
        rows.append(pixels[:showing] if depth < len(cards) else pixels)
        beneath = sprites.papers[mark]
        if depth == buried:
            rows.append(sprites.gap)
            beneath = sprites.theme.table
    column = b"".join(rows)
    return Image.frombuffer(
        "P", (layout.CARD_WIDTH, len(column) // layout.CARD_WIDTH), column, "raw", "P", 0, 1
    )


def _marks(board: Board, last: Step | None, hint: Move | None) -> tuple[Move | None, Mark, set[Card]]:
    """The move to point out, its colour, and the cards that take that colour."""
    if hint:
        cards = board.moving(hint)
        onto = (Card(cards[0].rank - 1, cards[0].suit),) if hint.target == HOME else board[hint.target][-1:]
        return hint, Mark.HINTED, {*cards, *onto}
    if last:
        return last.move, Mark.MOVED, {*last.cards, *(card for _, card in last.automatic)}
    return None, Mark.NONE, set()
