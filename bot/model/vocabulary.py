"""The words that players type, in any language, and the English that the readers know."""

import re
import unicodedata
from functools import cache

from bot.language import ENGLISH, LANGUAGES, Language
from engine.cards import DECK, SUIT_WORDS
from engine.phrase import Phrase, say_in

# Translators: list what players may type for each of these, with commas between. Accents are ignored.
_IN_MOVES = (
    say_in("typed", "cell"),
    say_in("typed", "column"),
    say_in("typed", "home"),
    say_in("typed", "to"),
    say_in("typed", "on"),
    say_in("typed", "from"),
    say_in("typed", "the"),
    say_in("typed", "and"),
    say_in("typed", "move"),
    say_in("typed", "cards"),
)
# A suit alone makes no move, but shows that a card was meant.
_CARDS_AND_SUITS = (*((card.words, card) for card in DECK), *((suit, suit) for suit in SUIT_WORDS))
_IN_DATES = (
    say_in("typed", "today"),
    say_in("typed", "yesterday"),
    say_in("typed", "tomorrow"),
    say_in("typed", "2 days ago"),
    say_in("typed", "a week ago"),
    say_in("typed", "a month ago"),
    say_in("typed", "2 months ago"),
    say_in("typed", "last"),  # as in "last Monday", "last week" and "last month"
    say_in("typed", "this"),  # as in "this week" and "this month"
)
_COMMANDS = (
    say_in("typed", "help"),
    say_in("typed", "new"),
    say_in("typed", "undo"),
    say_in("typed", "redo"),
    say_in("typed", "restart"),
    say_in("typed", "resign"),
    say_in("typed", "board"),
    say_in("typed", "hint"),
    say_in("typed", "daily"),
    say_in("typed", "puzzle"),
    say_in("typed", "learn"),
    say_in("typed", "games"),
    say_in("typed", "settings"),
    say_in("typed", "stats"),
)
_LONGEST_COMMAND = 5  # words
_AS_ON_A_KEYBOARD = str.maketrans({"’": "'", "œ": "oe", "ß": "ss"})
# "3 a 7" is "3 to 7" in three languages. A is also a cell, but in a whole clause it can't be.
_A_FOR_TO = re.compile(
    r"""((?:^-?|[,;:.)¡¿]|\band\b) \s* (?:(?:move|from|the|column|cell)\s+)* (?:[1-8a-d]|\w+[♣♦♥♠]) \s+)
    [aà]
    (?= \s+ (?:(?:column\s+|cell\s+)?[1-8a-dh](?:x\d+)?|cell|home) \s* (?:$|[,;.!?]|and\b))""",
    re.IGNORECASE | re.VERBOSE,
)


def moves_in_english(text: str) -> str:
    """Text without such words is left exactly as it was typed."""
    words, pattern = _move_words()
    plain, found = pattern.subn(lambda word: words[_joined(word[0])], folded(text))
    return _A_FOR_TO.sub(r"\1to", plain if found else text)


def date_in_english(text: str) -> str:
    return _date_words().get(folded(text), text)


def command_begun(text: str) -> tuple[str, str, Language | None]:
    """The command that the first words would name, the other words, and the language unless it is English."""
    words, known = folded(text).strip(" /!?.¿¡").split(), _command_words()
    for length in range(min(len(words), _LONGEST_COMMAND), 0, -1):
        if found := known.get(" ".join(words[:length])):
            return found[0], " ".join(words[length:]), found[1]
    return "".join(words[:1]), " ".join(words[1:]), None


def folded(text: str) -> str:
    """In lower case, without accents, and with single spaces."""
    parts = unicodedata.normalize("NFD", text.lower().translate(_AS_ON_A_KEYBOARD))
    return " ".join("".join(part for part in parts if unicodedata.category(part) != "Mn").split())


def _ways_to_say(language: Language, phrases: tuple[Phrase, ...]) -> dict[str, str]:
    return {folded(way): str(phrase) for phrase in phrases for way in language(phrase).split(",")}


def _others() -> list[Language]:
    return [language for language in LANGUAGES.values() if language is not ENGLISH]


@cache
def _move_words() -> tuple[dict[str, str], re.Pattern[str]]:
    words, cards = dict[str, str](), dict[str, str]()
    for language in _others():
        words |= _ways_to_say(language, _IN_MOVES)
        cards |= {folded(language(name)): str(english) for name, english in _CARDS_AND_SUITS}
    words = {word: english for word, english in words.items() if word not in _IN_MOVES} | cards
    longest_first = "|".join(
        re.escape(word).replace(r"\ ", "[ -]?" if word in cards else " ")  # Pik-Dame, Pikdame
        for word in sorted(words, key=len, reverse=True)
    )
    # One letter before an arrow is a mistyped pile, though `e` and `o` are also words.
    pattern = re.compile(rf"(?<!\w)(?!\w ?(?:[-=>→]|to\b))(?:{longest_first})(?!\w)")
    return {_joined(word): english for word, english in words.items()}, pattern


def _joined(words: str) -> str:
    return re.sub("[ -]", "", words)


@cache
def _date_words() -> dict[str, str]:
    return {word: day for language in _others() for word, day in _ways_to_say(language, _IN_DATES).items()}


@cache
def _command_words() -> dict[str, tuple[str, Language | None]]:
    found = (
        (word, name, language)
        for language in _others()
        for word, name in _ways_to_say(language, _COMMANDS).items()
    )
    foreign = {word: (name, language) for word, name, language in found if word not in _COMMANDS}
    return {"new game": ("new", None), **foreign}
