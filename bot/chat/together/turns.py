"""What commands and taps at a shared board have in common: a seat, and the answer to a turn."""

from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager

from bot.chat.dispatch.request import Request
from bot.chat.dispatch.serve import RefusalWithButtons
from bot.chat.play.moving import Change, ask_which
from bot.chat.together import board_text, live_board
from bot.chat.together.board_message import next_game_button
from bot.language import _, refused
from bot.model.shared import Stamp
from bot.service.together.shared_games import SharedGameOver
from bot.service.together.turns import AmbiguousMove, Miss, Turn


async def sit(request: Request) -> None:
    """A tap keeps the seat even if it is then refused: who was too slow still means to play along."""
    request.require_voice()
    if not await request.may_be_public():
        raise refused(
            "A shared game is public, and this server keeps boards private in this channel. "
            "`/games` and `/new` lead to your own."
        )
    await request.app.together.sit(request.asker, request.channel.id, request.is_seated, request.in_own_dm)
    request.likely_private = False


@contextmanager
def offering_the_next_game() -> Iterator[None]:
    try:
        yield
    except SharedGameOver as over:
        raise RefusalWithButtons(over.message, [[next_game_button()]]) from None


async def play(request: Request, change: Change, stamp: Stamp | None = None) -> None:
    await sit(request)
    try:
        await _answer(
            request, request.app.turns.moving(request.asker, request.channel.id, change, stamp), stamp
        )
    except AmbiguousMove as ambiguous:
        await ask_which(request, ambiguous.doubt, "turn", *ambiguous.stamp)


async def hint(request: Request, stamp: Stamp | None = None) -> None:
    await sit(request)
    await _answer(request, request.app.turns.hinting(request.asker, request.channel.id, stamp), stamp)


async def _answer(request: Request, turn: AbstractAsyncContextManager[Turn], stamp: Stamp | None) -> None:
    with offering_the_next_game():
        async with turn as (shared, miss):
            if miss is Miss.TOO_SLOW:
                raise refused(
                    "{name} was quicker, so yours was not played. Have a look at the new board.",
                    name=board_text.actor(shared),
                )
            # An earlier game's message may show its ending by now, so it is left alone.
            await live_board.show(request, shared, in_place=stamp is not None and stamp.game_id == shared.id)
    if miss is Miss.TAKEN_BACK:
        await request.tell(_("I had just taken back a losing move, so I did nothing but show the new board."))
