"""Why a try at a puzzle has failed."""

from bot.chat import words
from bot.language import _, listed, ngettext, translated
from bot.model.puzzles import Puzzle, PuzzleKind
from engine.board import Board, Cards
from engine.dead_end import movable, trap
from engine.game import Game
from engine.rules import next_for_home

_MOST_NAMED = 4  # cards


def lines(puzzle: Puzzle, game: Game, aloud: bool) -> list[str]:
    if puzzle.kind is PuzzleKind.WIN or not (step := game.last):
        return [_("**Not quite**: some cards are not home.")]
    move = f"**{words.move_in_brief(step.back(game.board), step.move, aloud)}**"
    return ["💥 " + _("No win is left after {move}.", move=move), _what_is_left(game.board, aloud)]


def _what_is_left(board: Board, aloud: bool) -> str:
    def named(cards: Cards) -> str:
        return listed(translated(card.words) if aloud else str(card) for card in cards)

    now, ever = movable([board]), movable(trap(board))
    if not now:
        return _("After that, no card can move.")
    if 0 < len(ever) <= _MOST_NAMED:
        return ngettext(
            "After that, only {cards} can move.",
            "After that, only {cards} can move.",
            len(ever),
            cards=named(ever),
        )
    if ever and (buried := _never_home(board)):
        return ngettext(
            "After that, {cards} can never get home.",
            "After that, {cards} can never get home.",
            len(buried),
            cards=named(buried),
        )
    if len(now) <= _MOST_NAMED:
        return ngettext(
            "After that, only {cards} can move, and every way on gets stuck.",
            "After that, only {cards} can move, and every way on gets stuck.",
            len(now),
            cards=named(now),
        )
    return _("After that, every way on gets stuck.")


def _never_home(board: Board) -> Cards:
    """Of the cards that home needs next in a trap."""
    return tuple(
        card for card in next_for_home(board) if all(one.home[card.suit] < card.rank for one in trap(board))
    )
