"""The yardstick for `cost`: discord.py sending a message the size of a board, and doing nothing else."""

import os
from io import BytesIO

import discord

from bot import config
from bot.host.login import point_at_discord

PICTURE = os.urandom(36 * 1024)


def main() -> None:
    settings = config.load()
    point_at_discord(settings)
    client = discord.Client(intents=discord.Intents.none())
    last: dict[int, discord.Interaction] = {}

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        view = discord.ui.View(timeout=None)
        for place in range(16):
            view.add_item(discord.ui.Button(label="1 · 9♥", custom_id=f"fc:pick:{place}", row=place // 4))
        options = [discord.SelectOption(label=str(number)) for number in range(12)]
        view.add_item(discord.ui.Select(options=options, row=4)).stop()
        file = discord.File(BytesIO(PICTURE), "b.png")
        if interaction.message:
            await interaction.response.edit_message(content="board", attachments=[file], view=view)
            return
        await interaction.response.send_message("board", file=file, view=view)
        earlier, last[interaction.user.id] = last.get(interaction.user.id), interaction
        if earlier:
            await earlier.delete_original_response()

    client.run(settings.require_token())


if __name__ == "__main__":
    main()
