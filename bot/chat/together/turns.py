"""What commands and taps at a shared board have in common: a seat, and the answer to a turn."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TypeVar

from bot.chat.dispatch.reply import Button, button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.serve import RefusalWithButtons
from bot.chat.play.acting import OUTDATED_QUESTION
from bot.chat.play.moving import Change, ask_which
from bot.chat.together import board_text, live_board
from bot.chat.together.board_message import next_game_button
from bot.language import _, refused
from bot.model.company import SittingOut
from bot.model.days import moment
from bot.model.shared import Stamp
from bot.service.together.shared_games import Excluded, NoSharedGame, SharedGameOver
from bot.service.together.turns import AmbiguousMove, Miss, Turn

T = TypeVar("T")


@asynccontextmanager
async def seated(request: Request) -> AsyncIterator[None]:
    """A tap keeps the seat even if it is then refused: who was too slow still means to play along.

    A refusal that leaves the player nothing to do here offers the way back to their own game.
    """
    request.require_voice()
    if not await request.may_be_public():
        raise not_here(_("A shared game is public, and this server keeps boards private in this channel."))
    try:
        await request.app.together.sit(
            request.asker, request.channel.id, request.is_seated, request.in_own_dm
        )
        yield
    except SharedGameOver as over:
        raise not_here(over.message, next_game_button()) from None
    except (NoSharedGame, Excluded) as refusal:
        raise not_here(refusal.message) from None
    except SittingOut as sitting_out:
        why = _(
            "You have cost this game two lives, so you sit it out: nobody alone ends a shared game. "
            "You play again in the next game, or {when} if nobody else moves until then.",
            when=moment(sitting_out.until),
        )
        raise not_here(why) from None


@asynccontextmanager
async def taking(request: Request, turn: AbstractAsyncContextManager[T]) -> AsyncIterator[T]:
    """A seat and then the channel's turn, for an answer that is likely to be public."""
    async with seated(request):
        request.likely_private = False
        async with turn as taken:
            yield taken


def not_here(text: str, *other_ways: Button) -> RefusalWithButtons:
    return RefusalWithButtons(text, [[*other_ways, own_game_button()]])


def own_game_button() -> Button:
    # Translators: leaves the shared game, for the game that the player was playing alone.
    return button(_("My own game"), "owngame")


async def play(request: Request, change: Change, stamp: Stamp | None = None) -> None:
    turn = request.app.turns.moving(request.asker, request.channel.id, change, stamp)
    try:
        await _answer(request, turn, stamp)
    except AmbiguousMove as ambiguous:
        await ask_which(request, ambiguous.doubt, "turn", *ambiguous.stamp)


async def hint(request: Request, stamp: Stamp) -> None:
    turn = request.app.turns.hinting(request.asker, request.channel.id, stamp)
    if await _answer(request, turn, stamp) is Miss.OUTDATED:
        await request.tell(OUTDATED_QUESTION)


async def _answer(
    request: Request, turn: AbstractAsyncContextManager[Turn], stamp: Stamp | None
) -> Miss | None:
    async with taking(request, turn) as (shared, miss):
        # After a restart it is not known whether the board is up to date. Only a tap shows that it is not.
        is_shown = request.app.turns.is_shown(shared)
        if miss is not Miss.TOO_SLOW or not (stamp is None if is_shown is None else is_shown):
            # An earlier game's message may show its ending by now, so it is left alone.
            await live_board.show(request, shared, in_place=stamp is not None and stamp.game_id == shared.id)
    if miss is Miss.TOO_SLOW:
        raise refused(
            "{name} was quicker, so yours was not played. Have a look at the new board.",
            name=board_text.name(shared.latest_by),
        )
    if miss is Miss.TAKEN_BACK:
        await request.tell(_("I had just taken back a losing move, so I did nothing but show the new board."))
    return miss
