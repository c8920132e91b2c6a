"""Time and bytes per picture, beside plain Pillow drawing of the same boards."""

import statistics
import time
from collections.abc import Callable
from io import BytesIO

from PIL import Image, ImageDraw

from engine.board import CELLS, PILES, Board
from engine.cards import RANK_NAMES, Card, Suit
from engine.deals import deal
from engine.game import Game
from engine.typed import play_text
from render import layout
from render.board import draw_board
from render.look import Look
from render.pen import font
from render.png import png
from render.shapes import SUITS
from render.theme import theme_named
from tests.support.lines import WINS

THEME = theme_named()


def ours(board: Board) -> bytes:
    return png(draw_board(board, Look(THEME, str, highlights=True)))


def plain(board: Board) -> bytes:
    """What one would write first: every card afresh, in RGB, unsmoothed, saved with Pillow's defaults."""
    height = layout.height_for(max(map(len, board.columns)))
    image = Image.new("RGB", (layout.WIDTH, height), THEME.table)
    draw = ImageDraw.Draw(image)

    def card_at(card: Card, x: int, y: int) -> None:
        ink = THEME.inks[card.suit]
        draw.rounded_rectangle(
            (x, y, x + layout.CARD_WIDTH, y + layout.CARD_HEIGHT), 9, THEME.paper, THEME.edge
        )
        draw.text((x + 6, y + 35), RANK_NAMES[card.rank], ink, font(43), "ls")
        for across, down, radius in ((69, 21, 15), (46, 77, 24)):
            for polygon in SUITS[card.suit]:
                draw.polygon([(x + across + a * radius, y + down + b * radius) for a, b in polygon], ink)

    for pile in PILES:
        top = layout.SHELF_TOP if pile in CELLS else layout.COLUMN_TOP
        draw.text((layout.left(pile) + 46, top - 10), pile, THEME.label, font(31), "ms")
        for depth, card in enumerate(board[pile]):
            card_at(card, layout.left(pile), top + depth * layout.spacing(len(board[pile]), height))
    for suit in Suit:
        if board.home[suit]:
            card_at(Card(board.home[suit], suit), layout.home_left(suit), layout.SHELF_TOP)
    image.save(output := BytesIO(), "PNG")
    return output.getvalue()


def measure(picture: Callable[[Board], bytes], boards: list[Board]) -> tuple[float, float]:
    """Milliseconds and KiB per picture, in the best of five passes."""
    passes = []
    for _ in range(5):
        started = time.process_time()
        sizes = [len(picture(board)) for board in boards]
        passes.append(time.process_time() - started)
    return 1000 * min(passes) / len(boards), statistics.mean(sizes) / 1024


def main() -> None:
    games = [play_text(Game.begin(deal(number)), " ".join(line)) for number, line in WINS.items()]
    boards = [board for game in games for board in game.positions()]
    (fast, small), (slow, large) = measure(ours, boards), measure(plain, boards)
    print(f"sprites: {fast:6.2f} ms, {small:.0f} KiB\nplain:   {slow:6.2f} ms, {large:.0f} KiB")
    print(f"{slow / fast:.0f} times faster over {len(boards)} boards")


if __name__ == "__main__":
    main()
