"""Keeping open ranked deals out of the solver's reach, and out of the public eye."""

from datetime import datetime

from bot.errors import Refusal
from bot.language import refused
from bot.model import days
from bot.model.game import SavedGame
from bot.store import entries, secret_deals
from bot.store.db.connection import Database
from engine.board import Board
from engine.deals import Deal
from engine.likeness import resembles_any
from engine.phrase import say


async def is_secret(db: Database, start: Board, deal: Deal | None, now: datetime) -> bool:
    """`deal` is that of `start`, if its number is known."""
    if deal:
        return await secret_deals.is_open(db, deal.number, now)
    return resembles_any(start, await secret_deals.candidates(db, start, now))


class StillSecret(Refusal):
    message = say("That is the deal of a ranked game that is still open, so I can't help until it closes.")


async def refuse_if_secret(db: Database, start: Board, deal: Deal | None, now: datetime) -> None:
    if await is_secret(db, start, deal, now):
        raise StillSecret


async def allow_copying(db: Database, saved: SavedGame, now: datetime) -> None:
    """For a puzzle that is made of a game's cards, and so leaves the shelter of a ranked game."""
    if saved.mode.is_at_stake(now):
        raise StillSecret
    await allow_coaching(db, saved, now)


async def allow_coaching(db: Database, saved: SavedGame, now: datetime) -> None:
    """For hints, reviews, replays and best lines. Raises a Refusal if they would help with a ranked try."""
    mode = saved.mode
    if mode.contest:
        if mode.is_try_under_way(saved, now):
            raise refused(
                "You can look back at this deal once your try is over, or once it closes, {closes}.",
                closes=days.moment(mode.contest.closes_at),
            )
        return
    await refuse_if_secret(db, saved.game.start, mode.deal, now)
    if mode.is_copy and await entries.is_competing(db, saved.player_id, now):
        raise refused(
            "I can't help with imports, or games copied from a review or a puzzle, "
            "until you finish your daily, race, event or challenge."
        )
