"""`python -m bot.host.catalogs [CODE]`: bring the catalogs up to date with the source, or begin a new one."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.chat.client import ROUTES
from bot.language import CATALOGS

_ROOT = Path(__file__).parents[2]
_SOURCES = [("**.py", "python"), ("**.js", "javascript")]  # the scripts are those of the demo's page
_MARKS = {
    **dict.fromkeys(("_", "say", "refused", "unreadable", "illegal")),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "say_counted": (1, 2),
    "say_in": ((1, "c"), 2),
}


def extract() -> Catalog:
    """Every message in the source, in its order."""
    messages = Catalog(project="freecell-bot")
    for package in ("bot", "engine", "render"):
        found = extract_from_dir(
            _ROOT / package, _SOURCES, keywords=_MARKS, comment_tags=["Translators:"], strip_comment_tags=True
        )
        for file, _, message, comments, context in found:
            messages.add(
                message, locations=[(f"{package}/{file}", 0)], auto_comments=comments, context=context
            )
    for description in ROUTES.descriptions():
        messages.add(
            description, auto_comments=["Describes a command or an option, in at most 100 characters."]
        )
    return messages


def update(code: str, messages: Catalog) -> int:
    """Returns how many are still to be translated."""
    file = Path(str(CATALOGS), f"{code}.po")
    catalog = Catalog(locale=code, project="freecell-bot", fuzzy=False)
    if file.exists():
        with file.open("rb") as source:
            catalog = read_po(source)
    catalog.update(messages, update_creation_date=False)
    with file.open("wb") as target:
        write_po(target, catalog, width=110, ignore_obsolete=True, include_lineno=False)
    return sum(one.fuzzy or not one.string or "" in list(one.string) for one in catalog if one.id)


if __name__ == "__main__":
    source_messages = extract()
    for language in sys.argv[1:] or sorted(
        one.name[:-3] for one in CATALOGS.iterdir() if one.name.endswith(".po")
    ):
        print(f"{language}: {update(language, source_messages)} messages to translate")
