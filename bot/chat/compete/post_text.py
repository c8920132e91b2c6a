"""The words of a daily post. It is read for days, so it says neither "today" nor "yesterday"."""

from collections.abc import Sequence
from datetime import date
from typing import assert_never

from bot.chat import words
from bot.chat.dispatch.reply import MOST_CHARACTERS, fitted
from bot.language import _, listed, ngettext, translated
from bot.model import days
from bot.model.headline import PODIUM, Finisher, Headline, Occasion
from bot.model.modes.puzzles import DailyPuzzleMode
from bot.model.server import Server
from bot.model.standings import ending_with
from bot.service.app import App
from bot.store.reports import leaderboards, recap
from bot.store.reports.leaderboards import Leaderboard, Leaders, Line
from engine.phrase import say

MOST_NAMED = 50  # besides the podium
_LONGEST_NAME = 20  # so that the lines which are always there fit, whatever the names
_WEEKDAYS = (  # they follow the dealer's DAILY_EASE
    say("The week's easiest deal."),
    say("Still an easy deal."),
    say("A medium deal."),
    say("A harder deal."),
    say("A tricky deal."),
    say("A hard deal."),
    say("The week's hardest deal."),
)
_LEADING = {"week": say("**Leading the week**"), "month": say("**Leading the month**")}


async def post_text(app: App, server: Server, day: date) -> str:
    """Its first line never changes, since that is how a post whose fate is in doubt is found."""
    now, eve = app.clock(), day - days.DAY
    is_open, eve_is_open = now < days.closing(day), now < days.closing(eve)
    turnout, finishers, podium = await recap.turnout(app.db, server.id, eve), [], Leaders([], 0)
    if turnout.finished:
        finishers = await recap.finishers(app.db, server.id, eve)
        podium = await _leaders(Leaderboard.of_day(app.db, "today", eve, server.id), PODIUM)
    news = await recap.headline(app.db, finishers, eve, days.at_hour(day, server.post_hour, server.zone), now)
    above = [
        _("## FreeCell daily · {date}", date=days.in_words(day)),
        *_invitation(server, day, is_open),
        *await _the_day(app, server, day, is_open),
        *_the_eve(turnout, eve_is_open),
        *map(_on_the_podium, podium.lines),
    ]
    below = [
        *([_news(news)] if news else []),
        *(await _about_to_be_crowned(app, server, eve) if eve_is_open else []),
        *await _server_streak(app, server, day, is_open),
        await _puzzle(app, server, day),
    ]
    on_podium = {line.player_id for line in podium.lines}
    others = [one for one in finishers if one.player_id not in on_podium]
    texts = (
        "\n".join([*above, *_others(others, named, podium), *below])
        for named in range(min(len(others), MOST_NAMED), -1, -1)
    )
    return next(filter(fits, texts))


def fits(text: str) -> bool:
    return len(fitted(text, MOST_CHARACTERS + 1)) <= MOST_CHARACTERS


def _news(headline: Headline) -> str:
    name = _name(headline.about)
    match headline.occasion:
        case Occasion.FIRST_WIN:
            return _("🎊 A first daily win for **{name}**!", name=name)
        case Occasion.ROUND_STREAK:
            return _("🎉 **{name}** reached {n:,} days in a row!", name=name, n=headline.about.likely_streak)
        case Occasion.PERFECT_GAME:
            return _("💎 A perfect game by **{name}**!", name=name)
        case Occasion.PERSONAL_BEST:
            return _("🌟 A personal best for **{name}**!", name=name)
        case _:
            assert_never(headline.occasion)


def _invitation(server: Server, day: date, is_open: bool) -> list[str]:
    ping = f" <@&{server.post_role_id}>" if server.post_role_id else ""
    if not is_open:
        return [_("This daily has closed. You can still play it for fun.") + ping]
    closes = _("It closes {when}.", when=days.moment(days.closing(day)))
    return [
        f"{translated(_WEEKDAYS[day.weekday()])} {closes}{ping}",
        # Translators: one line of small print on a phone, so keep it short.
        _("-# Same cards for all, one timed try. Fewest moves wins."),
    ]


async def _the_day(app: App, server: Server, day: date, is_open: bool) -> list[str]:
    if not (played := (await recap.turnout(app.db, server.id, day)).played):
        return []
    heading = _("So far") if is_open else _("Result")
    parts = [f"**{heading}**", ngettext("{n:,} played", "{n:,} played", played)]
    if (best := await _leaders(Leaderboard.of_day(app.db, "today", day, server.id))).lines:
        parts += [f"{words.medal(1)} {words.names(best)}", words.moves(best.lines[0].score)]
    return [" · ".join(parts)]


def _the_eve(turnout: recap.Turnout, is_open: bool) -> list[str]:
    played, finished = turnout
    heading = _("The day before, so far") if is_open else _("The day before")
    count = ngettext("{n:,} of {played:,} finished", "{n:,} of {played:,} finished", finished, played=played)
    return [f"**{heading}** · {count}"] if played else []


def _on_the_podium(line: Line) -> str:
    """Only small print has room for the squares and a name on one line of a phone."""
    parts = ["-#", words.medal(line.rank), line.squares, f"**{_name(line)}** · {line.score}"]
    return " ".join(filter(None, parts))


def _others(others: Sequence[Finisher], named: int, podium: Leaders) -> list[str]:
    if not others:
        return []
    unnamed = len(others) - named
    more = [ngettext("{n:,} more", "{n:,} more", unnamed)] if unnamed else []
    names = listed([*map(_name, others[:named]), *more])
    if not podium.lines:
        return [_("Finished with hints: {names}", names=names)]
    tied = ngettext(
        "… and {n:,} more with the same result", "… and {n:,} more with the same result", podium.more
    )
    return [*[f"-# {tied}"] * bool(podium.more), _("Also finished: {names}", names=names)]


async def _about_to_be_crowned(app: App, server: Server, last: date) -> list[str]:
    """Who leads a week or a month that ends with that date. Its champion gets a message of their own."""
    lines = []
    for period in ending_with(last):
        if (best := await _leaders(Leaderboard.of_day(app.db, period, last, server.id))).lines:
            parts = [translated(_LEADING[period]), words.names(best), words.points(best.lines[0].score)]
            lines.append(" · ".join(parts))
    return lines


async def _server_streak(app: App, server: Server, day: date, is_open: bool) -> list[str]:
    if not (streak := await app.posts.server_streak(server.id, day, app.clock())):
        return [_("Finish this daily to start this server's streak.")] if is_open else []
    if not is_open:
        return [_("🔥 This was day {n} of this server's streak.", n=streak)]
    return [
        ngettext(
            "🔥 This server has finished {n} day in a row.",
            "🔥 This server has finished {n} days in a row.",
            streak,
        )
    ]


async def _puzzle(app: App, server: Server, day: date) -> str:
    """It comes last, as the picture's caption."""
    line = _("🧩 **Puzzle**: win in {goal} moves", goal=DailyPuzzleMode.of(day).puzzle.goal)
    solvers = await leaderboards.puzzle_solvers(app.db, server.id, day)
    return " · ".join([line, ngettext("{n:,} solved it", "{n:,} solved it", solvers)]) if solvers else line


async def _leaders(leaderboard: Leaderboard, places: int = 1) -> Leaders:
    lines, more = await leaderboard.leaders(places, most=PODIUM)
    return Leaders([line._replace(name=words.plain_name(line.name, _LONGEST_NAME)) for line in lines], more)


def _name(player: Finisher | Line) -> str:
    return words.name(player.player_id, player.name, _LONGEST_NAME)
