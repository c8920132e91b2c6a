"""What a race says in its channel: the lobby with its progress, the start, the first win and the result."""

from collections.abc import Callable
from contextlib import suppress

from discord import ButtonStyle, NotFound

from bot.chat import words
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.codes import DISCORD_TROUBLE
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Button, Option, Reply, Rows, button, menu
from bot.chat.play import live_boards
from bot.chat.play.board_message import text_of
from bot.chat.play.controls import challenge_button
from bot.chat.play.pictures import as_text
from bot.errors import Refusal
from bot.language import _, listed, ngettext, percent, speaking, spoken
from bot.model import days
from bot.model.notice import Notice
from bot.model.player import Asker
from bot.model.race import FEWEST, MOST, Race, Racer, Stage
from bot.model.state import Status


def lobby(race: Race) -> Reply:
    """It tells nothing of the deal but how far each player has come."""
    closes = days.moment(race.contest.closes_at)
    fewer_cells = words.fewer_cells(race.contest.deal.cells)
    rows: Rows
    match race.stage:
        case Stage.LOBBY:
            lines = [
                ngettext(
                    "### 🏁 FreeCell race · {n} minute", "### 🏁 FreeCell race · {n} minutes", race.minutes
                ),
                *fewer_cells,
                *(
                    f"👤 {_name(racer)}" + (" · " + _("host")) * (racer.player_id == race.host_id)
                    for racer in race.racers
                ),
                *_call_to_a_rematch(race),
                _(
                    "-# {fewest}-{most} players get the same cards, and the first to finish wins. "
                    "Joining closes {closes}.",
                    fewest=FEWEST,
                    most=MOST,
                    closes=closes,
                ),
            ]
            rows = [
                [
                    button(_("Join"), "join", race.id, style=ButtonStyle.success),
                    button(_("Start"), "start", race.id, style=ButtonStyle.primary),
                    button(_("Leave"), "leave", race.id),
                ]
            ]
        case Stage.COUNTDOWN | Stage.RUNNING:
            starts = days.moment(race.starts_at or race.contest.closes_at)
            if race.stage is Stage.COUNTDOWN:
                heading = _("### 🏁 FreeCell race · starts {starts}", starts=starts)
            else:
                heading = _("### 🏁 FreeCell race · ends {closes}", closes=closes)
            lines, rows = [heading, *fewer_cells, *_table(race)], [[_play(race)]]
        case Stage.FINISHED:
            lines = [_("### 🏁 FreeCell race · finished"), *fewer_cells, *_table(race)]
            return _with_what_follows(race, lines)
        case Stage.CALLED_OFF:
            lines, rows = [_("This race's lobby closed before the start. `/race` opens another.")], []
    return Reply("\n".join(lines), rows, pings=words.pings(users=race.called))


async def send_progress(context: Context, channel: Channel, notice: Notice) -> None:
    race = await context.app.races.by_id(notice.race_id)
    await edit_lobby(context, channel, race, lobby(race))


async def edit_lobby(context: Context, channel: Channel, race: Race, reply: Reply) -> bool:
    """False if it has no message, as when a moderator has deleted that."""
    if race.message_id:
        try:
            await channel.edit(race.message_id, reply)
            return True
        except NotFound:
            await context.app.races.forget_message(race.id, race.message_id)
    return False


async def send_call(context: Context, channel: Channel, notice: Notice) -> None:
    """A new message, because an edit pings nobody."""
    race = await context.app.races.by_id(notice.race_id)
    text = " ".join([_("🏁 **Go!**"), *map(words.mention, race.places)])
    await post(context, channel, notice, Reply(text, [[_play(race)]], pings=words.pings(users=race.places)))


async def send_win(context: Context, channel: Channel, notice: Notice) -> None:
    race = await context.app.races.by_id(notice.race_id)
    if race.stage is not Stage.FINISHED and (winner := race.winner):
        text = _(
            "🥇 {name} finished first, in {time}! Deadline for the other places: {when}",
            name=_name(winner),
            time=words.milliseconds(winner.milliseconds or 0),
            when=days.time_of_day(race.contest.closes_at, with_seconds=True),
        )
        await post(context, channel, notice, Reply(text, [[_play(race)]]))


