"""What the demo adds to simcord: lasting ids, a running clock and each player's language."""

import asyncio
import time
from contextlib import asynccontextmanager

import discord
from discord import app_commands

from bot.host.demo.messages import Messages
from bot.host.demo.seat import Seat
from bot.host.demo.world import World, simulated


@asynccontextmanager
async def world_with(**handlers):
    client = discord.Client(intents=discord.Intents(guilds=True))
    client.tree = app_commands.CommandTree(client)
    client.setup_hook = client.tree.sync
    for name, handler in handlers.items():
        client.tree.command(name=name)(handler)
    async with simulated(client) as env:
        yield World(env, "Bot", ["One", "Two"], {"games": ""}, {"de": "Deutsch"})


async def language(interaction: discord.Interaction):
    await interaction.response.send_message(interaction.locale.value)


async def test_ids_do_not_depend_on_the_bots_commands():
    async with world_with(one=language) as before:
        pass
    async with world_with(one=language, two=language) as after:
        assert [entity.id for entity in after.entities] == [entity.id for entity in before.entities]


async def test_interactions_carry_the_chosen_locale():
    async with world_with(language=language) as world:
        for player, channel, locale in ((0, 0, "en-US"), (1, 0, "de"), (1, 1, "de")):
            world.speak(locale)
            seat = Seat(world, Messages(world), player, channel)
            await seat.send("/language")
            assert seat.view()["messages"][-1]["text"] == locale


async def test_the_server_has_the_chosen_locale_too():
    async def server(interaction: discord.Interaction):
        await interaction.response.send_message(
            f"{interaction.guild_locale} {interaction.guild.preferred_locale}"
        )

    async with world_with(server=server) as world:
        world.speak("de")
        seat = Seat(world, Messages(world))
        await seat.send("/server")
        assert seat.view()["messages"][-1]["text"] == "de de"


async def test_a_busy_bots_timer_fires_and_its_placeholder_shows():
    deferred, finish = asyncio.Event(), asyncio.Event()

    async def slow(interaction: discord.Interaction):
        await asyncio.sleep(0.2)
        await interaction.response.defer(thinking=True)
        deferred.set()
        await finish.wait()
        await interaction.followup.send("Done")

    async def ask():
        async with world.turn():
            return await seat.send("/slow")

    async with world_with(slow=slow) as world:
        seat = Seat(world, Messages(world))
        clock, asking = asyncio.create_task(world.keep_time()), asyncio.create_task(ask())
        await deferred.wait()
        (placeholder,) = seat.view()["messages"]
        assert placeholder["thinking"]
        finish.set()
        assert await asking == {"answer": placeholder["id"]}
        assert seat.view()["messages"] == [placeholder | {"thinking": False, "text": "Done"}]
        clock.cancel()


async def test_the_bots_handlers_and_its_chores_read_one_stopwatch():
    readings = []

    async def read(interaction: discord.Interaction):
        readings.append(time.monotonic())
        await interaction.response.send_message("Done")

    async with world_with(read=read) as world, world.turn():
        readings.append(time.monotonic())
        await Seat(world, Messages(world)).send("/read")
        readings.append(time.monotonic())
    assert len(readings) == 3 and readings == sorted(readings)


async def test_the_players_and_the_server_keep_the_ids_that_stored_games_name():
    async with world_with() as world:
        ids = [*(player.member.id for player in world.players), world.server.id]
    assert ids == [1456074443980800024, 1456074443980800025, 1456074443980800026]
