"""Commands in the bot's texts, written so that Discord lets them be tapped."""

import re
from collections.abc import Mapping
from typing import TypeAlias

CommandIds: TypeAlias = Mapping[str, int]  # by name

# Escapes, code blocks and other code spans are matched too, so that nothing inside them is.
_SPANS = re.compile(r"\\.|```.*?```|`/(?P<name>[a-z]+)(?: (?P<options>[^`]+))?`|`[^`]*`", re.DOTALL)


def with_mentions(text: str, ids: CommandIds) -> str:
    """A code span such as `/move 3 7` becomes a mention of the command, and a span with the rest."""

    def mention(span: re.Match[str]) -> str:
        name, options = span["name"], span["options"]
        if name not in ids:
            return span[0]
        return f"</{name}:{ids[name]}>" + (f" `{options}`" if options else "")

    return _SPANS.sub(mention, text) if "`/" in text else text
