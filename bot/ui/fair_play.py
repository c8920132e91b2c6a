"""Keeping open dailies and races out of the solver's reach, and out of the public eye."""

from bot.errors import Refusal
from bot.store import challenges
from bot.store.saved import Origin, SavedGame, Status
from bot.ui import words
from bot.ui.request import Request
from engine.board import Board
from engine.deals import deal
from engine.likeness import resembles


async def is_secret(request: Request, board: Board) -> bool:
    return any(
        resembles(board, deal(number)) for number in await challenges.secret_deals(request.db, request.now)
    )


async def allow_coaching(request: Request, saved: SavedGame) -> None:
    """For hints, reviews and replays. Raises a Refusal if they would help with a ranked game."""
    if saved.challenge:
        if saved.challenge.is_open(request.now) and saved.status is not Status.WON:
            closes = words.moment(saved.challenge.closes_at)
            raise Refusal(
                f"Until this {saved.kind} closes, {closes}, only those who have won it can look back at it."
            )
    elif await is_secret(request, saved.game.start):
        raise Refusal(
            "That is the deal of a daily or race that is still open, so I can't help until it closes."
        )
    elif saved.origin is Origin.IMPORT and await challenges.is_competing(
        request.db, request.user.id, request.now
    ):
        raise Refusal("I don't coach imported games while you are in the middle of a daily or a race.")
