"""/privacy: what is stored, a copy of it, and its deletion."""

from discord import ButtonStyle

from bot.chat.dispatch.drafts import discard_all_drafts
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Reply, Upload, button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.language import _, refused, translated
from engine.phrase import say

routes = Routes()

_SPENT_TRY = say(
    "If you have begun a daily or event that is still open, a scrambled note of that try stays until it "
    "closes, so that deleting gives no second try. One for each challenge that you issued stays for a day, "
    "and one for each life that you cost a shared game in progress for seven days."
)
_STORED = say("""\
### What I store about you
- Your Discord id, display name, language and `/settings`
- Your games: each move with its time, and which message shows the board
- Which cards you have had help with, and your misses
- What you did in each channel's latest shared game, when you last moved in the one before, \
and which one you last joined
- Your results in dailies, races, events and puzzles, with streaks, ratings and titles
- Your challenges: with whom, where, and how they ended. \
If you never answer one, I keep only your id, until it closes.
- Whose challenges you have blocked, as a scrambled note that outlasts their own deletion
- The servers that you have played in, with your name, shared results and reminders there

I read no messages except those you send me in a DM, and I keep only the moves from them. \
Your data stays with whoever hosts this bot until you delete it.""")
_WARNING = say("""\
### Delete all your data?
Your games, results, streaks, rating, challenges and settings go, in every server. **This can't be undone.** \
Shared games go on without your name, but one in your DM with me goes too. \
Messages that are already in Discord stay.""")


@routes.command("privacy", "What I store about you: download or delete it")
async def explain(request: Request) -> None:
    row = [button(_("Download"), "download"), button(_("Delete"), "delete", style=ButtonStyle.danger)]
    await request.tell(f"{translated(_STORED)}\n-# {translated(_SPENT_TRY)}", [row])


@routes.button("download", queued=False, new_message=True)
async def download(request: Tap) -> None:
    if not request.can_attach:
        raise refused("I lack the Attach Files permission here. Use `/privacy` in a DM with me.")
    upload = Upload(*await request.app.downloads.file_for(request.asker, request.upload_limit))
    await request.send(Reply(_("This is all that I store about you."), upload=upload), private=True)


@routes.button("delete", new_message=True)
async def ask_first(request: Tap) -> None:
    confirm = button(_("Confirm"), "erase", request.user.id, style=ButtonStyle.danger)
    await request.tell(
        f"{translated(_WARNING)}\n-# {translated(_SPENT_TRY)}",
        [[confirm, button(_("Keep my data"), "dismiss")]],
    )


@routes.button("erase")
async def erase(request: Tap, player_id: int) -> None:
    if player_id != request.user.id:
        raise refused("That button is someone else's. `/privacy` has your own.")
    await request.app.accounts.erase(request.asker)
    discard_all_drafts(request)
    await request.edit(Reply(_("Your data is deleted. If you play again, you start afresh.")))
