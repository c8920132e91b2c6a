"""/board: showing a game again, and switching between games."""

from typing import Literal

from bot.errors import Refusal
from bot.store import games, races
from bot.store.saved import Kind, SavedGame
from bot.ui import race
from bot.ui.board_message import show
from bot.ui.request import Request
from bot.ui.routes import Routes
from bot.ui.table import current_game

routes = Routes()
_STARTED_BY = {Kind.CASUAL: "/new", Kind.DAILY: "/daily", Kind.RACE: "/race"}


@routes.command(
    "board",
    "Show your game again",
    text="Add the board as text that other programs can read",
    game="Switch to another of your games",
)
async def board(
    request: Request, text: bool = False, game: Literal["casual", "daily", "race"] | None = None
) -> None:
    saved = await (_switch_to(request, Kind(game)) if game else current_game(request))
    await show(request, saved, with_text=text)


async def _switch_to(request: Request, kind: Kind) -> SavedGame:
    if kind is Kind.RACE and (running := await races.under_way_for(request.db, request.user.id, request.now)):
        return await race.game_in(request, running)
    if (saved := await games.latest(request.db, request.user.id, kind, request.now)) is None:
        raise Refusal(f"You have no {kind} game yet. `{_STARTED_BY[kind]}` starts one.")
    await games.touch(request.db, saved)
    return saved
