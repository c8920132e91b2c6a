"""The daily's calendar, and dates as players read them."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.language import dated, pgettext

DAY = timedelta(days=1)
YEARS = range(1900, 3000)  # of dates from outside; far beyond them, adding a day overflows


def closing(day: date) -> datetime:
    """An hour after the date has ended everywhere on Earth."""
    return datetime.combine(day + DAY, time(13), UTC)


def first_open(now: datetime) -> date:
    """The earliest date whose daily has not closed."""
    return (now.astimezone(UTC) - timedelta(hours=13)).date()


def newest(now: datetime) -> date:
    """The latest date that has begun anywhere on Earth."""
    return (now.astimezone(UTC) + timedelta(hours=14)).date()


def at_hour(day: date, hour: int, zone: ZoneInfo) -> datetime:
    """When that zone's clocks show `hour` or jump past it. If they jump to the next date, just before."""
    midnight = datetime.combine(day + DAY, time(), zone).astimezone(UTC)
    return min(datetime.combine(day, time(hour), zone).astimezone(UTC), midnight - timedelta(minutes=10))


def between(first: date, last: date) -> list[date]:
    """With both ends."""
    return [first + passed * DAY for passed in range((last - first).days + 1)]


def is_within(span: timedelta, since: datetime | None, now: datetime) -> bool:
    """Whether a wait is still running. One that began in the future is over: the clock has been set back."""
    return since is not None and since <= now < since + span


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY


def in_words(day: date) -> str:
    # Translators: a date pattern of CLDR's, here for "Tue 4 Mar 2031".
    return dated(day, pgettext("date", "EEE d MMM y"))


def in_brief(day: date) -> str:
    # Translators: a date pattern of CLDR's, here for "4 Mar".
    return dated(day, pgettext("date", "d MMM"))


def moment(when: datetime) -> str:
    """Discord shows it as "in 3 hours", and keeps it current."""
    return f"<t:{int(when.timestamp())}:R>"


def time_of_day(when: datetime, with_seconds: bool = False) -> str:
    """Discord shows it as "14:05", in the reader's time zone. It suits a message that is never edited."""
    return f"<t:{int(when.timestamp())}:{'T' if with_seconds else 't'}>"
