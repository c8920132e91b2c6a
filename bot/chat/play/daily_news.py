"""The lines under a daily that is over: its squares, its cheer and its streak."""

from datetime import date

from bot.language import _, ngettext, translated
from bot.model import days
from bot.model.contest import Contest
from bot.model.feat import Feat
from bot.model.player import Asker
from bot.service.app import App
from bot.store.reports import stats
from engine.phrase import say
from engine.squares import CLEAN, HINTED, TAKEN_BACK, UNREACHED

_COLOURS = {
    TAKEN_BACK: say("Yellow: a move taken back."),
    HINTED: say("Blue: with hints."),
    UNREACHED: say("Black: not reached."),
}


def story(squares: str, is_win: bool) -> list[str]:
    if is_win and squares == CLEAN:
        return [squares, _("✨ **Clean**: no undo, no restart")]
    key = [translated(meaning) for colour, meaning in _COLOURS.items() if colour in squares]
    return [squares, " ".join(["-#", _("Each square is a tenth of the way."), *key])]


async def cheer(app: App, player: Asker, daily: Contest, moves: int) -> str:
    match await stats.feat(app.db, player.id, daily.id):
        case Feat.FIRST_WIN:
            return _("🎊 **A first daily win!**")
        case Feat.PERSONAL_BEST if moves < daily.par:
            return _("🌟 **A personal best:** furthest under par yet!")
        case Feat.PERSONAL_BEST:
            return _("🌟 **A personal best:** closest to par yet!")
    return ""


async def streak(app: App, player: Asker, day: date) -> str:
    """That the finish of that date belongs to."""
    history, closes_at = await stats.history(app.db, player.id), days.closing(day)
    if player.now < closes_at:
        current = history.streak(player.now).current  # 0 if a later date has been resigned
        return ngettext("🔥 {n}-day streak", "🔥 {n}-day streak", current) if current else ""
    # That streak may have grown or ended since.
    return _("🔥 day {n} of a streak", n=history.through(day).streak(closes_at).current)


async def of_the_streak(app: App, player: Asker, day: date) -> list[str]:
    history, now, lines = await stats.history(app.db, player.id), player.now, []
    whole, until_then = history.streak(now), history.through(day).streak(now)
    if day in whole.frozen:
        lines.append(_("🧊 A freeze was spent on this day, so your streak goes on."))
    elif spent := history.freezes_spent_before(day, now):
        lines.append(
            ngettext(
                "🧊 You missed {n} daily. A freeze was spent on it, so your streak goes on.",
                "🧊 You missed {n} dailies. A freeze was spent on each, so your streak goes on.",
                spent,
            )
        )
    has_earned = day in history.finished and (until_then.just_earned or whole.just_earned)
    if has_earned and not whole.pending:  # or a close could take it away
        lines.append(_("🧊 You earned a **freeze**: it keeps your streak going through one missed daily."))
    if missing := whole.pending:
        closes_at = days.closing(missing)
        fields = {"missing": missing, "closes": days.moment(closes_at)}
        lines.append(
            _("-# To keep your streak, also finish `/daily date:{missing}`. It closes {closes}.", **fields)
            if history.streak(closes_at).current < whole.current
            else _("-# To save a freeze, also finish `/daily date:{missing}`. It closes {closes}.", **fields)
        )
    return lines
