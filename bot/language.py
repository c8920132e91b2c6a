"""The players' languages. Each request or notice sets one, and `_` words a message in it.

Catalogs are read from their .po files when first needed, so nothing has to be compiled or built.
"""

import gettext
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from io import BytesIO
from string import Formatter
from typing import Any

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from bot.errors import Refusal
from engine.phrase import Joined, Phrase, Template

CATALOGS = files("bot") / "locales"


@dataclass(frozen=True)
class Language:
    """Called with a Phrase, it translates it."""

    code: str  # such as "de" or "pt_BR"

    def __call__(self, text: str) -> str:
        if isinstance(text, Phrase) and self is not ENGLISH:
            return self.fill(text.template, text.fields)
        if isinstance(text, Joined) and self is not ENGLISH:
            return text.separator.join(map(self, text.parts))
        return str(text)

    def __reduce__(self) -> tuple[Any, ...]:
        return language_for, (self.code,)  # so that the worker has one of each too

    @property
    def name(self) -> str:
        """In the language itself."""
        name = self.locale.get_display_name() or self.code
        return name[0].upper() + name[1:]

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.code)

    @cached_property
    def catalog(self) -> gettext.NullTranslations:
        if self is ENGLISH:
            return gettext.NullTranslations()
        with (CATALOGS / f"{self.code}.po").open("rb") as source:
            write_mo(compiled := BytesIO(), read_po(source), use_fuzzy=False)
        return gettext.GNUTranslations(BytesIO(compiled.getvalue()))

    def look_up(self, template: Template, n: int = 1) -> str:
        text, plural, context = template
        if plural:
            return self.catalog.ngettext(text, plural, n)
        return self.catalog.pgettext(context, text) if context else self.catalog.gettext(text)

    def fill(self, template: Template, fields: Mapping[str, Any]) -> str:
        text = self.look_up(template, fields.get("n", 1))
        if self is ENGLISH:
            return text.format_map(fields)
        return "".join(
            literal + (self._field(fields[name], spec) if name else "")
            for literal, name, spec in _parts(text)
        )

    def _field(self, value: Any, spec: str) -> str:
        if spec == ",":
            return str(value) if abs(value) < 1000 else format_decimal(value, locale=self.locale)
        return self(value) if isinstance(value, str) else format(value, spec)


ENGLISH = Language("en")
LANGUAGES = {
    "en": ENGLISH,
    **{
        code: Language(code)
        for code in sorted(one.name[:-3] for one in CATALOGS.iterdir() if one.name.endswith(".po"))
    },
}
_spoken = ContextVar("language", default=ENGLISH)


def language_for(locale: str | None) -> Language:
    """For one of Discord's locales, such as `es-419`. English, if there is no catalog."""
    code = (locale or "").replace("-", "_")
    return LANGUAGES.get(code) or LANGUAGES.get(code.partition("_")[0]) or LANGUAGES["en"]


def spoken() -> Language:
    return _spoken.get()


def speak(language: Language) -> None:
    """For the rest of this task."""
    _spoken.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def _(text: str, /, **fields: object) -> str:
    return spoken().fill(Template(text), fields)


def refused(text: str, /, **fields: object) -> Refusal:
    """To be raised. It is worded like any message."""
    return Refusal(spoken().fill(Template(text), fields))


def ngettext(one: str, other: str, /, n: int, **fields: object) -> str:
    return spoken().fill(Template(one, other), {"n": n, **fields})


def pgettext(context: str, text: str, /, **fields: object) -> str:
    return spoken().fill(Template(text, None, context), fields)


def translated(phrase: str) -> str:
    """What the engine has said, or a constant that was made with `say`."""
    return spoken()(phrase)


def dated(day: date, pattern: str) -> str:
    """`pattern` is CLDR's, and comes from the catalog."""
    return _dated(day, pattern, spoken())


def listed(items: Iterable[str]) -> str:
    return format_list(list(items), locale=spoken().locale)


def percent(share: float) -> str:
    return format_percent(share, locale=spoken().locale)


@cache
def _parts(text: str) -> list[tuple[str, str | None, str]]:
    return [(literal, name, spec or "") for literal, name, spec, _ in Formatter().parse(text)]


@lru_cache(256)
def _dated(day: date, pattern: str, language: Language) -> str:
    return format_date(day, pattern, locale=language.locale)
