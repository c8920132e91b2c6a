"""The message that shows a game: a few words, the picture and the controls."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypedDict, Unpack

from bot.chat import words
from bot.chat.dispatch.reply import Button, Posted, Reply, Rows, button
from bot.chat.dispatch.request import Request
from bot.chat.play import board_text, challenge_result, finish, live_boards, pictures
from bot.chat.play.controls import Controls, back_button
from bot.language import _, translated
from bot.model.game import SavedGame
from bot.model.help import Help
from bot.model.modes.figures import ChallengeStanding, DealRecords
from bot.model.player import Asker, Preferences
from bot.service.app import App
from bot.service.play import pars
from bot.service.play.playing import Started
from engine.board import Move
from engine.phrase import say

_EARLIER_HINTS = say("You have had hints on this deal.")
_EARLIER_HELP = {
    Help.BEST_LINE: say("You have seen this deal's best line."),
    Help.REVIEW: say("You have seen this deal's review."),
}


class Extras(TypedDict, total=False):
    """What a board may show beyond its game."""

    note: str  # in place of the last move's description
    with_text: bool
    hint: Move | None
    offer: Button | None  # in place of Hint
    rows: Rows  # in place of all controls


async def show(
    request: Request, saved: SavedGame, *, in_place: bool = False, **extras: Unpack[Extras]
) -> None:
    """Answer with the game's board, which becomes its one live board in this channel."""
    async with _timed_from_delivery(request, saved):
        await request.prepare_to_show(saved)
        private, worded = await request.is_private(saved), partial(reply_for, request, saved, **extras)
        reply = await worded()
        if in_place and private and request.tapped_in_public:
            await request.dismiss()
            in_place = False
        posted = await (
            request.edit(reply) if in_place and request.tapped else request.send(reply, private=private)
        )
    live_boards.replace(request, saved.id, posted)
    if request.preferences.owed_one_tap_tip:
        request.afterwards.append(partial(_tell_of_one_tap, request))
    for figure in saved.mode.figures(saved, request.now):
        match figure:
            case DealRecords():
                request.afterwards.append(partial(_add_par, request, saved, posted, reply.text, worded))
            case ChallengeStanding(challenge_id) if not saved.mode.is_try_under_way(saved, request.now):
                request.afterwards.append(partial(challenge_result.follow_a_board, request, challenge_id))


async def show_started(
    request: Request,
    started: Started,
    note: str = "",
    in_place_of: SavedGame | None = None,
    hint: Move | None = None,
    in_place: bool = False,
) -> None:
    """Also puts away the board of the game that had to make room. `in_place` replaces a private question."""
    if (help := started.saved.help) and started.saved.mode.tallies and not started.saved.game.actions:
        note = translated(_EARLIER_HELP.get(help, _EARLIER_HINTS))
    elif started.set_aside_id and not note:
        note = _("`/games` brings your last game back.")
    if in_place_of and request.tapped:
        live_boards.hand_over(request, in_place_of.id)
    in_place = in_place and await takes_the_questions_place(request, started.saved)
    await show(request, started.saved, note=note, in_place=in_place or in_place_of is not None, hint=hint)
    if started.set_aside_id:
        live_boards.retire(request, started.set_aside_id, [[back_button(started.set_aside_id)]])
    if started.discarded_id and not (in_place_of and in_place_of.id == started.discarded_id):
        live_boards.replace(request, started.discarded_id, None)


async def takes_the_questions_place(request: Request, saved: SavedGame) -> bool:
    """A question is private, so only a private board can. For a public one, the question is removed."""
    if not (private := await request.is_private(saved)):
        await request.dismiss()
    return private


async def text_of(app: App, player: Asker, viewer: Preferences, saved: SavedGame, note: str = "") -> str:
    figures = await finish.worded(app, player, saved, saved.mode.figures(saved, player.now))
    return "\n".join([*board_text.lines(player, viewer, saved, note), *figures])


async def reply_for(
    request: Request,
    saved: SavedGame,
    note: str = "",
    with_text: bool = False,
    hint: Move | None = None,
    offer: Button | None = None,
    rows: Rows = (),
) -> Reply:
    viewer = request.preferences
    victory = _victory(saved) if saved.game.board.won else None
    upload = pictures.of_game(saved.game, viewer, hint, victory) if request.shows_pictures else None
    text = await text_of(request.app, request.asker, viewer, saved, note)
    reply = Reply(text, rows or Controls(saved, viewer, request.now).at_rest(offer), upload)
    return pictures.or_as_text(reply, saved.game.board, viewer, for_programs=with_text)


@asynccontextmanager
async def _timed_from_delivery(request: Request, saved: SavedGame) -> AsyncIterator[None]:
    """A ranked game's clock starts when Discord takes its first board, and waits if it does not.

    If the bot is killed or the database fails at that very moment, the clock runs.
    """
    delivered_at = None
    try:
        yield
        delivered_at = request.app.clock()
    finally:
        if saved.is_unseen:
            await request.app.playing.start_clock(saved.id, delivered_at)


async def _add_par(
    request: Request, won: SavedGame, posted: Posted, said: str, worded: Callable[[], Awaitable[Reply]]
) -> None:
    """A win is shown at once, and its par when the solver has found that."""
    par = await request.app.pars.of(won, pars.LONG_WAIT)
    if par and finish.against_par(won, par) not in said:
        await posted.reword(await worded(), request.context.commands)


def _victory(won: SavedGame) -> pictures.Victory:
    caption = words.caption(won)
    was_shown = won.mode.puzzle and won.game.has_had_advice
    if won.unranked or won.mode.can_be_outplayed or was_shown:
        return pictures.Victory(
            _("Finished!"), caption, _("All 52 cards are home. {caption}", caption=caption)
        )
    return pictures.Victory(
        _("You won!"), caption, _("You won! All 52 cards are home. {caption}", caption=caption)
    )


async def _tell_of_one_tap(request: Request) -> None:
    if await request.app.accounts.claim_one_tap_tip(request.user.id):
        await request.tell(
            _(
                "**New: one tap a move.** Each button can now name a move, such as `J♦→a`, "
                "and play it. You keep two taps unless you switch, here or in `/settings`."
            ),
            [[button(_("Switch to one tap"), "switch", "one_tap", "on")]],
        )
