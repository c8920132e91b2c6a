"""/new, and the buttons that deal a casual game."""

from functools import partial
from typing import Literal

from discord.app_commands import Range

from bot.chat.dispatch.details import Cells, Count, UnknownButton
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.acting import tapped_game
from bot.chat.play.board_message import show_started
from bot.chat.play.controls import new_game_button, next_deal_button
from bot.language import _, refused
from bot.model.game import SavedGame
from engine import deals, lost_deals
from engine.board import ALL_CELLS
from engine.deals import Deal
from engine.difficulty import Difficulty

routes = Routes()


@routes.command(
    "new",
    "Deal a new game",
    deal="A Microsoft FreeCell deal number. Leave it out for a random winnable deal.",
    difficulty="How hard a random deal should be",
    private="Show the board only to you",
    cells="How many cells you get (default: 4). Fewer is harder.",
    light=True,
)
async def new(
    request: Request,
    deal: Range[int, 1, deals.LAST_DEAL] | None = None,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    private: bool | None = None,
    cells: Range[int, 0, ALL_CELLS] = ALL_CELLS,
) -> None:
    if deal is None:
        await request.prepare_to_start(private)
        level = Difficulty(difficulty) if difficulty else None
        await show_started(
            request, await request.app.playing.deal_at_random(request.asker, cells, level, private)
        )
    elif difficulty:
        raise refused("Give a deal number or a difficulty, not both: the number decides the cards.")
    else:
        await _deal(request, Deal(deal, cells), private)


@routes.button("new", new_message=True)
async def next_game(request: Tap, game_id: int) -> None:
    """Anyone may tap it. The game's own player keeps its cells, and its privacy if it was private."""
    if before := await request.app.playing.peek(request.user.id, game_id):
        await new(request, private=before.private or None, cells=before.mode.cells)
    else:
        await new(request)


@routes.button("deal", new_message=True)
async def same_deal(request: Tap, number: int, to_beat: Count = 0, cells: Cells = ALL_CELLS) -> None:
    """The game is as private as the tapped message."""
    await _deal(request, Deal(number, cells), None if request.tapped_in_public else True, to_beat)


@routes.button("trydeal", new_message=True)
async def try_deal(request: Tap, number: int, to_beat: Count = 0, cells: Cells = ALL_CELLS) -> None:
    """The game follows the player's setting, even if the tapped message is private."""
    await _deal(request, Deal(number, cells), None, to_beat)


@routes.button("skip", new_message=True)
async def skip_a_lost_deal(request: Tap, game_id: int, version: int) -> None:
    if not (saved := await tapped_game(request, game_id, version, in_place=False)):
        return
    if not (saved.mode.deal and saved.mode.is_known_lost):  # the next number would give a ranked deal away
        raise UnknownButton
    if deal := lost_deals.next_winnable(saved.mode.deal):
        await _deal(request, deal, saved.private)
    else:
        await new(request, private=saved.private, cells=saved.mode.cells)


async def _deal(request: Request, deal: Deal, private: bool | None, to_beat: int | None = None) -> None:
    await request.prepare_to_start(private)
    started = await request.app.playing.deal(request.asker, deal, private, to_beat)
    await show_started(request, started)
    if deal.cells < ALL_CELLS and deal.number not in lost_deals.LISTED:
        request.afterwards.append(partial(_warn_if_lost, request, started.saved, deal))


async def _warn_if_lost(request: Request, saved: SavedGame, deal: Deal) -> None:
    """The board does not wait for the solver."""
    if await request.app.coaching.proves_lost(saved):
        text = _("**{title}** can't be won: it has too few cells.", title=saved.mode.title)
        way_out = _("Tap **New game** for a deal that can.")
        await request.tell(f"{text} {way_out}", [[new_game_button(saved.id), *next_deal_button(deal, saved)]])
