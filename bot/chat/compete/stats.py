"""/stats."""

from datetime import date

import discord

from bot.chat import words
from bot.chat.dispatch.reply import Reply, Upload
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.pictures import look_of
from bot.language import _, dated, ngettext, percent
from bot.model import cells, days
from bot.model.streak import Streak
from bot.store.reports import stats
from bot.store.reports.stats import DailyResult
from engine.board import ALL_CELLS
from render.chart import results_chart
from render.look import Look
from render.png import png

routes = Routes()


@routes.command("stats", "Games, win rate, streaks, titles and bests", player="Whose (default: yours)")
async def show_stats(request: Request, player: discord.User | None = None) -> None:
    whose, today = player or request.user, await request.app.dailies.today(request.asker)
    record = await stats.record(request.db, whose.id, request.guild_id, today, request.now)
    lines = [f"### {words.name(whose.id, whose.display_name)}", *_games(record), *_standing(record)]
    chart = None
    if record.recent and request.shows_pictures:
        chart = _chart(look_of(request.preferences), record.recent, today)
    await request.send(Reply("\n".join(lines), upload=chart), private=not await request.may_be_public())


def _games(record: stats.Record) -> list[str]:
    if not record.games:
        return [_("No finished games yet. `/daily` and `/new` deal one.")]
    share = percent(record.wins / record.games)
    totals = [
        ngettext("**{n:,} game**", "**{n:,} games**", record.games),
        ngettext("{n:,} won ({share})", "{n:,} won ({share})", record.wins, share=share),
    ]
    if record.assisted_wins:
        totals.append(_("{assisted_wins:,} with help", assisted_wins=record.assisted_wins))
    lines = [" · ".join(totals), *_bests(record)]
    if record.deals_won:
        lines.append(_("Different deals won: **{n:,}**", n=record.deals_won))
    lengths = {"current": record.casual_streak, "longest": record.longest_casual_streak}
    return [*lines, _("Wins in a row with `/new`: **{current}** · longest {longest}", **lengths)]


def _bests(record: stats.Record) -> list[str]:
    """Cells go without saying as long as every win had four."""
    names_cells, lines = bool(record.wins_by_cells.keys() - {ALL_CELLS}), []
    for count, wins in record.wins_by_cells.items():
        if names_cells:
            lines.append(_("Wins with {cells}: **{n:,}**", cells=cells.in_words(count), n=wins))
        if bests := record.bests_by_cells.get(count):
            time = words.clock(bests.time)
            line = _("Fewest moves: **{moves}** · fastest win: **{time}**", moves=bests.moves, time=time)
            lines.append(f"-# {line}" if names_cells else line)
    return lines


def _standing(record: stats.Record) -> list[str]:
    streak, scores, lines = record.streak, record.scores, []
    if streak.longest:
        lengths = _(
            "Daily streak: **{current}** · longest {longest}", current=streak.current, longest=streak.longest
        )
        lines += [lengths, f"-# {_freezes(streak)}"]
    if "wins" in scores:
        lines.append(_("Wins that count for the leaderboard: **{n}**", n=scores["wins"]))
    if "races" in scores:
        lines.append(_("Race rating: **{n}**", n=scores["races"]))
    if "puzzles" in scores:
        lines.append(_("Puzzle rating: **{n}**", n=scores["puzzles"]))
    if weeks := record.titles.count("week"):
        lines.append(ngettext("🏆 Champion of {n} week", "🏆 Champion of {n} weeks", weeks))
    if months := record.titles.count("month"):
        lines.append(ngettext("🏆 Champion of {n} month", "🏆 Champion of {n} months", months))
    if events := record.titles.count("event"):
        lines.append(ngettext("🏆 Champion of {n} event", "🏆 Champion of {n} events", events))
    return lines


def _freezes(streak: Streak) -> str:
    sentences = [_("Every seventh day of a streak earns a freeze, which covers one missed day.")]
    if streak.frozen:
        sentences.append(_("One was spent on {date}.", date=days.in_words(streak.frozen[-1])))
    if streak.freezes:
        sentences.append(ngettext("🧊 {n} is in hand.", "🧊 {n} are in hand.", streak.freezes))
    return " ".join(sentences)


def _chart(look: Look, recent: dict[date, DailyResult], today: date) -> Upload:
    """Every date has its place, so that a missed one shows as a gap."""
    first, last = min(*recent, today - 6 * days.DAY), max(*recent, today)
    bars = []
    for day in days.between(first, last):
        par, moves, in_progress = recent.get(day, (0, None, False))
        bars.append((dated(day, "EEEEEE").rstrip("."), par, 0 if in_progress else moves))
    title = _("Dailies from {date}", date=days.in_words(first))
    said = [_("Moves in recent dailies."), *(_in_words(day, result) for day, result in recent.items())]
    return Upload("stats.png", png(results_chart(look, bars, title)), " ".join(said), str)


def _in_words(day: date, result: DailyResult) -> str:
    outcome = str(result.moves or (_("in progress") if result.in_progress else _("not won")))
    return _("{date}: {outcome}, par {par}.", date=days.in_words(day), outcome=outcome, par=result.par)
