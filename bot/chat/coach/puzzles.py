"""/puzzle, and the buttons that lead to one or on from one."""

from datetime import date
from typing import Literal, TypeAlias

from discord import ButtonStyle
from discord.app_commands import Range

from bot.chat import words
from bot.chat.dispatch.details import UnknownButton
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.dispatch.serve import RefusalWithButtons
from bot.chat.play import puzzle_controls
from bot.chat.play.board_message import show_started
from bot.chat.play.sharing import share
from bot.language import _, ngettext, refused, translated
from bot.model import days
from bot.model.game import SavedGame
from bot.model.modes.onward import ClimbToShare, DailyPuzzleToShare, NextPuzzle
from bot.model.puzzles import PuzzleKind
from bot.service.coach.puzzles import FirstTryOpen, NoMissLeft

routes = Routes()

KindName: TypeAlias = Literal["win", "escape", "climb", "missed"]

_MOST_SQUARES = 30  # in a shared result


@routes.command(
    "puzzle",
    "A short puzzle: win in a few moves, or escape from a tight spot",
    moves="Win in how many, 3-12 (default: to suit your rating)",
    daily="Today's puzzle, the same for everyone",
    kind="Win in N, survive five moves, climb until you miss, or try your misses again",
)
async def puzzle(
    request: Request,
    moves: Range[int, 3, 12] | None = None,
    daily: bool = False,
    kind: KindName | None = None,
) -> None:
    puzzles, asker = request.app.puzzles, request.asker
    if daily and moves:
        raise refused("Give `moves` or `daily`, not both: the daily puzzle has its own number of moves.")
    if (daily or moves) and kind not in (None, "win"):
        raise refused(
            "`moves` and `daily` only go with `kind:win`. Leave them out for `kind:{kind}`.", kind=kind
        )
    await request.prepare_to_start(daily or kind == "missed" or None)
    try:
        if daily:
            started = await puzzles.daily(asker)
        elif moves:
            started = await puzzles.win_in(asker, moves)
        else:
            started = await puzzles.of_kind(asker, PuzzleKind(kind) if kind else None)
    except FirstTryOpen as refusal:
        back = button(_("Back to it"), "resume", refusal.puzzle.id, style=ButtonStyle.primary)
        swap = button(_("Give it up"), "swap", refusal.puzzle.id, moves, style=ButtonStyle.danger)
        raise RefusalWithButtons(str(refusal), [[back, swap]]) from None
    except NoMissLeft:
        raise _no_miss_left() from None
    await show_started(request, started)


@routes.button("puzzle", new_message=True)
async def tap_puzzle(request: Tap, kind: KindName | None = None) -> None:
    await puzzle(request, kind=kind)


@routes.button("swap", new_message=True)
async def swap_puzzle(request: Tap, game_id: int, moves: int) -> None:
    await request.prepare_to_start()
    left = await request.app.playing.own(request.asker, game_id)
    started, change = await request.app.puzzles.swap(request.asker, left, moves)
    note = _("Last puzzle given up: rating {change:+}", change=change) if change else ""
    await show_started(request, started, note)


@routes.button("daypuzzle", new_message=True)
async def from_a_post(request: Tap, day: date) -> None:
    await show_started(request, await request.app.puzzles.daily(request.asker, day))


@routes.button("escape", queued=False, new_message=True)
async def from_a_review(request: Tap, game_id: int, version: int) -> None:
    reviewed = await request.app.coaching.reviewed(request.asker, game_id, version)
    await show_started(request, await request.app.puzzles.from_a_review(request.asker, reviewed))


@routes.button("escaped", new_message=True)
async def play_on(request: Tap, game_id: int) -> None:
    escape = await request.app.playing.own(request.asker, game_id)
    if not puzzle_controls.can_be_played_on(escape):
        raise UnknownButton
    await request.prepare_to_start(escape.private)
    await show_started(request, await request.app.puzzles.play_on(request.asker, escape))


@routes.button("sharepuzzle", new_message=True)
async def share_result(request: Tap, game_id: int) -> None:
    saved = await request.app.playing.own(request.asker, game_id)
    name = words.name(request.asker.id, request.asker.name)
    match saved.mode.onward(saved):
        case NextPuzzle(to_share=ClimbToShare(solved, is_best)):
            height = ngettext("{n} solved in a row", "{n} solved in a row", solved)
            result = " · ".join([f"**{name}**", height, *[_("A new best!")] * is_best])
            lines = [_("🧗 **FreeCell climb**"), result, "🟩" * min(solved, _MOST_SQUARES) + "🟥"]
            way_in = puzzle_controls.kind_button(PuzzleKind.CLIMB)
        case NextPuzzle(to_share=DailyPuzzleToShare(day)):
            tries = await request.app.puzzles.tries(saved)
            result = f"**{name}** · " + ngettext("solved in {n} try", "solved in {n} tries", tries)
            heading = _("🧩 **FreeCell daily puzzle · {date}**", date=days.in_words(day))
            lines = [heading, result, "🟥" * min(tries - 1, _MOST_SQUARES) + "🟩"]
            way_in = button(_("Puzzle"), "daypuzzle", day, style=ButtonStyle.primary, emoji="🧩")
        case _:
            raise UnknownButton
    await share(request, saved, lines, way_in)


async def show_next(request: Tap, last: SavedGame, onward: NextPuzzle) -> None:
    try:
        started = await request.app.puzzles.after(request.asker, last, onward.kind)
    except NoMissLeft:
        raise _no_miss_left() from None
    is_the_same_miss = onward.kind is PuzzleKind.MISSED and started.saved.mode == last.mode
    await show_started(request, started, _("This is your only miss.") if is_the_same_miss else "", last)


def _no_miss_left() -> RefusalWithButtons:
    return RefusalWithButtons(translated(NoMissLeft.message), [puzzle_controls.kinds(PuzzleKind.MISSED)])
