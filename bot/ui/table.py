"""Finding the game that a request is about, and playing on it."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.store import games
from bot.store.saved import SavedGame, Status
from bot.ui.board_message import show
from bot.ui.request import Request
from engine.game import Game

NO_GAME = "You have no game yet. `/new` deals one, and `/help` explains the rules."
_OVER = {
    Status.WON: "You have won this game, and a finished game is final. `/new` deals another.",
    Status.RESIGNED: "You resigned this game, and a finished game is final. `/new` deals another.",
    Status.SET_ASIDE: "You set this game aside. `/board` offers to go back to it, and `/new` deals another.",
}


async def current_game(request: Request) -> SavedGame:
    if (saved := await games.current(request.db, request.user.id)) is None:
        raise Refusal(NO_GAME)
    request.likely_private = await request.keeps_private(saved)
    return saved


async def open_game(request: Request) -> SavedGame:
    saved = await current_game(request)
    if not saved.is_open:
        raise Refusal(_OVER[saved.status])
    return saved


async def own_game(request: Request, game_id: str) -> SavedGame:
    """The game that a button names, if it is the tapper's."""
    if (saved := await games.by_id(request.db, int(game_id))) is None:
        raise Refusal("That game is gone. `/board` shows your current one, and `/new` deals another.")
    if saved.player_id != request.user.id:
        raise Refusal("That is someone else's game. `/new` deals you your own.")
    return saved


async def tapped_game(
    request: Request, game_id: str, version: str, *, in_place: bool = True
) -> SavedGame | None:
    """The game under a tap. If the tap is outdated, this shows the current board and returns None."""
    saved = await own_game(request, game_id)
    await games.touch(request.db, saved)
    if saved.version == int(version) and saved.is_open:
        return saved
    await show(request, saved, in_place=in_place)
    return None


async def act(
    request: Request,
    saved: SavedGame,
    change: Callable[[Game], Game],
    *,
    in_place: bool = False,
    note: str = "",
) -> None:
    """Commit, then answer: nothing that a player has seen can be lost."""
    after = await games.save(request.db, saved, change(saved.game), request.now)
    await show(request, after, in_place=in_place, note=note)
