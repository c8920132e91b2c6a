"""The message that names the champions of a week and of a month."""

from datetime import date

from bot.chat import words
from bot.chat.compete.leaderboard import podium
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Reply, button
from bot.language import _, dated, ngettext, pgettext
from bot.model import days
from bot.model.notice import Notice
from bot.model.standings import TitleSpan, ending_with
from bot.store.reports.leaderboards import Leaderboard, Leaders
from bot.store.reports.reader import Reader

_MOST_NAMED = 8  # of those who share a title. So many of the longest names fit, for a week and a month.
_PLACES = 5


async def send_champions(context: Context, channel: Channel, notice: Notice) -> None:
    """It says nothing once the daily post is switched off, or every champion is struck or deleted."""
    app, last = context.app, notice.day
    told = {
        period: lines
        for period, key in ending_with(last).items()
        if (lines := await _title(app.db, notice.guild_id, period, key, last))
    }
    if not told or not (await app.servers.settings(notice.guild_id)).post_channel_id:
        return
    labels = {"week": _("The week"), "month": _("The month")}
    row = [button(labels[one] if len(told) > 1 else _("Leaderboard"), "ranks", one, last) for one in told]
    lines = [line for title in told.values() for line in title]
    lines.append(_("-# Each daily that you finish earns points toward the next title."))
    await post(context, channel, notice, Reply("\n".join(lines), [row]))


async def _title(db: Reader, guild_id: int, period: TitleSpan, key: str, last: date) -> list[str]:
    champions = await Leaderboard.of_champions(db, period, key, guild_id).leaders(most=_MOST_NAMED)
    if not champions.lines:
        return []
    score = champions.lines[0].score
    best = await Leaderboard.of_day(db, period, last, guild_id).leaders(_PLACES, most=_PLACES)
    runners_up = [line for line in best.lines if line.score < score]
    fields = {"names": words.names(champions), "points": words.points(score)}
    return [
        f"### 🏆 {_period(period, last)}",
        # Translators: the plural is for a tie.
        ngettext(
            "{names} is the champion, with {points}!",
            "{names} share the title, with {points} each!",
            len(champions.lines),
            **fields,
        ),
        *(podium(period, Leaders(runners_up, best.more)) if runners_up else []),
    ]


def _period(period: TitleSpan, last: date) -> str:
    if period == "week":
        return _("Week of {date}", date=days.in_words(days.monday_of(last)))
    return dated(last, pgettext("date", "MMMM y"))
