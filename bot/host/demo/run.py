"""Starting the demo. Only this and `scene.py` know which bot it shows."""

import asyncio
import webbrowser

import discord
import simcord

from bot.chat.client import FreeCellBot
from bot.errors import HostError
from bot.host.demo.kept_language import keep_language
from bot.host.demo.scene import Scene
from bot.host.demo.server import serving
from bot.host.demo.world import World, simulated
from bot.host.scheduler import Scheduler
from bot.language import ENGLISH, LANGUAGES, language_for
from bot.service.app import App
from bot.store.db import migrate
from bot.store.db.connection import Database
from engine.phrase import say

PLAYERS = ("Player One", "Player Two")
CHANNELS = {
    "freecell": say("Tap the buttons, or type / for the commands."),
    "general": say("Everything else."),
}


async def demo(database_url: str, port: int | None, open_browser: bool) -> None:
    db = Database(database_url)
    app = App(db)
    app.worker.warm_up()
    bot = FreeCellBot(app)
    try:
        await migrate.migrate(db)
        async with simulated(bot) as env:
            world = World(env, "FreeCell", PLAYERS, CHANNELS, _languages())
            if db.file:
                keep_language(world, db.file.with_name("demo-language.txt"))
            async with serving(world, port or 0) as address:
                await Scene(world, bot).open()
                print(f"The demo is at {address}\nCtrl+C ends it.", flush=True)
                if open_browser:
                    webbrowser.open(address)
                async with asyncio.TaskGroup() as chores:
                    chores.create_task(world.keep_time())
                    chores.create_task(Scheduler(bot).run())
    except (simcord.SetupError, OSError) as error:
        raise HostError(f"Can't start the demo: {error}") from None
    finally:
        await app.close()


def _languages() -> dict[str, str]:
    """The first of Discord's locales for each."""
    locales = {language_for(locale.value): locale.value for locale in reversed(discord.Locale)}
    return {locales[one] if one is not ENGLISH else "en-US": one.name for one in LANGUAGES.values()}
