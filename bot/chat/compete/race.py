"""/race, and the buttons of its lobby."""

import asyncio

from discord import app_commands

from bot.chat.compete.race_message import lobby
from bot.chat.dispatch.interactions import Command, Tap
from bot.chat.dispatch.reply import Reply
from bot.chat.dispatch.routes import Routes, servers_only
from bot.chat.play.board_message import show
from bot.language import _, speaking
from bot.model.race import Race
from bot.service.compete.races import MINUTES, MOST_MINUTES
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
    minutes: app_commands.Range[int, 1, MOST_MINUTES] = MINUTES,
    cells: app_commands.Range[int, 0, ALL_CELLS] = ALL_CELLS,
) -> None:
    request.require_channel()
    race = await request.app.races.open(request.asker, request.channel.id, minutes, cells)
    await _show_lobby(request, race)


@routes.button("rematch", new_message=True)
async def rematch(request: Tap, race_id: int) -> None:
    request.require_channel()
    race = await request.app.races.rematch(request.asker, race_id, request.channel.id)
    if race.host_id == request.user.id:
        await _show_lobby(request, race)
    else:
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
    request.likely_private = False
    posted = await request.send(await _lobby(request, race), private=False)
    await request.app.races.note_message(race.id, posted.id)


async def _update_lobby(request: Tap, race: Race) -> None:
    if race.message_id is None and request.tapped:  # a kill came between the lobby and the note of its id
        await request.app.races.note_message(race.id, request.tapped.id)
    await request.edit(await _lobby(request, race))


async def _lobby(request: Command, race: Race) -> Reply:
    with speaking(await request.server_language()):
        return lobby(race)