async def send_result(context: Context, channel: Channel, notice: Notice) -> None:
    race = await context.app.races.by_id(notice.race_id)
    winners = [_name(racer) for racer in race.racers if racer.place == 1 and racer.milliseconds is not None]
    heading = (
        ngettext(
            "### 🏁 {names} won the race", "### 🏁 {names} won the race", len(winners), names=listed(winners)
        )
        if winners
        else _("### 🏁 Nobody finished the race")
    )
    lines = [heading, *_table(race)]
    if not race.was_rated:
        lines.append(_("-# No ratings changed: that takes a winner, and an opponent who made a move."))
    if not all(racer.done for racer in race.racers):
        lines.append(_("-# Out of time? You can still finish your game, just for fun."))
    await post(context, channel, notice, _with_what_follows(race, lines))
    for racer in race.racers:
        with suppress(Refusal, *DISCORD_TROUBLE):  # the result is out, and `/board` shows the same
            await _show_on_board(context, race, racer)


async def _show_on_board(context: Context, race: Race, racer: Racer) -> None:
    """Add the result to a racer's finished board, which has no button that would bring it up to date."""
    game_id = racer.game_id if racer.done else None
    if game_id and (saved := await context.app.playing.peek(racer.player_id, game_id)):
        player = Asker(racer.player_id, racer.name or "", race.guild_id, context.app.clock())
        viewer, language, _seat = await context.app.accounts.viewer(racer.player_id)
        with speaking(language or spoken()):
            text = await text_of(context.app, player, viewer, saved)
            if viewer.board_style != "picture":
                text += f"\n{as_text(saved.game.board, viewer)}"
            reply = Reply(text)
        for message in live_boards.editable(context, saved.id):
            await message.reword(reply, context.commands)


def _call_to_a_rematch(race: Race) -> list[str]:
    called = " ".join(map(words.mention, race.called))
    return [_("🔁 A rematch! Are you in, {players}?", players=called)] if called else []


def _with_what_follows(race: Race, lines: list[str]) -> Reply:
    # A menu's labels are plain text.
    named = _afterwards(race, lambda racer: words.plain_name(racer.name) or "?")
    by_place = _afterwards(race, lambda racer: words.place(race.places[racer.player_id]))
    return Reply("\n".join(lines), named, rows_without_names=by_place)


def _afterwards(race: Race, label: Callable[[Racer], str]) -> Rows:
    row = [button(_("Rematch"), "rematch", race.id, style=ButtonStyle.primary)]
    if not all(racer.done for racer in race.racers):
        row.append(button(_("Finish my game"), "race", race.id))
    games = [Option(label(one), str(one.player_id)) for one in race.racers if one.moved]
    replays = [menu(_("Replay a racer's game"), games, "watch", race.id)] if games else []
    return [row, replays, [challenge_button(race.contest.deal.cells)]]


def _play(race: Race) -> Button:
    return button(_("Play"), "race", race.id, style=ButtonStyle.success)


def _name(racer: Racer) -> str:
    return f"**{words.name(racer.player_id, racer.name)}**"


def _table(race: Race) -> list[str]:
    return [" · ".join(_row(race, racer)) for racer in race.racers]


def _row(race: Race, racer: Racer) -> list[str]:
    row = [f"{words.bar(racer.share)} {_name(racer)}"]
    if racer.milliseconds is not None:
        medal = words.medal(race.places[racer.player_id])
        row = [
            f"{medal} {_name(racer)}",
            words.milliseconds(racer.milliseconds),
            words.moves(racer.moves or 0),
        ]
    elif racer.status == Status.WON:
        row.append(_("not ranked"))
    elif race.stage is Stage.FINISHED and not racer.moved:
        row.append(_("did not play"))
    else:
        row.append(percent(racer.share))
    if racer.status == Status.RESIGNED:
        row.append(_("resigned"))
    if racer.rating_change is not None and not racer.is_settling:
        row.append(_("rating {change:+}", change=racer.rating_change))
    return row
