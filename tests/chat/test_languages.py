"""The catalogs, and who is spoken to in which language."""

import ast
import re
from itertools import combinations
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from discord.http import Route

from bot.chat import words
from bot.chat.account.help import _RULES, _WAYS
from bot.chat.client import ROUTES
from bot.chat.play.autocomplete import move_label
from bot.chat.play.move_controls import button_label
from bot.host.catalogs import extract
from bot.language import CATALOGS, ENGLISH, LANGUAGES, language_for, speaking
from bot.model import vocabulary
from bot.store.players import prefer
from engine import suggestions
from engine.deals import deal
from engine.phrase import Template
from engine.typed import play_text
from render.pen import font
from render.text import ALT_TEXT_LIMIT, alt_text
from tests.support.boards import after
from tests.support.chat import refused, said, win
from tests.support.lines import WINS

TRANSLATED = pytest.mark.parametrize(
    "language", [one for one in LANGUAGES.values() if one is not ENGLISH], ids=repr
)
EVERY = pytest.mark.parametrize("language", LANGUAGES.values(), ids=repr)
LIMITS = {"button": [80], "Option": [100], "menu": [150], "form": [45, 45]}  # of their first arguments


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def messages():
    return [message for message in extract() if message.id]


@pytest.fixture
def speaks(server):
    """The locale of each player's Discord, by id."""
    locales = {}

    def add_locale(event, payload):
        if event == "INTERACTION_CREATE":
            payload["locale"] = locales.get(int(payload["member"]["user"]["id"]), "en-US")

    server.env.backend.subscribers.insert(0, add_locale)
    return locales


@TRANSLATED
def test_every_message_is_translated_with_its_fields_and_commands(language, messages):
    with (CATALOGS / f"{language.code}.po").open("rb") as source:
        catalog = read_po(source)
    assert len(catalog) == len(messages), "run `python -m bot.host.catalogs`"
    for message in messages:
        entry, english = catalog.get(message.id, message.context), forms(message.id)[-1]
        assert entry and not entry.fuzzy and all(forms(entry.string)), message.id
        for text in forms(entry.string):
            assert fields(text) == fields(english), text
            assert sorted(re.findall(r"`(/\w+)", text)) == sorted(re.findall(r"`(/\w+)", english)), text
            assert (text.count("**"), text.count("`") % 2) == (english.count("**"), 0), text


@EVERY
def test_labels_descriptions_and_alt_text_keep_discords_limits(language):
    limited = [(description, 100) for description in ROUTES.descriptions()]
    for file in (Path(__file__).parents[2] / "bot").rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.Call)):
            for argument, limit in zip(call.args, LIMITS.get(ast.unparse(call.func), ()), strict=False):
                if ast.unparse(argument).startswith("_("):
                    limited.append((argument.args[0].value, limit))
    assert len(limited) > 100
    assert [text for text, limit in limited if len(language.look_up(Template(text))) > limit] == []
    assert len(alt_text(deal(1), language)) <= ALT_TEXT_LIMIT


@EVERY
@pytest.mark.parametrize(
    "row",
    [
        ["Undo", "Redo", "Hint", "More"],
        ["Undo", "Redo", "Play", "More"],
        ["Undo", "Redo", "Hint", "Back"],
        ["Undo", "Redo", "Rewind", "More"],
        ["Undo", "Skip", "Hint", "More"],
        ["Undo", "Rules", "Hint", "More"],
        ["Undo", "Rules", "Play", "More"],
        ["Undo", "Cancel", "Hint", "Home"],
        ["Retry", "Solution", "Rules"],
        ["Type moves", "Help"],
        ["My games", "Settings"],
        ["Restart", "Resign"],
        ["Resign", "Keep playing"],
        ["New game", "Next deal"],
        ["Play", "Daily"],
        ["Puzzle", "Together"],
        ["Rules", "Learn", "Commands"],
        ["Highlights: off", "Autoplay: off"],
        ["New game", "Replay"],
        ["Review", "Best line"],
        ["Rules", "Give up", "Hint −❤️"],
        ["Play this deal", "Next deal"],
        ["Next game", "Best line"],
        ["Rematch", "Finish my game"],
        ["Leaderboard", "Remind me"],
        ["Play", "Decline"],
        ["Next", "Share", "Play on"],
        ["New climb", "Share", "Play on"],
        *combinations(
            ["Next", *(Template(kind, None, "puzzle") for kind in ("Win in N", "Escape", "Climb", "Misses"))],
            3,
        ),
    ],
)
def test_a_boards_rows_fit_a_phone(language, row):
    """Buttons are 24 px wider than their label, at least 60, and 8 apart. A 360 px phone has 290."""
    labels = (language.look_up(Template(label) if isinstance(label, str) else label) for label in row)
    widths = [max(60, 24 + font(140).getlength(label) / 10) for label in labels]
    assert sum(widths) + 8 * (len(row) - 1) <= 290


