"""The words of a shared game's ending: who did what, and where that leaves the channel."""

from collections.abc import Sequence

from bot.chat import words
from bot.chat.dispatch.reply import MOST_CHARACTERS
from bot.chat.together.board_text import name, streak
from bot.language import _, listed, ngettext
from bot.model import cells
from bot.model.level import LEVELS
from bot.model.shared import SharedGame, Someone
from bot.store.reports.shared_games import Contribution
from engine.board import ALL_CELLS
from engine.difficulty import Difficulty

_MOST_LINES = 10  # of credits
_CREDITS_ROOM = MOST_CHARACTERS - 900  # the rest is for the other lines, and for the board as text


def won(shared: SharedGame, players: Sequence[Contribution]) -> list[str]:
    lives = ngettext("❤️ {n} life left", "❤️ {n} lives left", shared.lives)
    return [
        _("## 🎉 Won together!"),
        " · ".join([f"**{words.moves(shared.game.moves)}**", lives, streak(shared)]),
        *_credits(players),
        *_last_words(shared),
    ]


def lost(shared: SharedGame) -> list[str]:
    move = words.move_in_brief(*shared.losing_move)
    cause = _("{name} played {move}, and no win was left.", name=name(shared.latest_by), move=move)
    return [_("### 💔 The last life is gone"), cause, *_last_words(shared)]


def given_up(shared: SharedGame, quitters: Sequence[Someone]) -> list[str]:
    names = [name(one) for one in quitters] or [name(None)]
    who = ngettext("{names} gave up.", "{names} agreed to give up.", len(names), names=listed(names))
    return [_("### 🏳️ Given up"), who, *_last_words(shared)]


def _last_words(shared: SharedGame) -> list[str]:
    record, lines = shared.record, []
    if shared.is_practice:
        lines.append(_("That was practice: level and streak stay."))
    elif (wins := shared.streak_before) > record.streak:
        lines.append(ngettext("The streak ends at {n} win.", "The streak ends at {n} wins.", wins))
    has_moved = record.level != shared.level and not shared.is_practice
    arrow = ("⬆️ " if record.level > shared.level else "⬇️ ") if has_moved else ""
    lines.append(
        arrow + _("Next is **level {n}**: {deal}.", n=record.level, deal=_kind_of_deal(record.level))
    )
    small_print = [cells.titled(_("Deal {deal}", deal=shared.deal.number), shared.deal.cells)]
    if record.best_streak:
        small_print.append(_("best streak {n}", n=record.best_streak))
    return [*lines, "-# " + " · ".join(small_print)]


def _kind_of_deal(level: int) -> str:
    match LEVELS[level]:
        case Difficulty.EASY, _cells:
            return _("an easy deal")
        case Difficulty.MEDIUM, _cells:
            return _("a medium deal")
        case _hard, count if count < ALL_CELLS:
            return cells.in_words(count)
    return _("a hard deal")


def _credits(players: Sequence[Contribution]) -> list[str]:
    """A line for each of the first, and one line for as many more as a message holds."""
    credits: list[str] = []
    for place, player in enumerate(players):
        credit = f"{name(Someone(player.player_id, player.name))}: {words.moves(player.moves)}"
        if player.saves:
            credit += ", " + ngettext("🛡️ {n} save", "🛡️ {n} saves", player.saves)
        if sum(map(len, credits)) + 3 * place + len(credit) > _CREDITS_ROOM:
            credits.append(ngettext("and {n} more", "and {n} more", len(players) - place))
            break
        credits.append(credit)
    rest = " · ".join(credits[_MOST_LINES:])
    return [*credits[:_MOST_LINES], rest] if rest else credits
