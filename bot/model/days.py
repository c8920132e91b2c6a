"""The daily's calendar, and dates as players read and write them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.errors import Refusal
from bot.language import _, dated, pgettext
from bot.model import vocabulary
from engine.errors import quote

DAY = timedelta(days=1)
YEARS = range(1900, 3000)  # of dates from outside; far beyond them, adding a day overflows
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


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


def read_date(text: str, today: date) -> date:
    """Forms such as 03/04/2031 are refused, since people read them in two ways."""
    plain = " ".join(vocabulary.date_in_english(text).lower().split()).removeprefix("last ")
    if plain in (named := {"today": today, "yesterday": today - DAY, "tomorrow": today + DAY}):
        return named[plain]
    if ago := re.fullmatch(r"(\d{1,4}) days? ago", plain):
        return today - int(ago[1]) * DAY
    for weekday, name in enumerate(WEEKDAYS):
        if plain in (name, name[:3]):
            back = (today.weekday() - weekday) % 7
            return today - (back or 7 * ("last" in text.lower())) * DAY
    if parts := re.fullmatch(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)", plain):
        try:
            day = date(*map(int, parts.groups()))
        except ValueError:
            raise Refusal(_("There is no such date as {text}.", text=quote(text))) from None
        if day.year not in YEARS:
            raise Refusal(_("There is no daily for a date as far off as {text}.", text=quote(text)))
        return day
    raise Refusal(
        _(
            "I can't read the date {text}. Write it like `{today}`, `yesterday` or `monday`.",
            text=quote(text),
            today=today,
        )
    )
