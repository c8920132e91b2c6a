"""A player's line on a leaderboard that adds up over many games."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from typing import Literal, NamedTuple, TypeAlias

from bot.model import days
from bot.model.streak import DailyTry, Streak

TitleSpan: TypeAlias = Literal["week", "month"]

# The keys of the leaderboards that never close. A week, a month and an event each have their own, below.
STREAKS, WINS, RACES, PUZZLES = "streaks", "wins", "races", "puzzles"
CLIMBS = "climbs"  # each player's best, which stands beside their puzzle rating
_TIME_WITH_HINTS = 86_400_000  # a day, so that a finish with hints never leads on time


def week_key(day: date) -> str:
    return f"week {days.monday_of(day)}"


def month_key(day: date) -> str:
    return f"month {day:%Y-%m}"


def ending_with(day: date) -> dict[TitleSpan, str]:
    """The keys of the week and the month whose last date that is."""
    keys: dict[TitleSpan, Callable[[date], str]] = {"week": week_key, "month": month_key}
    return {period: key(day) for period, key in keys.items() if key(day) != key(day + days.DAY)}


def event_key(event_id: int) -> str:
    return f"event {event_id}"


class Standing(NamedTuple):
    """Higher is better, in the score and then in the tiebreak. Each constructor says what breaks its ties."""

    leaderboard: str
    score: int
    tiebreak: int = 0
    last_day: date | None = None  # that a streak is safe through

    @classmethod
    def for_points(cls, leaderboard: str, points: int, milliseconds: int) -> "Standing":
        """Of equal points, the shorter time leads."""
        return cls(leaderboard, points, -milliseconds)

    @classmethod
    def for_streak(cls, streak: Streak) -> "Standing":
        """Of equal streaks, the player with the longest ever leads."""
        return cls(STREAKS, streak.current, streak.longest, streak.safe_through)

    @classmethod
    def for_wins(cls, wins: int, latest: datetime) -> "Standing":
        """Of two players with as many wins, the one who got there first leads."""
        return cls(WINS, wins, -round(latest.timestamp() * 1000))

    @classmethod
    def for_races(cls, rating: int, rated_races: int) -> "Standing":
        """Of equal ratings, the player who has raced more leads."""
        return cls(RACES, rating, rated_races)

    @classmethod
    def for_puzzles(cls, rating: int, solved: int) -> "Standing":
        """Of equal ratings, the player who has solved more at the first try leads."""
        return cls(PUZZLES, rating, solved)


def week_and_month(tries: Sequence[DailyTry], day: date) -> Iterable[Standing]:
    """Those that hold `day`, from all of a player's tries in the order of their dates."""
    for key_of in (week_key, month_key):
        # An open daily is among the last few dates, so its month lies within the last 40 tries.
        counted = [one for one in tries[-40:] if one.points and key_of(one.day) == key_of(day)]
        points = sum(one.points or 0 for one in counted)
        milliseconds = sum(
            _TIME_WITH_HINTS if one.milliseconds is None else one.milliseconds for one in counted
        )
        yield Standing.for_points(key_of(day), points, milliseconds)
