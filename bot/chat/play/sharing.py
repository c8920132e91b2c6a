"""Posting a game's result in public, with a button that lets others play too."""

from collections.abc import Sequence

from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Button, Reply
from bot.language import _
from bot.model.game import SavedGame


async def share(request: Tap, saved: SavedGame, lines: Sequence[str], way_in: Button) -> None:
    await request.app.sharing.allow(request.asker, saved, request.channel.id)
    request.require_voice()
    request.likely_private = False
    if (await request.send(Reply("\n".join(lines), [[way_in]]), private=False)).private:
        await request.tell(
            _("Discord shows that only to you, since apps may not post for you here. You can copy it.")
        )
    else:
        await request.app.sharing.note(saved, request.channel.id)
