"""Time zones, as people name them."""

import re
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.core import get_global

from bot.errors import Refusal
from bot.language import LANGUAGES, _
from bot.model.vocabulary import folded
from engine.errors import quote

# What people call their time, and the zones that they may mean. Summer time follows by itself.
_SHORT_NAMES = {
    "ET EST EDT Eastern": ["America/New_York"],
    "CT CST CDT Central": ["America/Chicago"],
    "MT MST MDT Mountain": ["America/Denver"],
    "PT PST PDT Pacific": ["America/Los_Angeles"],
    "AKST AKDT": ["America/Anchorage"],
    "HST": ["Pacific/Honolulu"],
    "BRT Brasilia": ["America/Sao_Paulo"],
    "UTC GMT Z Etc/UTC Etc/GMT": ["UTC"],
    "BST UK": ["Europe/London"],
    "WET WEST": ["Europe/Lisbon"],
    "CET CEST MEZ MESZ": ["Europe/Berlin"],
    "EET EEST": ["Europe/Athens"],
    "MSK": ["Europe/Moscow"],
    "SAST": ["Africa/Johannesburg"],
    "IST": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "Beijing Peking": ["Asia/Shanghai"],
    "SGT": ["Asia/Singapore"],
    "HKT": ["Asia/Hong_Kong"],
    "JST": ["Asia/Tokyo"],
    "KST": ["Asia/Seoul"],
    "AWST": ["Australia/Perth"],
    "ACST ACDT": ["Australia/Adelaide"],
    "AEST AEDT": ["Australia/Sydney"],
    "NZST NZDT": ["Pacific/Auckland"],
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−–]) ?(\d\d?)(?:[:.h]?([03]0|45))?")
_WHOLE_HOURS = range(-12, 15)
_SEASONS = [timedelta(weeks=weeks) for weeks in range(0, 52, 2)]
_loaded = cache(ZoneInfo)  # its own cache keeps eight, and an offset is looked for in all


def name_of(zone: ZoneInfo) -> str:
    """IANA's `Etc/GMT+3` is three hours behind, which everyone else writes as `UTC-3`."""
    hours = zone.key.removeprefix("Etc/GMT")
    return zone.key if hours == zone.key else f"UTC{-int(hours):+}"


def zones_like(text: str, now: datetime) -> list[str]:
    """Those that it names, then those with a word that begins so, or whose clocks have that offset now."""
    if not (typed := _plain(text)):
        return ["UTC"]
    if (offset := _offset(typed)) is None:
        begins = re.compile(rf"\b{re.escape(typed)}").search
        like = [zone for name, zones in _places().items() if begins(name) for zone in zones]
    else:
        like = [zone for zone in _zones() if now.astimezone(_loaded(zone)).utcoffset() == offset]
    return list(dict.fromkeys([*(name_of(ZoneInfo(zone)) for zone in _meant(typed, now)), *like]))


def read_zone(text: str, now: datetime) -> ZoneInfo:
    """An IANA name, a city, a country, a short name or an offset, if it can mean only one clock."""
    meant = list(map(ZoneInfo, _meant(_plain(text), now)))
    if len({_clock(zone, now) for zone in meant}) == 1:
        return meant[0]
    examples = ", ".join(
        f"`{name}`" for name in zones_like(text, now)[:3] or ["Europe/Berlin", "America/New_York"]
    )
    raise Refusal(
        _(
            "{text} has several time zones. Pick one as you type, such as {examples}.",
            text=quote(text, 40),
            examples=examples,
        )
        if meant
        else _(
            "I don't know the time zone {text}. Pick one as you type, such as {examples}.",
            text=quote(text, 40),
            examples=examples,
        )
    )


def _meant(typed: str, now: datetime) -> list[str]:
    """An offset means a clock without summer time."""
    if (offset := _offset(typed)) is None:
        return _places().get(re.sub("( standard| daylight)? time$", "", typed), [])
    hours, rest = divmod(offset, timedelta(hours=1))
    if not rest and hours in _WHOLE_HOURS:
        return [f"Etc/GMT{-hours:+}" if hours else "UTC"]
    return [zone for zone in _zones() if set(_clock(_loaded(zone), now)) == {offset}]


def _offset(typed: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(typed)):
        return None
    return timedelta(hours=int(found[2]), minutes=int(found[3] or 0)) * (1 if found[1] == "+" else -1)


def _clock(zone: ZoneInfo, now: datetime) -> tuple[timedelta | None, ...]:
    return tuple((now + ahead).astimezone(zone).utcoffset() for ahead in _SEASONS)


def _plain(name: str) -> str:
    return re.sub(r"(?<=[a-z])-(?=[a-z])", " ", folded(name.replace("_", " ")))


@cache
def _zones() -> list[str]:
    """The best known first: those with a short name, then those that Windows lists."""
    known = [
        *(zone for zones in _SHORT_NAMES.values() for zone in zones),
        *get_global("windows_zone_mapping").values(),
    ]
    placed = {zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")}
    return [zone for zone in dict.fromkeys([*known, *sorted(placed)]) if zone in placed]


@cache
def _places() -> dict[str, list[str]]:
    """Zones by every name that they have in the bot's languages."""
    places: defaultdict[str, list[str]] = defaultdict(list)
    locales, in_cldr = [language.locale for language in LANGUAGES.values()], get_global("zone_aliases")
    for zone in _zones():
        own = in_cldr.get(zone, zone)
        cities = (locale.time_zones.get(own, {}).get("city") for locale in locales)
        countries = (locale.territories.get(get_global("zone_territories").get(own)) for locale in locales)
        for name in dict.fromkeys(
            map(_plain, filter(None, [zone, zone.split("/")[-1], *cities, *countries]))
        ):
            # A zone that is really called so comes first: Europe/Kyiv, though CLDR has Europe/Kiev.
            places[name].insert(0 if _plain(zone).endswith(name) else len(places[name]), zone)
    short = {name.lower(): zones for names, zones in _SHORT_NAMES.items() for name in names.split()}
    return places | short
