"""The words that the page's scripts mark with `_`, as the catalogs translate them."""

from functools import cache
from importlib.resources import files

from babel.messages.extract import extract_from_dir

from bot.language import Language
from engine.phrase import Template


@cache
def page_words(language: Language) -> dict[str, str]:
    found = extract_from_dir(str(files(__package__) / "static"), [("*.js", "javascript")])
    return {str(text): language.look_up(Template(str(text))) for _, _, text, _, _ in found}
