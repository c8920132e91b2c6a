"""/race, and the buttons of its lobby."""

import asyncio

from discord import app_commands

from bot.errors import Refusal
from bot.store import challenges, races
from bot.store.races import Race
from bot.store.saved import SavedGame
from bot.ui import race_message, words
from bot.ui.board_message import show
from bot.ui.request import Interaction, Request
from bot.ui.routes import Routes, servers_only

routes = Routes()
MINUTES, MOST_MINUTES = 30, 180


@routes.command("race", "Race 2-10 players on one fresh deal", minutes=f"The time limit (default: {MINUTES})")
@servers_only
async def open_race(
    request: Interaction, minutes: app_commands.Range[int, 1, MOST_MINUTES] = MINUTES
) -> None:
    if not 1 <= minutes <= MOST_MINUTES:
        raise Refusal(f"A race lasts from 1 to {MOST_MINUTES} minutes.")
    await _open_lobby(request, minutes)


@routes.button("rematch")
async def rematch(request: Interaction, race_id: str) -> None:
    race = await races.by_id(request.db, int(race_id))
    if not race.includes(request.user.id):
        raise Refusal("A rematch is for those who raced. `/race` opens a new one.")
    if lobby_id := await races.rematch_lobby(request.db, race.id):
        await races.join(request.db, lobby_id, request.user.id, request.now)
        await request.tell("You have joined the rematch.")
    else:
        await _open_lobby(request, race.minutes, rematch_of=race.id)


@routes.button("join")
async def join(request: Interaction, race_id: str) -> None:
    await request.app.servers.note_player(request.guild_id, request.user)
    await _refresh(request, await races.join(request.db, int(race_id), request.user.id, request.now))


@routes.button("leave")
async def leave(request: Interaction, race_id: str) -> None:
    await _refresh(request, await races.leave(request.db, int(race_id), request.user.id, request.now))


@routes.button("start", in_turn=False)
async def start(request: Interaction, race_id: str) -> None:
    app = request.app
    races.require_startable(await races.by_id(app.db, int(race_id)), request.user.id, request.now)
    number, par = await app.dealer.race()
    race = await races.start(app.db, int(race_id), request.user.id, number, par, app.clock() + app.countdown)
    await _refresh(request, race)
    # The scheduler would get to it too, but not on the dot.
    await asyncio.sleep(app.countdown.total_seconds())
    await race_message.update(app, request.interaction.client, race)


@routes.button("race")
async def play(request: Interaction, race_id: str) -> None:
    await show(request, await game_in(request, await races.by_id(request.db, int(race_id))))


async def game_in(request: Request, race: Race) -> SavedGame:
    if not race.includes(request.user.id):
        raise Refusal("You are not in this race. `/race` opens another.")
    if race.starts_at is None or request.now < race.starts_at:
        when = f" It begins {words.moment(race.starts_at)}." if race.starts_at else ""
        raise Refusal(f"The race has not begun.{when}")
    begun = await challenges.game_in(request.db, race.challenge, request.user.id)
    if not begun and not race.challenge.is_open(request.now):
        raise Refusal("That race is over. `/race` opens another.")
    # Everyone is timed from the start, whenever they open their board.
    return await challenges.enter(request.db, race.challenge, request.user.id, race.starts_at)


async def _open_lobby(request: Interaction, minutes: int, rematch_of: int | None = None) -> None:
    guild_id = request.installed_server("A race")
    if not request.can_post:
        raise Refusal(
            "A race needs me to have View Channel and Send Messages here, to call the start and show "
            "progress."
        )
    await request.app.servers.note_player(guild_id, request.user)
    race = await races.open_lobby(
        request.db, request.user.id, guild_id, request.channel.id, minutes, request.now, rematch_of
    )
    posted = await request.send(reply := race_message.lobby(race), private=False)
    request.app.race_texts[race.id] = reply.text
    await races.note_message(request.db, race.id, posted.id)


async def _refresh(request: Interaction, race: Race) -> None:
    await request.edit(reply := race_message.lobby(race))
    request.app.race_texts[race.id] = reply.text
