"""/leaderboard."""

from collections.abc import Sequence
from datetime import date as Date
from typing import Literal, TypeAlias

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.details import Count
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Button, Reply, button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.autocomplete import periods
from bot.language import _, dated, ngettext, pgettext, refused, translated
from bot.model import days
from bot.model.event import Event
from bot.model.modes.daily import POINTS_WITH_HINTS
from bot.model.period import Period, Unit
from bot.model.race import SETTLING
from bot.model.typed_dates import read_period
from bot.store.reports.leaderboards import DATED, PAGE, Leaderboard, LeaderboardName, Leaders, Line
from engine.errors import quote
from engine.phrase import say
from engine.squares import CLEAN

routes = Routes()

Scope: TypeAlias = Literal["server", "global"]

SCORING = say("Each win earns points: 100 for as few moves as the bot needed, and never under 50.")
_WAYS_ON = {"streaks": "/daily", "wins": "/new", "races": "/race", "puzzles": "/puzzle"}
_BOARD_OF: dict[Unit, LeaderboardName] = {"day": "today", "week": "week", "month": "month"}


@routes.command(
    "leaderboard",
    "See who leads",
    board="Which leaderboard (default: today)",
    scope="This server, or everyone",
    date="An earlier day, week or month: yesterday, last week, June",
    suggest={"date": periods},
)
async def show_leaderboard(
    request: Request,
    board: LeaderboardName | None = None,
    scope: Scope | None = None,
    date: str | None = None,
) -> None:
    if scope == "server" and not request.guild_id:
        raise refused("There is no server here. Leave out `scope` for the global leaderboard.")
    today = await request.app.dailies.today(request.asker)
    name, day = (board or "today", today) if date is None else _meant(board, date, today)
    where: Scope = scope or ("server" if request.guild_id else "global")
    await request.send(await _page(request, name, where, day, 0), private=not await request.may_be_public())


@routes.button("ranks", new_message=True)
async def from_a_post(request: Tap, name: LeaderboardName, day: Date) -> None:
    await request.send(await _page(request, name, "server", day, 0), private=True)


@routes.button("page")
async def turn_page(
    request: Tap, name: LeaderboardName, scope: Scope, day: Date, page: Count, asker: int
) -> None:
    await _turn_to(request, await _page(request, name, scope, day, page), asker)


@routes.button("eventranks", new_message=True)
async def of_an_event(request: Tap, event_id: int) -> None:
    event = await request.app.events.to_see(request.asker, event_id)
    await request.send(await _event_page(request, event, 0), private=True)


@routes.button("eventpage")
async def turn_event_page(request: Tap, event_id: int, page: Count, asker: int) -> None:
    event = await request.app.events.to_see(request.asker, event_id)
    await _turn_to(request, await _event_page(request, event, page), asker)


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
        case "races" if line.tiebreak < SETTLING:
            # Translators: stands in place of a newcomer's race rating.
            result = _("not settled yet")
        case "races" | "puzzles":
            result = " · ".join([str(line.score), *words.best_climb(line.best_climb)])
        case "streaks":
            result = words.days(line.score)
        case "wins":
            result = ngettext("{n:,} win", "{n:,} wins", line.score)
        case _:
            result = words.points(line.score)
    clean = " ✨" * (line.squares == CLEAN)
    return f"{words.medal(line.rank)} **{words.name(line.player_id, line.name)}** · {result}{clean}"


def event_button(event_id: int, *where: str) -> Button:
    return button(_("Play"), "event", event_id, *where, style=ButtonStyle.success)


def _meant(board: LeaderboardName | None, typed: str, today: Date) -> tuple[LeaderboardName, Date]:
    """A leaderboard goes with any period that it holds whole."""
    period = read_period(typed, today)
    name = board or _BOARD_OF[period.unit]
    if period.first > today:
        raise refused("That date is in the future here.")
    if name not in DATED and period != Period.holding(today, "day"):
        raise refused(
            "That leaderboard has no dates. `date` goes with `today`, `fastest`, `week` and `month`."
        )
    if name in DATED and Period.holding(period.first, DATED[name]).last < period.last:
        raise refused(
            "{text} spans more than one such leaderboard. Use `board:{board}` for all of it, "
            "or name one day, like `{day}`.",
            text=quote(typed),
            board=_BOARD_OF[period.unit],
            day=period.first,
        )
    return name, period.first