@EVERY
async def test_help_is_not_cut_short(one, speaks, language):
    speaks[one.id] = {"en": "en-GB", "es": "es-419"}.get(language.code, language.code.replace("_", "-"))
    door = await one.slash("help")
    assert language(_RULES) in said(await one.press(door, "fc:rules"))
    for text in (door.content, (await one.press(door, "fc:commands")).content):
        assert not text.endswith("…") and "`/" not in text


@EVERY
@pytest.mark.parametrize("start", [{"deal": 617}, {"deal": 8_589_934_591}])
async def test_a_board_in_words_is_not_cut_short(db, one, speaks, language, start):
    speaks[one.id] = {"en": "en-GB", "es": "es-419"}.get(language.code, language.code.replace("_", "-"))
    await prefer(db, one.id, "board_style", "words")
    await one.slash("new", **start)
    assert (await one.slash("board", text=True)).content.endswith(".")


@EVERY
@pytest.mark.parametrize("aloud", [False, True])
def test_what_is_printed_for_a_move_can_be_typed_back(language, aloud):
    for played in range(0, len(WINS[617]), 4):
        game = after(617, " ".join(WINS[617][:played]))
        for move in suggestions.for_board(game.board):
            with speaking(language):
                labels = [move_label(game.board, move), words.move(game.board, move, aloud)]
                labels.append(button_label(game.board, move, aloud))
            for text in labels:
                assert play_text(game, vocabulary.moves_in_english(text)).last.move == move, text


def test_discords_locales_find_their_catalogs():
    assert [language_for(one).code for one in ("es-ES", "es-419", "pt-BR", "th", None)] == [
        "es",
        "es",
        "pt_BR",
        "en",
        "en",
    ]


async def test_a_player_follows_their_discord_until_they_choose_and_also_in_a_dm(server, one, two, speaks):
    speaks[one.id] = "de"
    assert "Spiel 1" in (await one.slash("new", deal=1)).content
    assert refused(await one.move("1 2"), "passt nicht auf")
    assert refused(await one.upload("#1\n12"), "passt nicht auf")  # from the worker
    assert "Deal 1" in (await two.slash("new", deal=1)).content
    await server.restart()
    await one.member.user.send_dm("3 zelle")
    assert "1 Zug" in one.member.user.dm_channel.last_message.content
    await one.press(await one.slash("settings"), "fc:language", "fr")
    assert "1 coup" in (await one.slash("board")).content


async def test_a_stranger_who_asks_for_help_in_a_dm_gets_it_in_that_language(one):
    await one.member.user.send_dm("Hilfe")
    assert LANGUAGES["de"](_WAYS).splitlines()[0] in one.member.user.dm_channel.last_message.content


async def test_posts_and_lobbies_follow_the_server_not_the_player(server, one, speaks, known_daily):
    speaks[one.id], manager = "fr", server.manager()
    await manager.press(await manager.slash("setup", channel=server.channel), "fc:postlanguage", "de")
    await win(one)
    await server.tick()
    assert "Di. 4. März 2031" in server.public()[0].content and "40 Züge" in server.public()[0].content
    assert "30 Minuten" in (await one.slash("race")).content


async def test_descriptions_are_translated_and_names_are_not(server):
    path = f"/applications/{server.env.bot.application_id}/commands"
    commands = await server.env.bot.http.request(Route("GET", path), params={"with_localizations": "true"})
    assert len(commands) > 20
    for command in commands:
        for described in (command, *command.get("options", [])):
            assert set(described["description_localizations"]) == {"de", "es-ES", "es-419", "fr", "pt-BR"}
            assert not described.get("name_localizations")
