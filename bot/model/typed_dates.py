"""Dates as people type them, in any of the bot's languages. The names and phrases are CLDR's."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache

from babel.dates import format_timedelta

from bot.language import ENGLISH, LANGUAGES, Language, listed, refused, spoken
from bot.model import days, vocabulary
from bot.model.days import DAY
from engine.errors import quote

_DAYS_AGO = {"tomorrow": -1, "today": 0, "yesterday": 1, "2 days ago": 2, "a week ago": 7}
_DAYS_AGO |= {"day before yesterday": 2, "the day before yesterday": 2, "two days ago": 2}
_SMALL_WORDS = {"the", "of", "on", "am", "den", "de", "del", "el", "le", "feira"}
_SMALL_WORDS |= {"st", "nd", "rd", "th", "er", "o"}  # after a day's number
_FURTHEST_AHEAD = 31 * DAY  # without a year, a date beyond this is last year's


def read_date(text: str, today: date) -> date:
    """What can be read in two ways, such as 03/04/2031, is refused."""
    if (named := vocabulary.date_in_english(text.strip(" .!?¡¿")).lower()) in _DAYS_AGO:
        return today - _DAYS_AGO[named] * DAY
    words = list(map(vocabulary.date_in_english, re.findall(r"\d{1,9}|[a-z]+", vocabulary.folded(text))))
    try:  # the player's own language first, since `mar` is a month in one and a weekday in another
        found = next(filter(None, (set(_readings(words, today, one)) for one in _languages())), set())
    except ValueError:
        raise refused("There is no such date as {text}.", text=quote(text)) from None
    if not found:
        raise refused(
            "I can't read the date {text}. Write it like `{today}`, `yesterday` or `monday`.",
            text=quote(text),
            today=today,
        )
    if len(found) > 1:
        dates = listed(f"`{day}`" for day in sorted(found))
        raise refused(
            "{text} fits two dates, {dates}. Type the one that you mean.", text=quote(text), dates=dates
        )
    if (day := found.pop()).year not in days.YEARS:
        raise refused("There is no daily for a date as far off as {text}.", text=quote(text))
    return day


def _languages() -> list[Language]:
    return [spoken(), ENGLISH, *LANGUAGES.values()]


def _readings(words: list[str], today: date, language: Language) -> Iterator[date]:
    """Raises ValueError if they are a date's words, and the calendar has no such date."""
    numbers = [word for word in words if word.isdigit()]
    phrase = " ".join("#" if word.isdigit() else word for word in words)
    if (unit := _ago(language).get(phrase)) and len(numbers[0]) < 5:
        yield today - int(numbers[0]) * unit * DAY
    weekdays, months = _names(language, "days"), _names(language, "months")
    match [word for word in words if not word.isdigit() and word not in _SMALL_WORDS]:
        case [name] | ["last", name] | [name, "last"] if name in weekdays and not numbers:
            yield today - ((today.weekday() - weekdays[name]) % 7 or 7 * ("last" in words)) * DAY
        case [] if len(numbers) in (2, 3):
            yield from _in_figures(numbers, today)
        case [month] if month in months:
            yield from _in_month(months[month], numbers, today)
        case [name, month] if name in weekdays and month in months:
            for day in _in_month(months[month], numbers, today):
                if day.weekday() != weekdays[name]:
                    raise ValueError
                yield day


def _in_figures(numbers: list[str], today: date) -> Iterator[date]:
    if len(numbers[0]) < 4:  # day and month, in either order
        small, large = sorted(numbers[:2], key=int)
        yield from _in_month(int(small), [large, *numbers[2:]], today)
        with suppress(ValueError):
            yield from _in_month(int(large), [small, *numbers[2:]], today)
    elif len(numbers) == 3:
        yield date(*map(int, numbers))


def _in_month(month: int, numbers: list[str], today: date) -> Iterator[date]:
    match sorted(numbers, key=len):
        case [day, year] if len(year) == 4:
            yield date(int(year), month, int(day))
        case [day] if len(day) < 3:
            latest = today + _FURTHEST_AHEAD
            yield date(latest.year - ((month, int(day)) > (latest.month, latest.day)), month, int(day))


@cache
def _ago(language: Language) -> dict[str, int]:
    """Phrases such as `vor # tagen`, with the days that each counts."""
    return {
        re.sub(r"\d", "#", " ".join(re.findall(r"\w+", vocabulary.folded(phrase)))): length
        for length in (1, 7)
        for count in (1, 2)
        for phrase in [
            format_timedelta(-count * length * DAY, threshold=1, add_direction=True, locale=language.locale)
        ]
    }


@cache
def _names(language: Language, of: str) -> dict[str, int]:
    """Weekdays from 0, or months from 1: in full, as CLDR shortens them, and by their first three letters."""
    widths = getattr(language.locale, of)["format"]
    names = [
        (re.split(r"\W", vocabulary.folded(name))[0], number)
        for width in ("wide", "abbreviated")
        for number, name in widths[width].items()
    ]
    short = {(name[:3], number) for name, number in names}
    starts = [name for name, _ in short]
    return {name: number for name, number in short if starts.count(name) == 1} | dict(names)
