"""What commands and taps at a shared board have in common: a seat, the channel's turn, and the guard."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TypeAlias

from bot.chat.dispatch.request import Request
from bot.chat.dispatch.serve import RefusalWithButtons
from bot.chat.play.moving import Change, ask_which
from bot.chat.together import board_text, live_board
from bot.chat.together.board_message import next_game_button
from bot.errors import Refusal
from bot.language import _
from bot.model.shared import Deed, SharedGame, Stamp
from engine.errors import Ambiguous, Illegal

Action: TypeAlias = Callable[[SharedGame], Awaitable[SharedGame]]

_SCRAMBLE = timedelta(seconds=10)  # after a deed, in which a tap on the board before it was merely slower


async def sit(request: Request) -> None:
    """A tap keeps the seat even if it is then refused: who was too slow still means to play along."""
    request.require_voice()
    if not await request.may_be_public():
        raise Refusal(
            _(
                "A shared game is public, and this server keeps boards private in this channel. "
                "`/games` and `/new` lead to your own."
            )
        )
    await request.app.together.sit(request.asker, request.channel.id, request.is_seated)
    request.likely_private = False


async def in_progress(request: Request) -> SharedGame:
    shared = await request.app.together.current(request.channel.id)
    if not shared.is_open:
        raise RefusalWithButtons(
            _("This channel's shared game is over. `/together` deals the next, and `/games` has your own."),
            [[next_game_button()]],
        )
    return shared


async def act(request: Request, action: Action, stamp: Stamp | None = None) -> None:
    """Do one deed and show it. `stamp` is what a tap was aimed at, and a command has none."""
    together = request.app.together
    async with together.turn(request.channel.id):
        shared = await (together.current(request.channel.id) if stamp else in_progress(request))
        is_outdated = stamp and (stamp != shared.stamp or not shared.is_open)
        # A command that has waited for its turn was meant for the position before, like an outdated tap.
        if is_outdated or (not stamp and shared.latest_at > request.now):
            _tell_who_was_quicker(request, shared)
        if not is_outdated:
            shared = await action(shared)
        # An earlier game's message may show its ending by now, so it is left alone.
        await show(request, shared, in_place=bool(request.tapped and stamp and stamp.game_id == shared.id))


async def play(request: Request, change: Change, stamp: Stamp | None = None) -> None:
    async def move(shared: SharedGame) -> SharedGame:
        nonlocal stamp
        stamp = shared.stamp
        return await request.app.together.play(request.asker, shared, change(shared.game))

    await sit(request)
    try:
        await act(request, move, stamp)
    except Ambiguous as doubt:
        assert stamp
        await ask_which(request, doubt, "turn", *stamp)


async def show(
    request: Request, shared: SharedGame, *, in_place: bool = False, with_text: bool = False
) -> bool:
    """In the channel's turn. Returns whether the others can see it."""
    posted = await live_board.show(request, shared, in_place=in_place, with_text=with_text)
    watch(request, shared)
    return not posted.private


def watch(request: Request, shared: SharedGame) -> None:
    """After the answer, wait for a ruling that the solver still owes."""
    if shared.is_in_doubt:
        request.afterwards.append(partial(_take_back_if_lost, request, shared))


async def _take_back_if_lost(request: Request, shared: SharedGame) -> None:
    together = request.app.together
    if not (ruling := await together.guard.in_the_end(shared)) or not ruling.lost:
        return
    async with together.turn(shared.channel_id):
        latest = await together.current(shared.channel_id)
        if latest.stamp == shared.stamp:  # a later deed has its own watch
            with suppress(Illegal):  # the game is at its limit of actions
                await live_board.refresh(request, await together.take_back(latest, ruling))


def _tell_who_was_quicker(request: Request, shared: SharedGame) -> None:
    """Unless it was the player themselves, or the channel has yet to be shown what they did."""
    is_own = shared.latest_by and shared.latest_by.id == request.user.id
    is_fresh = shared.latest is not Deed.DEALT and request.now < shared.latest_at + _SCRAMBLE
    if is_fresh and not is_own and live_board.is_up_to_date(request, shared):
        raise Refusal(
            _(
                "{name} was quicker, so yours was not played. Have a look at the new board.",
                name=board_text.actor(shared),
            )
        )
