"""The words above a shared board. In play they are four short lines, so that the picture keeps still."""

from collections.abc import Sequence

from bot.chat import words
from bot.chat.dispatch.reply import MOST_CHARACTERS
from bot.language import _, ngettext, percent
from bot.model import cells
from bot.model.shared import Deed, SharedGame
from bot.store.reports.shared_games import Contribution
from engine.board import ALL_CELLS
from engine.dead_end import is_dead_end
from engine.difficulty import Difficulty

_LONGEST_NAME = 18  # that leaves room for a move in its line
_MOST_BARS = 10
_CREDITS_ROOM = MOST_CHARACTERS - 900  # the rest is for the other lines, and for the board as text


def in_play(shared: SharedGame) -> list[str]:
    lives = ngettext("❤️ {n} life", "❤️ {n} lives", shared.lives)
    news, small_print = _news(shared)
    heading = " · ".join([_("**Together**"), lives, _streak(shared)])
    # Play stays until the hinted move is made, so its words outlast other news.
    is_displaced = shared.hint and shared.latest is not Deed.TOOK_A_HINT
    last = _hint(shared) if is_displaced else words.run_limit(shared.game.board)
    if is_dead_end(shared.game.board):  # for as long as the solver's ruling is owed
        last = _("🚧 **Dead end.** That costs a life.")
    return [heading, news, f"-# {small_print}", f"-# {last}"]


def won(shared: SharedGame, players: Sequence[Contribution]) -> list[str]:
    lives = ngettext("❤️ {n} life left", "❤️ {n} lives left", shared.lives)
    return [
        _("## 🎉 Won together!"),
        " · ".join([f"**{words.moves(shared.game.moves)}**", lives, _streak(shared)]),
        *_credits(players, shared.game.moves),
        _last_words(shared),
    ]


def lost(shared: SharedGame) -> list[str]:
    if shared.latest is Deed.LOST:
        lines = [_("### 💔 The last life is gone"), _no_win_after(shared)]
    else:
        lines = [_("### 🏳️ Given up")]
    if wins := shared.streak_before.wins:
        lines.append(ngettext("The streak ends at {n} win.", "The streak ends at {n} wins.", wins))
    return [*lines, _last_words(shared)]


def kind_of_deal(shared: SharedGame) -> str:
    if shared.deal.cells < ALL_CELLS:
        return cells.in_words(shared.deal.cells)
    match shared.streak_before.rung.difficulty:
        case Difficulty.EASY:
            return _("Easy deal")
        case Difficulty.MEDIUM:
            return _("Medium deal")
        case Difficulty.HARD:
            return _("Hard deal")


def actor(shared: SharedGame) -> str:
    """Whoever did the latest deed."""
    if shared.latest_by is None:
        return _("Someone")
    return f"**{words.name(*shared.latest_by, longest=_LONGEST_NAME)}**"


def _news(shared: SharedGame) -> tuple[str, str]:
    game, name = shared.game, actor(shared)
    match shared.latest:
        case Deed.LOST_A_LIFE:
            taken_back = ngettext(
                "It can't be won after that: {n} move taken back.",
                "It can't be won after that: {n} moves taken back.",
                game.taken_back,
            )
            return f"💔 {name}: {words.move_in_brief(*shared.losing_move)}", taken_back
        case Deed.TOOK_A_HINT if shared.hint:
            return _hint(shared), _("{name} spent a life on this hint.", name=name)
        case Deed.ASKED_TO_GIVE_UP if shared.latest_by:
            return _("🏳️ {name} wants to give up.", name=name), _("To agree, tap Give up. Or just play on.")
    if step := game.last:
        return f"{name}: {words.move_in_brief(step.back(game.board), step.move)}", words.moves(game.moves)
    return _("Anyone can play, one move a turn."), _("A move that leaves no way to win costs a life.")


def _hint(shared: SharedGame) -> str:
    assert shared.hint
    return _("💡 Try **{move}**.", move=words.move_in_brief(shared.game.board, shared.hint))


def _no_win_after(shared: SharedGame) -> str:
    move = words.move_in_brief(*shared.losing_move)
    return _("{name} played {move}, and no win was left.", name=actor(shared), move=move)


def _streak(shared: SharedGame) -> str:
    # Translators: how many shared games the channel has won in a row.
    return _("🔥 streak {n}", n=shared.streak.wins)


def _last_words(shared: SharedGame) -> str:
    parts = [cells.titled(_("Deal {deal}", deal=shared.deal.number), shared.deal.cells)]
    if shared.streak.best:
        parts.append(_("best streak {n}", n=shared.streak.best))
    if (rung := shared.streak.rung).cells < shared.deal.cells:
        parts.append(ngettext("the next deal has {n} cell", "the next deal has {n} cells", rung.cells))
    elif shared.latest is Deed.WON and rung != shared.streak_before.rung:
        parts.append(_("the next deal is harder"))
    return "-# " + " · ".join(parts)


def _credits(players: Sequence[Contribution], moves: int) -> list[str]:
    """A bar for each of the first, and one line for as many more as a message holds."""
    lines: list[str] = []
    rest: list[str] = []
    for place, player in enumerate(players):
        share = player.moves / moves
        credit = f"**{words.name(player.player_id, player.name, longest=_LONGEST_NAME)}** {percent(share)}"
        if sum(map(len, (*lines, *rest))) + 3 * place + len(credit) > _CREDITS_ROOM:
            rest.append(ngettext("and {n} more", "and {n} more", len(players) - place))
            break
        if place < _MOST_BARS:
            lines.append(f"{words.bar(share)} {credit}")
        else:
            rest.append(credit)
    return [*lines, " · ".join(rest)] if rest else lines
