"""The best line: stepping through the shortest win known. It is private, since it gives a deal away."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.chat.dispatch.details import Cells, Count, DealNumber
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Reply, button
from bot.chat.dispatch.routes import Routes
from bot.chat.play import stepping
from bot.chat.play.board_message import show_started
from bot.language import _, ngettext
from bot.model.best_line import ShownLine
from bot.model.modes.casual import ChosenDealMode
from bot.model.modes.mode import Mode
from engine import notation
from engine.deals import Deal
from engine.game import Game

routes = Routes()


class _Verbs(NamedTuple):
    step: str
    play: str


@routes.button("line", queued=False, new_message=True)
async def open_for_game(request: Tap, game_id: int) -> None:
    await request.send(await _for_game(request, game_id, None), private=True)


@routes.button("linestep", queued=False)
async def step_for_game(request: Tap, game_id: int, moves: Count | None = None) -> None:
    await request.edit(await _for_game(request, game_id, stepping.wanted(request, moves)))


@routes.button("lineplay", new_message=True)
async def play_for_game(request: Tap, game_id: int) -> None:
    saved = await request.app.playing.own(request.asker, game_id)
    await request.prepare_to_show(saved)
    await show_started(request, await request.app.best_lines.play_game(request.asker, saved))


@routes.button("dealline", queued=False, new_message=True)
async def open_for_deal(request: Tap, number: DealNumber, cells: Cells) -> None:
    await request.send(await _for_deal(request, number, cells, None), private=True)


@routes.button("dealstep", queued=False)
async def step_for_deal(request: Tap, number: DealNumber, cells: Cells, moves: Count | None = None) -> None:
    await request.edit(await _for_deal(request, number, cells, stepping.wanted(request, moves)))


@routes.button("dealplay", new_message=True)
async def play_for_deal(request: Tap, number: DealNumber, cells: Cells) -> None:
    await request.prepare_to_start()
    await show_started(request, await request.app.best_lines.play_deal(request.asker, Deal(number, cells)))


async def _for_game(request: Tap, game_id: int, moves: int | None) -> Reply:
    saved = await request.app.playing.own(request.asker, game_id)
    line = await request.app.best_lines.of_game(request.asker, saved, search=moves is None)
    return _reply(request, saved.mode, line, moves or 0, _Verbs("linestep", "lineplay"), game_id)


async def _for_deal(request: Tap, number: int, cells: int, moves: int | None) -> Reply:
    mode = ChosenDealMode(number, cells, to_beat=None)
    line = await request.app.best_lines.of_deal(request.asker, mode, search=moves is None)
    return _reply(request, mode, line, moves or 0, _Verbs("dealstep", "dealplay"), number, cells)


def _reply(request: Tap, mode: Mode, line: ShownLine, moves: int, verbs: _Verbs, *details: int) -> Reply:
    again = button(_("Play this deal"), verbs.play, *details, style=ButtonStyle.success)
    heading = [
        " · ".join([f"**{_('Best line')}**", mode.title]),
        _verdict(line),
        f"```\n{_written(line.won)}\n```",
        "-# " + " ".join(_small_print(line, bool(mode.deal))),
    ]
    return stepping.view(request, line.won, moves, heading, [again], verbs.step, *details)


def _verdict(line: ShownLine) -> str:
    length, par = line.won.moves, line.par
    if line.proved:
        said = ngettext(
            "A win in **{n} move**, proved shortest.", "A win in **{n} moves**, proved shortest.", length
        )
    elif line.is_own:
        said = ngettext(
            "Your own win in **{n} move**. I found none as short, but it is not proved shortest.",
            "Your own win in **{n} moves**. I found none as short, but it is not proved shortest.",
            length,
        )
    else:
        said = ngettext(
            "A win in **{n} move**, not proved shortest.",
            "A win in **{n} moves**, not proved shortest.",
            length,
        )
    if par and par > length and not line.is_own:
        return " ".join([said, _("That beats par ({par}), which came from a quicker search.", par=par)])
    if par and par < length and line.won.autoplay:  # a daily's par was proved before lines were kept
        return " ".join([said, _("Par is {par}, but I could not find that win again.", par=par)])
    return said


def _small_print(line: ShownLine, is_numbered: bool) -> list[str]:
    sentences = [
        _("These moves need autoplay on.") if line.won.autoplay else _("These moves need autoplay off."),
        _("Tap **Play this deal** to paste them into `/move`."),
    ]
    if is_numbered and not line.is_own:
        sentences.append(_("Now that you have seen them, playing it again sets no record."))
    return sentences


def _written(won: Game) -> str:
    """In one line, which Discord wraps. A command's option drops line breaks, and so joins moves."""
    steps = zip(won.positions(), won.line, strict=False)
    return " ".join(notation.write(board, step.move) for board, step in steps)
