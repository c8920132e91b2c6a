"""/event, its notice and its results."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from discord import ButtonStyle, NotFound, app_commands
from discord.app_commands import Range

from bot.chat import words
from bot.chat.compete.leaderboard import SCORING, event_button, podium
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.interactions import Command, Tap
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Button, Reply, button
from bot.chat.dispatch.routes import Routes, servers_only
from bot.chat.dispatch.serve import RefusalWithButtons
from bot.chat.play.board_message import show
from bot.language import _, ngettext, speaking, translated
from bot.model import days
from bot.model.event import DEALS, HOURS, MOST_DEALS, MOST_HOURS, Event
from bot.model.notice import Notice
from bot.model.standings import event_key
from bot.service.compete.events import NothingLeft
from bot.store.reports.leaderboards import PAGE, Leaderboard, event_entrants
from bot.store.reports.reader import Reader

routes = Routes()


@routes.command(
    "event",
    "Start a contest on several fresh deals, which members play whenever they like",
    deals="How many deals, 1-16 (default: 3)",
    hours="How many hours it stays open, 1-168 (default: 48)",
    queued=False,
)
@servers_only
@app_commands.default_permissions(manage_guild=True)
async def open_event(
    request: Command, deals: Range[int, 1, MOST_DEALS] = DEALS, hours: Range[int, 1, MOST_HOURS] = HOURS
) -> None:
    guild_id = request.managed_server()
    request.require_channel()
    if running := await request.app.events.running(guild_id):
        text = _(
            "This server has an event already, and can have one at a time. It closes {when}.",
            when=days.moment(running.closes_at),
        )
        await request.tell(text, [[button(_("End it now"), "end", running.id, style=ButtonStyle.danger)]])
        return
    request.likely_private = False
    event = await request.app.events.open(request.asker, guild_id, request.channel.id, deals, hours)
    with speaking(await request.server_language()):
        notice = await _notice(request.db, event)
    posted = await request.send(notice, private=False)
    await request.app.events.note_message(event.id, posted.id)


@routes.button("event", new_message=True)
async def play(request: Tap, event_id: int, where: Literal["notice"] | None = None) -> None:
    if where and request.tapped:
        recover = request.app.events.recover_message
        request.afterwards.append(partial(recover, event_id, request.channel.id, request.tapped.id))
    with _or_its_leaderboard(event_id):
        saved = await request.app.events.enter(request.asker, event_id)
    await show(request, saved)


@routes.button("end")
async def end(request: Tap, event_id: int) -> None:
    with _or_its_leaderboard(event_id):
        await request.app.events.end(request.managed_server(), event_id)
    request.context.wake_outbox()
    await request.edit(Reply(_("The event is over, and its results are on their way.")))


async def send_progress(context: Context, channel: Channel, notice: Notice) -> None:
    if (event := await context.app.events.by_id(notice.event_id)) and event.message_id:
        try:
            await channel.edit(event.message_id, await _notice(context.app.db, event))
        except NotFound:
            await context.app.events.note_message(event.id, None)


async def send_result(context: Context, channel: Channel, notice: Notice) -> None:
    if event := await context.app.events.by_id(notice.event_id):
        champions = Leaderboard.of_champions(context.app.db, "event", event_key(event.id), event.guild_id)
        winners = await champions.leaders()
        heading = (
            ngettext(
                "### 🏆 {names} won the event",
                "### 🏆 {names} won the event",
                len(winners.lines),
                names=words.names(winners),
            )
            if winners.lines
            else _("### Nobody won a deal of the event")
        )
        await post(
            context, channel, notice, Reply("\n".join([heading, *await _standings(context.app.db, event)]))
        )


@contextmanager
def _or_its_leaderboard(event_id: int) -> Iterator[None]:
    """`/leaderboard` would show the server's latest event, which may be another."""
    try:
        yield
    except NothingLeft as refusal:
        raise RefusalWithButtons(refusal.args[0], [[_leaderboard_button(event_id)]]) from None


def _leaderboard_button(event_id: int) -> Button:
    return button(_("Leaderboard"), "eventranks", event_id)


async def _notice(db: Reader, event: Event) -> Reply:
    lines = [ngettext("## FreeCell event · {n} deal", "## FreeCell event · {n} deals", event.deals)]
    if event.ended:
        return Reply("\n".join([*lines, _("It is over."), *await _standings(db, event)]))
    lines.append(
        _(
            "Play whenever you like, with one timed try at each deal. Most points wins. It closes {when}.",
            when=days.moment(event.closes_at),
        )
    )
    row = [event_button(event.id, "notice"), _leaderboard_button(event.id)]
    return Reply("\n".join([*lines, *await _standings(db, event)]), [row])


async def _standings(db: Reader, event: Event) -> list[str]:
    top = await Leaderboard.of_event(db, event.id, event.guild_id).leaders(places=PAGE, most=PAGE)
    entrants = ngettext("{n:,} entrant", "{n:,} entrants", await event_entrants(db, event.id, event.guild_id))
    return [*podium("event", top), f"-# {entrants} · {translated(SCORING)}"]
