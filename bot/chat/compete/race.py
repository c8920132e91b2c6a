"""/race, and the buttons of its lobby."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from discord import app_commands

from bot.chat import words
from bot.chat.compete.race_message import edit_lobby, lobby
from bot.chat.dispatch.codes import DISCORD_TROUBLE
from bot.chat.dispatch.interactions import Command, Tap
from bot.chat.dispatch.reply import Reply
from bot.chat.dispatch.request import DETOUR_SECONDS
from bot.chat.dispatch.routes import Routes, servers_only
from bot.chat.play.board_message import show
from bot.language import _, speaking
from bot.model.race import Race
from bot.service.compete.races import MOST_MINUTES
from engine.board import ALL_CELLS

routes = Routes()


@routes.command(
    "race",
    "Race 2-10 players on one fresh deal",
    minutes="The time limit (default: 30)",
    cells="How many cells you get (default: 4). Fewer is harder.",
)
@servers_only
async def open_race(
    request: Command,
    minutes: app_commands.Range[int, 1, MOST_MINUTES] | None = None,
    cells: app_commands.Range[int, 0, ALL_CELLS] | None = None,
) -> None:
    request.require_channel()
    async with request.app.races.posting_in(request.channel.id):
        race = await request.app.races.open(request.asker, request.channel.id, minutes, cells)
        await _show_lobby(request, race)


@routes.button("rematch", new_message=True)
async def rematch(request: Tap, race_id: int) -> None:
    request.require_channel()
    async with request.app.races.posting_in(request.channel.id):
        race = await request.app.races.rematch(request.asker, race_id, request.channel.id)
        if not await _has_a_message(request, race):
            await _show_lobby(request, race)
            return
    await request.tell(_("You have joined the rematch."))


@routes.button("join")
async def join(request: Tap, race_id: int) -> None:
    await _update_lobby(request, await request.app.races.join(request.asker, race_id))


@routes.button("leave")
async def leave(request: Tap, race_id: int) -> None:
    await _update_lobby(request, await request.app.races.leave(request.asker, race_id))


@routes.button("start", queued=False)
async def start(request: Tap, race_id: int) -> None:
    race = await request.app.races.start(request.asker, race_id)
    await _update_lobby(request, race)
    # The scheduler would get to it too, but not on the dot.
    await asyncio.sleep(request.app.races.countdown.total_seconds())
    await request.app.races.advance(race)
    request.context.wake_outbox()


@routes.button("race", new_message=True)
async def play(request: Tap, race_id: int) -> None:
    await show(request, await request.app.races.enter(request.asker, race_id))


async def _show_lobby(request: Command, race: Race) -> None:
    """The new message takes the place of any that the lobby has, and then pings nobody again."""
    request.likely_private, reply = False, await _lobby(request, race)
    posted = await request.send(
        replace(reply, pings=words.pings()) if race.message_id else reply, private=False
    )
    await request.app.races.note_message(race.id, posted.id)
    if race.message_id:
        request.afterwards.append(request.channel.message(race.message_id).delete)


async def _has_a_message(request: Command, race: Race) -> bool:
    """Only an edit tells. If Discord does not answer that, the message is taken to be there."""
    with suppress(*DISCORD_TROUBLE):
        async with asyncio.timeout(DETOUR_SECONDS):
            return await edit_lobby(request.context, request.channel, race, await _lobby(request, race))
    return True


async def _update_lobby(request: Tap, race: Race) -> None:
    if race.message_id is None and request.tapped:  # a kill came between the lobby and the note of its id
        await request.app.races.note_message(race.id, request.tapped.id)
    await request.edit(await _lobby(request, race))


async def _lobby(request: Command, race: Race) -> Reply:
    with speaking(await request.server_language()):
        return lobby(race)
