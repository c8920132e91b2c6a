"""A language with no Latin letters, in which text that was never marked stands out."""

import re

from babel import Locale

from bot.language import LANGUAGES, Language
from bot.model import vocabulary, zones
from tests.support.clock import Clock

_KEPT = r"\{.*?\}|`.*?`|<[@#t/].*?>"
_NEVER_TRANSLATED = rf"(?s)```.*?```|{_KEPT}|FreeCell|manager|member"
_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ",
)


class Pseudo(Language):
    name, locale = "Псевдо", Locale("ru")

    def look_up(self, template, n=1):
        text = template.plural if template.plural and n != 1 else template.text
        if template.context == "date":
            return text
        parts = re.split(f"({_KEPT})", text)
        return "".join(part if index % 2 else part.translate(_CYRILLIC) for index, part in enumerate(parts))


def speak_only_pseudo(monkeypatch):
    for read in (vocabulary.moves_in_english, vocabulary.date_in_english, vocabulary.command_begun):
        read("")  # which keeps the real languages' words
    zones.zones_like("Lisboa", Clock()())  # and their names of places
    for code in LANGUAGES:
        monkeypatch.setitem(LANGUAGES, code, Pseudo(code))


def unmarked_words(message):
    """Of simcord's own record of a message."""
    items = [item for row in message.components for item in row["components"]]
    items += [option for item in items for option in item.get("options", [])] + message.attachments
    texts = [
        message.content,
        *(item.get(key) or "" for item in items for key in ("label", "placeholder", "description")),
    ]
    return [
        word for text in texts for word in re.findall("[A-Za-z]{3,}", re.sub(_NEVER_TRANSLATED, " ", text))
    ]
