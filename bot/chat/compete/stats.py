"""/stats."""

from datetime import date

import discord

from bot.chat import words
from bot.chat.compete import calendar
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Reply, Row
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.challenge_result import score_line
from bot.chat.play.pictures import look_of
from bot.language import _, ngettext, percent
from bot.model import cells, days
from bot.model.race import SETTLING
from bot.model.streak import Streak
from bot.store.reports import stats
from bot.store.reports.calendar import month_of
from engine.board import ALL_CELLS

routes = Routes(calendar.routes)


@routes.command("stats", "Games, win rate, streaks, titles and bests", player="Whose (default: yours)")
async def show_stats(request: Request, player: discord.User | None = None) -> None:
    whose = player or request.user
    reply = await _page(request, whose.id, whose.display_name)
    await request.send(reply, private=not await request.may_be_public())


@routes.button("month")
async def turn_month(request: Tap, day: date, player_id: int, asker: int) -> None:
    is_own = player_id == request.user.id
    name = request.asker.name if is_own else await stats.known_as(request.db, player_id, request.guild_id)
    reply = await _page(request, player_id, name, day)
    # Someone else's tap gets a copy of their own.
    await (request.edit(reply) if asker == request.user.id else request.send(reply, private=True))


async def _page(request: Request, player_id: int, name: str | None, day: date | None = None) -> Reply:
    """With the calendar of that date's month, or of this one. Only one's own leads to dailies."""
    today, now = await request.app.dailies.today(request.asker), request.now
    record = await stats.record(request.db, player_id, request.guild_id, now)
    month = await month_of(request.db, player_id, record.history, day or today, today, now)
    lines = [f"### {words.name(player_id, name)}", *_games(record), *_standing(record)]
    is_own = player_id == request.user.id
    if not is_own:
        lines += await _running_score(request, player_id, name)
    is_today_over = today in record.history.finished or today in record.history.failed
    play: Row = [calendar.today_button(today)] if is_own and not is_today_over else []
    if not day and not record.games and month.is_untried:  # a newcomer has missed nothing
        return Reply("\n".join(lines), [play])
    rows = [calendar.month_buttons(month, player_id, request.user.id), play]
    if not request.shows_pictures:
        lines.append(calendar.as_text(month))
    if is_own and month.to_catch_up(now):
        lines.append("-# " + _("The dates below open missed dailies. A closed one is just for fun."))
        rows += calendar.ways_to_catch_up(month, now)
    picture = calendar.picture(look_of(request.preferences), month) if request.shows_pictures else None
    return Reply("\n".join(lines), rows, picture)


async def _running_score(request: Request, player_id: int, name: str | None) -> list[str]:
    """Between the asker and that player."""
    running = await request.app.challenges.score_against(request.asker, player_id)
    if not (running.wins or running.losses):
        return []
    between = score_line(
        words.name(request.user.id, request.asker.name), running, words.name(player_id, name)
    )
    return [_("⚔️ Challenges: {score}", score=between)]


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
        rating = (
            f"**{scores['races']}**" if record.rated_races >= SETTLING else words.settling(record.rated_races)
        )
        lines.append(_("Race rating: {rating}", rating=rating))
    if "puzzles" in scores:
        rating = _("Puzzle rating: **{n}**", n=scores["puzzles"])
        lines.append(" · ".join([rating, *words.best_climb(scores.get("climbs"))]))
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
