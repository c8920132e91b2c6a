"""/import and /export."""

from typing import Any

import discord

from bot.errors import Refusal
from bot.store import casual
from bot.store.saved import Origin
from bot.ui import allowance, fair_play, words
from bot.ui.play import show_switch
from bot.ui.reply import Reply, Upload, button, custom_id
from bot.ui.request import Interaction, Request
from bot.ui.routes import Routes
from bot.ui.table import current_game
from engine.exchange import reader
from engine.exchange.text import MAX_BYTES, TOO_BIG, decode
from engine.exchange.writer import write_game

routes = Routes()


@routes.command(
    "import",
    "Bring in a board, or a deal number with moves",
    file="A text file. Leave it out to paste instead.",
    in_turn=False,
)
async def import_(request: Interaction, file: discord.Attachment | None = None) -> None:
    if file is None:
        await request.ask(_form())
        return
    if file.size > MAX_BYTES:
        raise Refusal(TOO_BIG)
    try:
        data = await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
    await _bring_in(request, decode(data))


@routes.button("paste", in_turn=False)
async def pasted(request: Interaction) -> None:
    await _bring_in(request, request.typed)


def _form() -> discord.ui.Modal:
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", style=discord.TextStyle.paragraph, placeholder="#617\n2a 27 72 …", max_length=4000
    )
    form = discord.ui.Modal(title="Import a game", custom_id=custom_id("paste"))
    return form.add_item(discord.ui.Label(text="A board, or a deal number with moves", component=box))


async def _bring_in(request: Request, text: str) -> None:
    app, player_id = request.app, request.user.id
    with app.allowance.spend(player_id, allowance.HINT, request.now):
        game, deal, dialect, problem = await app.worker.run(reader.read_text, text)
    # A public board would show everyone the moves that win an open daily.
    private = await fair_play.is_secret(request, game.start) or None
    if problem:
        game_id = await casual.offer(request.db, player_id, game, request.now, deal=deal, private=private)
        label = (
            f"Import the first {words.count(game.moves, 'move')}" if game.moves else "Import the deal alone"
        )
        await request.tell(problem, [[button(label, "resume", game_id, style=discord.ButtonStyle.primary)]])
        return
    note = (
        f"Read {words.count(game.moves, 'move')} {dialect}."
        if dialect
        else "Imported, with no moves. `/hint` asks the coach."
    )
    async with app.turns.of(player_id):
        switch = await casual.start(
            request.db, player_id, game, request.now, deal=deal, origin=Origin.IMPORT, private=private
        )
        await show_switch(request, switch, note)


@routes.command("export", "Your game as a text file")
async def export(request: Request) -> None:
    saved = await current_game(request)
    if await fair_play.is_secret(request, saved.game.start):
        raise Refusal(
            "That deal belongs to a daily or race that is still open. You can export it after the close."
        )
    text, said = write_game(saved.game, saved.deal), f"**{words.caption(saved)}**. `/import` reads it back."
    if request.can_attach:
        reply = Reply(said, upload=Upload(f"freecell-{saved.deal or 'board'}.txt", text.encode()))
    elif len(text) < 1800:
        reply = Reply(f"{said}\n```\n{text}```")
    else:
        raise Refusal(
            "That game needs a file, and I lack the Attach Files permission here. Try it in a DM with me."
        )
    await request.send(reply, private=await request.keeps_private(saved))