def _title_and_rule(name: LeaderboardName, day: Date) -> tuple[str, str]:
    scoring = " ".join(
        [translated(SCORING), _("A daily finished with hints earns {n}.", n=POINTS_WITH_HINTS)]
    )
    match name:
        case "today":
            rule = _("Fewest moves first. In a tie, the quicker win leads.")
            return _("Daily · {date}", date=days.in_words(day)), rule
        case "fastest":
            rule = _("The quickest wins, timed from the first sight of the cards.")
            return _("Fastest · {date}", date=days.in_words(day)), rule
        case "week":
            return _("Week of {date}", date=days.in_words(days.monday_of(day))), scoring
        case "month":
            return dated(day, pgettext("date", "MMMM y")), scoring
        case "streaks":
            return _("Streaks"), _("For how many days in a row each player has finished the daily.")
        case "wins":
            rule = _("Games won without hints. Deals that were picked by their number do not count.")
            return _("Wins"), rule
        case "races":
            rule = _(
                "A rating shows after {n} rated races. Beating stronger racers counts for more.", n=SETTLING
            )
            return _("Race ratings"), rule
        case "puzzles":
            return _("Puzzle ratings"), _(
                "A rating rises with each puzzle solved at the first try, without help. "
                "Harder ones count for more. A climb is puzzles solved in a row: `/puzzle kind:climb`."
            )
        case "event":
            return _("Event"), translated(SCORING)


async def _turn_to(request: Tap, reply: Reply, asker: int) -> None:
    """Someone else's tap gets a copy of their own, with their own row."""
    await (request.edit(reply) if asker == request.user.id else request.send(reply, private=True))


async def _page(request: Request, name: LeaderboardName, scope: Scope, day: Date, page: int) -> Reply:
    guild_id = request.guild_id if scope == "server" else None
    if name == "event":
        return await _event_page(request, await _event_meant(request, guild_id), page)
    if name in DATED:
        leaderboard = Leaderboard.of_day(request.db, name, day, guild_id)
    else:
        leaderboard = Leaderboard.running(request.db, name, request.now, guild_id)
    title, rule = _title_and_rule(name, day)
    heading = f"### {title} · " + (_("this server") if scope == "server" else _("everyone"))
    found = await leaderboard.top(PAGE + 1, skip=page * PAGE)
    if listed := await _lines(request, name, leaderboard, found[:PAGE]):
        lines = listed
    elif scope != "server" and await leaderboard.has_hidden_lines():
        lines = [_("Everyone who would be here has chosen to stay off the global leaderboards.")]
    elif command := await _way_on(request, name, day):
        lines = [_("Nobody yet. `{command}` is the way onto this leaderboard.", command=command)]
    else:
        lines = [_("Nobody won then.")]
    turns = _turns(request, page, len(found) > PAGE, "page", name, scope, day)
    return Reply("\n".join([heading, *lines, f"-# {rule}"]), [turns])


async def _way_on(request: Request, name: LeaderboardName, day: Date) -> str | None:
    """The command that leads onto a leaderboard, unless that is final."""
    if name not in DATED:
        return _WAYS_ON[name]
    last = Period.holding(day, DATED[name]).last
    if last < days.first_open(request.now):
        return None
    return "/daily" if last >= await request.app.dailies.today(request.asker) else f"/daily date:{last}"


async def _event_meant(request: Request, guild_id: int | None) -> Event:
    """`ranks` and `page` do not name their event, so their message tells which it is."""
    if not guild_id:
        raise refused("An event belongs to a server, so it has no global leaderboard.")
    events, tapped = request.app.events, request.tapped
    event = await (events.shown_in(guild_id, tapped.id) if tapped else events.latest(guild_id))
    if event is None:
        raise refused("This server has had no event yet. A manager can open one with `/event`.")
    return event


async def _event_page(request: Request, event: Event, page: int) -> Reply:
    title, rule = _title_and_rule("event", event.closes_at.date())
    lines = [f"### {title} · " + _("this server") if event.guild_id == request.guild_id else f"### {title}"]
    leaderboard = Leaderboard.of_event(request.db, event.id, event.guild_id)
    found = await leaderboard.top(PAGE + 1, skip=page * PAGE)
    row = _turns(request, page, len(found) > PAGE, "eventpage", event.id)
    if event.is_open(request.now):
        row.append(event_button(event.id))  # its notice may be far up the channel, or deleted
    else:
        lines.append(_("It is over."))
    lines += await _lines(request, "event", leaderboard, found[:PAGE]) or [_("Nobody has won a deal.")]
    return Reply("\n".join([*lines, f"-# {rule}"]), [row])


async def _lines(
    request: Request, name: LeaderboardName, leaderboard: Leaderboard, shown: Sequence[Line]
) -> list[str]:
    """With the asker's own wherever it stands, and what their marks mean."""
    lines = [describe(name, line) + " ◂" * (line.player_id == request.user.id) for line in shown]
    is_shown = any(line.player_id == request.user.id for line in shown)
    if not is_shown and (own := await leaderboard.line_of(request.user.id)):
        lines += ["…", f"{describe(name, own)} ◂"]
        shown = [*shown, own]
    if any(line.squares == CLEAN for line in shown):
        lines.append("-# " + _("✨ marks a clean win: no undo, no restart."))
    return lines


def _turns(request: Request, page: int, has_more: bool, verb: str, *details: object) -> list[Button]:
    turns = ((_("Previous"), page - 1, page > 0), (_("Next"), page + 1, has_more))
    row = [
        button(label, verb, *details, to, request.user.id, enabled=enabled) for label, to, enabled in turns
    ]
    return row if page or has_more else []
