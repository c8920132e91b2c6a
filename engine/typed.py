"""Playing what a player typed: all of it or none, and never a guess."""

from engine import notation
from engine.cards import Card
from engine.errors import Ambiguous, Illegal
from engine.game import Game, Playout
from engine.phrase import Joined, joined, say
from engine.scanner import Wish


def play_text(game: Game, text: str) -> Game:
    """The game after the moves in `text`. Raises Unreadable, Illegal or Ambiguous."""
    readings = notation.read(text)
    outcomes, refusals = [], []
    for wishes in readings:
        try:
            outcomes.append(play_wishes(game, wishes))
        except Illegal as refusal:
            refusals.append(refusal)
    if not outcomes:
        # Two cards that belong together were surely meant as cards.
        raise refusals[-1] if all(map(_names_a_fit, readings[-1])) else refusals[0]
    if any(other.line != outcomes[0].line for other in outcomes[1:]):
        meanings: dict[str, str] = dict(spell_out(game, outcome) for outcome in outcomes)
        raise Ambiguous(say("That can be read in more than one way. Which did you mean?"), meanings)
    return outcomes[0]


def play_wishes(game: Game, wishes: list[Wish]) -> Game:
    """Each wish is its own undo step. Those after the winning one are ignored."""
    playout = Playout(game)
    for place, wish in enumerate(wishes, 1):
        try:
            playout.play(notation.resolve(playout.board, wish))
        except Illegal as refusal:
            if len(wishes) == 1:
                raise
            # Translators: {move} is in notation, and {reason} is a whole sentence.
            message = say(
                "Move {place} of {total} (`{move}`): {reason} Nothing was played.",
                place=place,
                total=len(wishes),
                move=str(wish),
                reason=refusal.phrase,
            )
            raise Illegal(message) from None
        if playout.board.won:
            break
    return playout.game()


def spell_out(before: Game, after: Game) -> tuple[str, Joined]:
    """The moves that lead from one game to the other: in notation with one reading only, and in words."""
    board, written, words = before.board, [], []
    for step in after.line[before.moves :]:
        written.append(str(step.move))
        words.append(notation.describe(board, step.move))
        board = step.forward(board)
    return " ".join(written), joined(", ", words)


def _names_a_fit(wish: Wish) -> bool:
    source, target, _ = wish
    return isinstance(source, Card) and isinstance(target, Card) and source.fits_on(target)
