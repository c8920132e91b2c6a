"""/import and /export."""

import discord

from bot.chat import words
from bot.chat.dispatch.drafts import Draft
from bot.chat.dispatch.interactions import Command, Tap
from bot.chat.dispatch.reply import Reply, Upload, button, form
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.board_message import show_started
from bot.errors import Refusal
from bot.language import _, refused, translated
from bot.model.modes.casual import ImportMode
from engine.exchange.text import MAX_BYTES, TOO_BIG
from engine.phrase import joined, say

routes = Routes()

_NO_MOVES = say("I read no moves, so you start from this position.")


@routes.command(
    "import",
    "Bring in a board, or a deal number with moves",
    file="A text file. Leave it out to paste instead.",
    queued=False,
)
async def import_(request: Command, file: discord.Attachment | None = None) -> None:
    if file is None:
        await open_form(request)
        return
    if file.size > MAX_BYTES:
        raise Refusal(TOO_BIG)
    try:
        data = await file.read()
    except discord.HTTPException:
        raise refused("Discord would not give me that file. Attach it again.") from None
    await _bring_in(request, data)


@routes.button("repaste", queued=False, new_message=True)
async def open_form(request: Command) -> None:
    title, label = _("Import a game"), _("A board, or a deal number with moves")
    await request.ask(form(title, label, "#617\n2a 27 72 …", "paste", text=Draft(request, "repaste").text))


@routes.button("paste", queued=False, new_message=True)
async def pasted(request: Tap) -> None:
    with (draft := Draft(request, "repaste")).kept(request):
        await _bring_in(request, request.typed, draft)


async def _bring_in(request: Request, text: str | bytes, draft: Draft | None = None) -> None:
    app, asker = request.app, request.asker
    imported = await app.exchange.read(asker, text)
    game, deal, dialect, problem, remarks = imported
    if problem:
        game_id = await app.exchange.offer(asker, imported)
        label = _("Import up to move {moves}", moves=game.moves) if game.moves else _("Import with no moves")
        offer = button(label, "resume", game_id, style=discord.ButtonStyle.primary)
        await request.tell(
            joined("\n", [problem, *remarks]), [[offer], [draft.edit_button()] if draft else []]
        )
        return
    note = translated(joined("\n", [dialect or _NO_MOVES, *remarks]))
    async with request.in_turn():
        await show_started(request, await app.playing.start(asker, ImportMode.of(game, deal), game), note)
    if draft:
        draft.discard()


@routes.command("export", "Your game as a text file")
async def export(request: Request) -> None:
    saved = await request.app.playing.current(request.asker)
    text = await request.app.exchange.write(request.asker, saved)
    said = _("**{caption}**. `/import` reads it back.", caption=words.caption(saved))
    if request.can_attach:
        name = saved.mode.deal.number if saved.mode.deal else "board"
        reply = Reply(said, upload=Upload(f"freecell-{name}.txt", text.encode()))
    elif len(text) < 1800:
        reply = Reply(f"{said}\n```\n{text}```")
    else:
        raise refused(
            "That game needs a file, and I lack the Attach Files permission here. Try it in a DM with me."
        )
    await request.send(reply, private=await request.is_private(saved))
