"""`freecell-bot demo`: the real bot and a real database, with simcord standing in for Discord."""

import webbrowser

import simcord

from bot.client import FreeCellBot
from bot.errors import HostError
from bot.store.db import Database
from bot.ui.app import App

PLAYERS = ("Player One", "Player Two")


async def demo(database_url: str, port: int | None, open_browser: bool) -> None:
    app = App(Database(database_url))
    app.worker.warm_up()
    try:
        async with simcord.run(FreeCellBot(app), settle_timeout=120) as env:
            env.backend.bot_user.name = "FreeCell"
            users = [env.create_user(name.lower().replace(" ", "_"), global_name=name) for name in PLAYERS]
            server = env.create_guild("FreeCell demo")
            channel = server.create_text_channel("freecell", topic="Type /help, or tap a pile")
            players = [server.add_member(user) for user in users]
            await players[0].slash(channel, "new")
            async with env.preview(channel, viewers=players, layout="channel", port=port) as chat:
                print(f"The demo is at {chat.url}\nCtrl+C ends it.", flush=True)
                if open_browser:
                    webbrowser.open(chat.url)
                await chat.wait_closed()
    except (simcord.SetupError, OSError) as error:
        raise HostError(f"Can't start the demo: {error}") from None
    finally:
        await app.close()
