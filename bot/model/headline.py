"""The one piece of news that a daily post tells about the day before."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from enum import IntEnum, auto
from typing import NamedTuple

from bot.model.feat import Feat

PODIUM = 3  # places


class Finisher(NamedTuple):
    """Who got all of a daily's cards home, with or without hints."""

    player_id: int
    name: str | None
    finished_at: datetime
    feat: str | None
    is_perfect: bool
    likely_streak: int  # on that date, by the leaderboard. Only the player's history tells for sure.


class Occasion(IntEnum):
    """The best news first."""

    FIRST_WIN = auto()
    ROUND_STREAK = auto()
    PERFECT_GAME = auto()
    PERSONAL_BEST = auto()


class Headline(NamedTuple):
    occasion: Occasion
    about: Finisher


def headlines(finishers: Sequence[Finisher], posted_at: datetime) -> list[Headline]:
    """The one to tell first. `finishers` are in the order of their results.

    Whoever finishes after the post waits their turn, so that an edit never replaces what people have read.
    """
    early = [one for one in finishers if one.finished_at <= posted_at]
    late = sorted((one for one in finishers if one.finished_at > posted_at), key=lambda one: one.finished_at)
    off_podium, on_podium = (
        sorted(_about(group), key=lambda one: (one.occasion, one.about.finished_at))
        for group in (early[PODIUM:], early[:PODIUM])
    )
    return [*off_podium, *on_podium, *_about(late)]


def _about(finishers: Sequence[Finisher]) -> Iterator[Headline]:
    for one in finishers:
        applies = {
            Occasion.FIRST_WIN: one.feat == Feat.FIRST_WIN,
            Occasion.ROUND_STREAK: _is_round(one.likely_streak),
            Occasion.PERFECT_GAME: one.is_perfect,
            Occasion.PERSONAL_BEST: one.feat == Feat.PERSONAL_BEST,
        }
        yield from (Headline(occasion, one) for occasion in Occasion if applies[occasion])


def _is_round(streak: int) -> bool:
    return streak > 0 and (streak in (7, 14, 21, 30) or streak % 50 == 0 or streak % 365 == 0)
