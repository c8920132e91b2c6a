"""Dates, weeks and months as people type them, in any of the bot's languages, mostly in CLDR's words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache

from babel.dates import format_timedelta

from bot.language import ENGLISH, LANGUAGES, Language, listed, refused, spoken
from bot.model import days, vocabulary
from bot.model.days import DAY
from bot.model.period import Period, Unit
from engine.errors import quote

_DAYS_AGO = {"tomorrow": -1, "today": 0, "yesterday": 1, "2 days ago": 2, "a week ago": 7}
_DAYS_AGO |= {"day before yesterday": 2, "the day before yesterday": 2, "two days ago": 2}
_MONTHS_AGO = {"a month ago": 1, "one month ago": 1, "2 months ago": 2, "two months ago": 2}
_STEPS_BACK = {"this": 0, "current": 0, "last": 1, "previous": 1}
_LENGTHS: dict[Unit, int] = {"day": 1, "week": 7, "month": 30}  # in days, as babel counts them
_SMALL_WORDS = {"the", "of", "on", "in", "am", "im", "den", "de", "del", "el", "en", "la", "le", "ci"}
_SMALL_WORDS |= {"a", "em", "na", "no", "feira"}
_SMALL_WORDS |= {"st", "nd", "rd", "th", "er", "o"}  # after a day's number
_FURTHEST_AHEAD = 31 * DAY  # without a year, a date beyond this is last year's


def read_date(text: str, today: date) -> date:
    period = read_period(text, today)
    if period.unit != "day":
        raise refused(
            "{text} is more than one day, and each day has its own daily. "
            "Name one, like `{day}` or `yesterday`.",
            text=quote(text),
            day=period.first,
        )
    return period.first


def read_period(text: str, today: date) -> Period:
    """What can be read in two ways, such as 03/04/2031, is refused."""
    if (named := vocabulary.date_in_english(text.strip(" .!?¡¿")).lower()) in _DAYS_AGO:
        return _back("day", _DAYS_AGO[named], today)
    if named in _MONTHS_AGO:
        return _back("month", _MONTHS_AGO[named], today)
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
        dates = listed(f"`{one.first}`" for one in sorted(found))
        raise refused(
            "{text} fits two dates, {dates}. Type the one that you mean.", text=quote(text), dates=dates
        )
    if (period := found.pop()).first.year not in days.YEARS:
        raise refused("There is no daily for a date as far off as {text}.", text=quote(text))
    return period


def _languages() -> list[Language]:
    return [spoken(), ENGLISH, *LANGUAGES.values()]


def _readings(words: list[str], today: date, language: Language) -> Iterator[Period]:
    """Raises ValueError if they are a date's words, and the calendar has no such date."""
    numbers = [word for word in words if word.isdigit()]
    names = [word for word in words if not word.isdigit() and word not in _SMALL_WORDS]
    phrase = " ".join("#" if word.isdigit() else word for word in words)
    if (unit := _ago(language).get(phrase)) and len(numbers[0]) < 5:
        count = int(numbers[0])
        # "2 weeks ago" names a day, by which its week can be found too.
        yield _back(unit, count, today) if unit == "month" else _back("day", count * _LENGTHS[unit], today)
    elif dates := list(_dates(names, numbers, today, language)):
        yield from (Period.holding(day, "day") for day in dates)
    else:
        yield from _weeks_and_months(names, numbers, today, language)


def _weeks_and_months(
    names: list[str], numbers: list[str], today: date, language: Language
) -> Iterator[Period]:
    units, months = _units(language), _names(language, "months")
    match sorted(names, key=_STEPS_BACK.__contains__), sorted(numbers, key=len):
        case [name, step], [] if name in units and step in _STEPS_BACK:
            yield _back(units[name], _STEPS_BACK[step], today)
        case [name] | [name, "last" | "this"], [] if name in months:
            yield _back("month", (today.month - months[name]) % 12 or 12 * ("last" in names), today)
        case [name], [year] if name in months and len(year) == 4:
            yield Period.holding(date(int(year), months[name], 1), "month")
        case [], [month, year] if len(month) < 3 and len(year) == 4:
            yield Period.holding(date(int(year), int(month), 1), "month")


def _back(unit: Unit, count: int, today: date) -> Period:
    if unit != "month":
        return Period.holding(today - count * _LENGTHS[unit] * DAY, unit)
    year, month = divmod(12 * today.year + today.month - 1 - count, 12)
    return Period.holding(date(year, month + 1, 1), unit)


def _dates(names: list[str], numbers: list[str], today: date, language: Language) -> Iterator[date]:
    weekdays, months = _names(language, "days"), _names(language, "months")
    match names:
        case [name] | ["last", name] | [name, "last"] if name in weekdays and not numbers:
            yield today - ((today.weekday() - weekdays[name]) % 7 or 7 * ("last" in names)) * DAY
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
def _ago(language: Language) -> dict[str, Unit]:
    """Phrases such as `vor # tagen`, with what each counts."""
    return {
        re.sub(r"\d", "#", " ".join(re.findall(r"\w+", vocabulary.folded(phrase)))): unit
        for unit, length in _LENGTHS.items()
        for count in (1, 2)
        for phrase in [
            format_timedelta(-count * length * DAY, threshold=1, add_direction=True, locale=language.locale)
        ]
    }


@cache
def _units(language: Language) -> dict[str, Unit]:
    """The words for a week and a month."""
    return {
        vocabulary.folded(format_timedelta(length * DAY, threshold=1, locale=language.locale)).strip(
            "1 "
        ): unit
        for unit, length in _LENGTHS.items()
        if unit != "day"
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
