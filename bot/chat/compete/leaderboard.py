"""/leaderboard."""

from datetime import date as Date
from typing import Literal, TypeAlias

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.details import Count
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Button, Reply, button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.autocomplete import dates
from bot.language import _, dated, ngettext, pgettext, refused, translated
from bot.model import days
from bot.model.typed_dates import read_date
from bot.store.reports.leaderboards import DATED, PAGE, Leaderboard, LeaderboardName, Leaders, Line
from engine.phrase import say
from engine.squares import CLEAN

routes = Routes()

Scope: TypeAlias = Literal["server", "global"]

SCORING = say("Each win earns points: 100 for as few moves as the bot needed, and never under 50.")
_WAYS_ON = {"wins": "/new", "races": "/race", "puzzles": "/puzzle", "event": None}  # /daily leads to the rest


@routes.command(
    "leaderboard",
    "See who leads",
    board="Which leaderboard (default: today)",
    scope="This server, or everyone",
    date="An earlier day, or the week or month that holds it",
    suggest={"date": dates},
)
async def show_leaderboard(
    request: Request, board: LeaderboardName = "today", scope: Scope | None = None, date: str | None = None
) -> None:
    if scope == "server" and not request.guild_id:
        raise refused("There is no server here. Leave out `scope` for the global leaderboard.")
    today = await request.app.dailies.today(request.asker)
    day = today if date is None else read_date(date, today)
    if day > today:
        raise refused("That date is in the future here.")
    if day != today and board not in DATED:
        raise refused(
            "That leaderboard has no dates. `date` goes with `today`, `fastest`, `week` and `month`."
        )
    where: Scope = scope or ("server" if request.guild_id else "global")
    await request.send(await _page(request, board, where, day, 0), private=not await request.may_be_public())


@routes.button("ranks", new_message=True)
async def from_a_post(request: Tap, name: LeaderboardName, day: Date) -> None:
    await request.send(await _page(request, name, "server", day, 0), private=True)


@routes.button("page")
async def turn_page(
    request: Tap, name: LeaderboardName, scope: Scope, day: Date, page: Count, asker: int
) -> None:
    reply = await _page(request, name, scope, day, page)
    # Someone else's tap gets a copy of their own, with their own row.
    await (request.edit(reply) if asker == request.user.id else request.send(reply, private=True))


def podium(name: LeaderboardName, leaders: Leaders) -> list[str]:
    lines = [describe(name, line) for line in leaders.lines]
    tied = ngettext(
        "… and {n:,} more with the same result", "… and {n:,} more with the same result", leaders.more
    )
    return [*lines, tied] if leaders.more else lines


def describe(name: LeaderboardName, line: Line) -> str:
    match name:
        case "today":
            result = f"{words.moves(line.score)} · {words.milliseconds(line.tiebreak)}"
        case "fastest":
            result = f"{words.milliseconds(line.score)} · {words.moves(line.tiebreak)}"
        case "races" | "puzzles":
            result = str(line.score)
        case "streaks":
            result = words.days(line.score)
        case "wins":
            result = ngettext("{n:,} win", "{n:,} wins", line.score)
        case _:
            result = words.points(line.score)
    clean = " ✨" * (line.squares == CLEAN)
    return f"{words.medal(line.rank)} **{words.name(line.player_id, line.name)}** · {result}{clean}"


def _title_and_rule(name: LeaderboardName, day: Date) -> tuple[str, str]:
    match name:
        case "today":
            rule = _("Fewest moves first. In a tie, the quicker win leads.")
            return _("Daily · {date}", date=days.in_words(day)), rule
        case "fastest":
            rule = _("The quickest wins, timed from the first sight of the cards.")
            return _("Fastest · {date}", date=days.in_words(day)), rule
        case "week":
            return _("Week of {date}", date=days.in_words(days.monday_of(day))), translated(SCORING)
        case "month":
            return dated(day, pgettext("date", "MMMM y")), translated(SCORING)
        case "streaks":
            return _("Streaks"), _("For how many days in a row each player has finished the daily.")
        case "wins":
            rule = _("Games won without hints. Deals that were picked by their number do not count.")
            return _("Wins"), rule
        case "races":
            return _("Race ratings"), _("Everyone starts at 1000. Beating stronger racers counts for more.")
        case "puzzles":
            return _("Puzzle ratings"), _(
                "A rating rises with each puzzle solved at the first try, without help. "
                "Longer ones count for more."
            )
        case "event":
            return _("Event"), translated(SCORING)


async def _leaderboard(
    request: Request, name: LeaderboardName, guild_id: int | None, day: Date
) -> Leaderboard:
    if name in DATED:
        return Leaderboard.of_day(request.db, name, day, guild_id)
    if name != "event":
        return Leaderboard.running(request.db, name, request.now, guild_id)
    if not guild_id:
        raise refused("An event belongs to a server, so it has no global leaderboard.")
    if (event := await request.app.events.latest(guild_id)) is None:
        raise refused("This server has had no event yet. A manager can open one with `/event`.")
    return Leaderboard.of_event(request.db, event.id, guild_id)


def event_button(event_id: int, *where: str) -> Button:
    return button(_("Play"), "event", event_id, *where, style=ButtonStyle.success)


async def _page(request: Request, name: LeaderboardName, scope: Scope, day: Date, page: int) -> Reply:
    leaderboard = await _leaderboard(request, name, request.guild_id if scope == "server" else None, day)
    found = await leaderboard.top(PAGE + 1, skip=page * PAGE)
    shown = found[:PAGE]
    (title, rule), command = _title_and_rule(name, day), _WAYS_ON.get(name, "/daily")
    lines = [f"### {title} · " + (_("this server") if scope == "server" else _("everyone"))]
    lines += [describe(name, line) + " ◂" * (line.player_id == request.user.id) for line in shown]
    if not shown and scope != "server" and await leaderboard.has_hidden_lines():
        lines.append(_("Everyone who would be here has chosen to stay off the global leaderboards."))
    elif not shown and day < await request.app.dailies.today(request.asker):
        lines.append(_("Nobody won then."))
    elif not shown:
        lines.append(
            _("Nobody yet. `{command}` could put you first.", command=command)
            if command
            else _("Nobody has won a deal.")
        )
    is_shown = any(line.player_id == request.user.id for line in shown)
    if not is_shown and (own := await leaderboard.line_of(request.user.id)):
        lines += ["…", f"{describe(name, own)} ◂"]
    pages = [
        button(label, "page", name, scope, day, to, request.user.id, enabled=enabled)
        for label, to, enabled in (
            (_("Previous"), page - 1, page > 0),
            (_("Next"), page + 1, len(found) > PAGE),
        )
    ]
    row = pages if page or len(found) > PAGE else []
    # Its notice may be far up the channel, or deleted.
    if name == "event" and (event := await request.app.events.running(request.guild_id or 0)):
        row.append(event_button(event.id))
    return Reply("\n".join([*lines, f"-# {rule}"]), [row] if row else [])
