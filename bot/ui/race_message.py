"""A race's public message, and keeping it up to date."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.store import races
from bot.store.races import Race, Racer, Stage
from bot.store.saved import Status
from bot.ui import words
from bot.ui.app import App
from bot.ui.reply import DISCORD_TROUBLE, Button, Reply, button
from engine.cards import DECK

log = logging.getLogger(__name__)


def lobby(race: Race) -> Reply:
    """It tells nothing of the deal but how many cards each player has home."""
    closes = words.moment(race.challenge.closes_at)
    match race.stage:
        case Stage.LOBBY:
            lines = [
                f"### 🏁 FreeCell race · {words.count(race.minutes, 'minute')}",
                *(
                    f"👤 {_name(racer)}" + " (host)" * (racer.player_id == race.host_id)
                    for racer in race.racers
                ),
                f"-# {races.FEWEST}-{races.MOST} players, one fresh deal, first home wins. "
                f"The lobby closes {closes}.",
            ]
            row = [
                button("Join", "join", race.id, style=ButtonStyle.success),
                button("Start", "start", race.id, style=ButtonStyle.primary),
                button("Leave", "leave", race.id),
            ]
        case Stage.COUNTDOWN | Stage.RUNNING:
            starts = words.moment(race.starts_at or race.challenge.closes_at)
            heading = f"starts {starts}" if race.stage is Stage.COUNTDOWN else f"ends {closes}"
            lines, row = [f"### 🏁 FreeCell race · {heading}", *_table(race)], [_play(race)]
        case Stage.FINISHED:
            lines = ["### 🏁 FreeCell race · finished", *_table(race)]
            row = [button("Rematch", "rematch", race.id, style=ButtonStyle.primary)]
        case Stage.CALLED_OFF:
            lines, row = ["This race's lobby closed before the start. `/race` opens another."], []
    return Reply("\n".join(lines), [row])


async def watch(app: App, client: discord.Client, serves: Callable[[int], bool]) -> None:
    """One edit per channel each turn, which stays under Discord's five in five seconds.

    Only the process that `serves` a race's server watches it, or each would make every edit.
    """
    edited: set[int] = set()
    for race in await races.watched(app.db):
        if serves(race.guild_id) and race.channel_id not in edited and await update(app, client, race):
            edited.add(race.channel_id)


async def update(app: App, client: discord.Client, race: Race) -> bool:
    """Move the race on if that is due, and edit its message if that has changed. Was it edited?"""
    race, stepped = await races.advance(app.db, race, app.clock())
    channel = client.get_partial_messageable(race.channel_id, guild_id=race.guild_id)
    if stepped and race.stage is Stage.RUNNING and race.channel_id:
        await _call_the_start(channel, race)
    reply = lobby(race)
    changed = race.message_id is not None and app.race_texts.get(race.id) != reply.text
    if race.message_id and changed:
        try:
            await channel.get_partial_message(race.message_id).edit(**reply.for_editing())
        except (discord.Forbidden, discord.NotFound):  # the race goes on through /board
            await races.note_message(app.db, race.id, None)
        except DISCORD_TROUBLE as trouble:
            log.warning("Race %s will be shown again: %s", race.id, type(trouble).__name__)
            return True
        app.race_texts[race.id] = reply.text
    if race.stage in (Stage.FINISHED, Stage.CALLED_OFF):
        await races.stop_watching(app.db, race.id)
    return changed


async def _call_the_start(channel: discord.PartialMessageable, race: Race) -> None:
    """A new message, because an edit pings nobody."""
    racers = [discord.Object(racer.player_id) for racer in race.racers]
    call = Reply(f"🏁 **Go!** {' '.join(words.mention(racer.id) for racer in racers)}", [[_play(race)]])
    with suppress(*DISCORD_TROUBLE):  # the lobby has the button too
        await channel.send(
            **call.for_sending(),
            allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=racers),
        )


def _play(race: Race) -> Button:
    return button("Play", "race", race.id, style=ButtonStyle.success)


def _name(racer: Racer) -> str:
    return f"**{words.name(racer.player_id, racer.name)}**"


def _table(race: Race) -> list[str]:
    lines = []
    for position, racer in enumerate(race.racers, 1):
        if racer.milliseconds is not None:
            result = f"{words.milliseconds(racer.milliseconds)} · {words.count(racer.moves or 0, 'move')}"
            line = f"{words.medal(position)} {_name(racer)} · {result}"
        else:
            filled = racer.cards_home * 8 // len(DECK)
            line = f"{'▰' * filled}{'▱' * (8 - filled)} {_name(racer)} · {racer.cards_home} home"
            line += " · resigned" if racer.status == Status.RESIGNED else ""
        lines.append(line if racer.rating_change is None else f"{line} · rating {racer.rating_change:+}")
    return lines
