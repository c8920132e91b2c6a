"""A review's findings in words."""

from typing import NamedTuple

from bot.chat import words
from bot.language import _, ngettext
from bot.model.game import SavedGame
from engine import notation
from engine.board import Board, Move
from engine.solver.answers import Review, Verdict

MOST_NAMED = 3  # whose buttons fit one row of a phone


class Named(NamedTuple):
    """A move that the review names."""

    number: int  # the first move is 1
    better: Move
    cost: int | None = None  # None if it lost the game
    exact: bool = True


def named_moves(found: Review) -> list[Named]:
    """The losing move and the costliest ones, in the order of play."""
    downfall = found.downfall
    named = [Named(downfall.moves + 1, downfall.better)] if downfall and downfall.certain else []
    named += [Named(slip.moves + 1, slip.better, slip.cost, slip.is_exact) for slip in found.slips]
    return sorted(named[:MOST_NAMED])


def findings(saved: SavedGame, found: Review, aloud: bool) -> list[str]:
    game, least = saved.game, found.to_win[0]
    if least is None:
        return [_("I found no way to win this deal, from the very start.")]
    lines, best = _outcome(saved, found), _best(saved, least, proved=0 in found.shortest)
    positions, named = list(game.positions()), named_moves(found)
    for one in named:
        board, played = positions[one.number - 1], game.steps[one.number - 1].move
        lines.append(f"- {_cost(one)} {compared(board, played, one.better, aloud)}")
    if found.is_cut_short:
        unnamed = sorted({moves + 1 for moves in found.returns} - {one.number for one in named})
        lines += (
            "- " + _("**Move {number}** only went back to an earlier position.", number=number)
            for number in unnamed[:MOST_NAMED]
        )
        lines.append(_("⏱️ I ran out of time, so I may have missed moves that were wasted."))
    elif game.board.won and game.moves > least and not named:
        lines.append(_("No move of your own stands out as a mistake."))
    return [*lines, best]


def compared(board: Board, played: Move, better: Move, aloud: bool) -> str:
    yours, instead = (words.move(board, move, aloud) for move in (played, better))
    return _(
        "You played {yours}. Better was {instead} (`{notation}`).",
        yours=yours,
        instead=instead,
        notation=notation.write(board, better),
    )


def _outcome(saved: SavedGame, found: Review) -> list[str]:
    moves, downfall = saved.game.moves, found.downfall
    if saved.unranked:
        return [ngettext("You finished in {n} move.", "You finished in {n} moves.", moves)]
    if saved.game.board.won:
        return [ngettext("You won in {n} move.", "You won in {n} moves.", moves)]
    if saved.is_won and found.verdict is Verdict.WINNABLE:  # an escape
        return [_("You survived, and the game can still be won.")]
    if downfall and downfall.certain:
        return []  # its move is named
    if downfall:
        return [
            _(
                "It was winnable after move {moves} and lost at the end. "
                "I couldn't tell just where it turned.",
                moves=downfall.moves,
            )
        ]
    if found.verdict is not Verdict.WINNABLE:
        return [_("I couldn't tell whether the last position could be won.")]
    left = found.to_win[-1] or 0
    if moves in found.shortest or left == 1:
        return [
            ngettext(
                "You could still have won, in {n} more move.",
                "You could still have won, in {n} more moves.",
                left,
            )
        ]
    return [_("You could still have won, in about {n} more moves.", n=left)]


def _best(saved: SavedGame, least: int, proved: bool) -> str:
    par = saved.mode.contest.par if saved.mode.contest else None
    if proved and saved.game.board.won and saved.game.moves == least:
        return _("No win is shorter.")
    if par == least and proved:
        return _("Par is {par}, the shortest win there is.", par=par)
    if par == least:
        return _("Par is {par}, and I found no win in fewer moves.", par=par)
    if par:
        return _("Par is {par}, and it can be beaten: there is a win in {least}.", par=par, least=least)
    if proved or least == 1:
        return ngettext(
            "From the start, the shortest win takes {n} move.",
            "From the start, the shortest win takes {n} moves.",
            least,
        )
    return _("From the start, the best win takes about {least} moves.", least=least)


def _cost(named: Named) -> str:
    number, cost = named.number, named.cost
    if cost is None:
        return _("**Move {number} lost the game.**", number=number)
    if named.exact:
        return ngettext(
            "**Move {number}** cost {n} move.", "**Move {number}** cost {n} moves.", cost, number=number
        )
    return ngettext(
        "**Move {number}** cost about {n} move.",
        "**Move {number}** cost about {n} moves.",
        cost,
        number=number,
    )
