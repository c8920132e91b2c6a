"""Forms that keep their text when it is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from discord import ButtonStyle

from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Button, button, custom_id
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.serve import RefusalWithButtons
from bot.language import _
from engine.errors import FreeCellError


class Draft:
    """What a player last wrote in a form. `verb` and `details` are of a button that opens the form again."""

    def __init__(self, request: Request, verb: str, *details: object) -> None:
        self._drafts, self._reopening = request.context.drafts, (verb, *details)
        self._key = request.user.id, custom_id(verb, *details)

    @property
    def text(self) -> str | None:
        return self._drafts.get(self._key)

    @contextmanager
    def kept(self, submitted: Tap) -> Iterator[None]:
        """Keep the text, and offer to edit it if the block finds a mistake in it."""
        self._drafts[self._key] = submitted.typed
        try:
            yield
        except FreeCellError as mistake:
            raise RefusalWithButtons(mistake.phrase, [[self.edit_button()]]) from None

    def edit_button(self) -> Button:
        verb, *details = self._reopening
        return button(_("Edit what I typed"), str(verb), *details, style=ButtonStyle.primary)

    def discard(self) -> None:
        self._drafts.pop(self._key, None)


def discard_all_drafts(request: Request) -> None:
    drafts = request.context.drafts
    for key in [key for key in drafts if key[0] == request.user.id]:
        drafts.pop(key, None)
