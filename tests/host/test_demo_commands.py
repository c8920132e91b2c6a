"""How the demo reads and completes a typed command."""

import pytest
from discord import AppCommandOptionType as Type

from bot.host.demo.command_line import CommandLine, Entity, Mistake
from bot.host.demo.suggestions import suggest


def option(name, kind, **more):
    return {"name": name, "type": kind.value, "description": f"The {name}", **more}


def command(name, *options):
    return {"name": name, "description": f"Does {name}", "options": list(options)}


LEVELS = [{"name": "Easy", "value": "e"}, {"name": "Very hard", "value": "v"}]
READER = CommandLine(
    [
        command("move", option("moves", Type.string, required=True, autocomplete=True, max_length=20)),
        command(
            "new",
            option("deal", Type.integer, min_value=1, max_value=1000),
            option("level", Type.string, choices=LEVELS),
            option("private", Type.boolean),
        ),
        command("stats", option("player", Type.user), option("date", Type.string)),
        command("setup", option("channel", Type.channel), option("role", Type.role)),
        command("import", option("file", Type.attachment)),
        command("clock", option("set", Type.subcommand, options=[option("rate", Type.number)])),
        command("help"),
    ],
    [
        Entity("user", 1, "Player Two", "two"),
        Entity("channel", 2, "games", "games"),
        Entity("role", 3, "Fans", "fans"),
    ],
)


@pytest.mark.parametrize(
    ("line", "name", "values"),
    [
        ("/move 3 7", "move", {"moves": "3 7"}),
        (" /MOVE  Moves: 3a 32 ", "move", {"moves": "3a 32"}),
        ("/new", "new", {}),
        ("/new 617", "new", {"deal": 617}),
        ("/new very hard", "new", {"level": "v"}),
        ("/new 617 easy true", "new", {"deal": 617, "level": "e", "private": True}),
        ("/new 617 private:False level:v", "new", {"deal": 617, "level": "v", "private": False}),
        ("/stats player:Player Two", "stats", {"player": "two"}),
        ("/stats @player two last monday", "stats", {"player": "two", "date": "last monday"}),
        ("/setup role:@Fans channel:#games", "setup", {"channel": "games", "role": "fans"}),
        ("/clock set 1.5", "clock set", {"rate": 1.5}),
    ],
)
def test_a_line_is_read(line, name, values):
    assert READER.read(line) == (name, values)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/", "Type / to see"),
        ("/mvoe 3 7", "Did you mean /move?"),
        ("/clock", "Did you mean /clock set?"),
        ("/move", "/move needs moves"),
        ("/move move:3 7", "no option “move”. It has moves."),
        ("/move " + "3a " * 9, "1 to 20 characters"),
        ("/new deal:1 levl:easy", "no option “levl”"),
        ("/new 0", "deal must be at least 1."),
        ("/new 1001", "deal must be at most 1,000."),
        ("/new deal:" + "9" * 5000, "deal must be a whole number"),
        ("/new deal:", "deal needs a value"),
        ("/new deal:1 deal:2", "deal is given twice"),
        ("/new level:soft", "one of: Easy, Very hard."),
        ("/setup channel:Fans", "one of: #games."),
        ("/clock set nan", "rate must be a number."),
        ("/import file:game.txt", "attach it"),
        ("/help me", "no option left for “me”"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named(line, words):
    with pytest.raises(Mistake) as refusal:
        READER.read(line)
    assert words in str(refusal.value)


def test_a_file_goes_to_the_option_that_takes_one():
    file = ("game.txt", b"#1")
    assert READER.read("/import", file) == READER.read("/import file:", file) == ("import", {"file": file})
    with pytest.raises(Mistake, match="takes no file"):
        READER.read("/new", file)


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("/s", ["/stats ", "/setup "]),
        ("/clock ", ["/clock set "]),
        ("/new ", ["/new deal:", "/new level:", "/new private:"]),
        ("/new 617 ", ["/new 617 level:", "/new 617 private:"]),
        ("/new deal:617 p", ["/new deal:617 private:"]),
        ("/new level:", ["/new level:Easy ", "/new level:Very hard "]),
        ("/stats player:player t", ["/stats player:@Player Two "]),
        ("/move 3", ["/move 3a "]),
        ("/move moves:3", ["/move moves:3a "]),
        ("/help ", []),
        ("/nothing ", []),
    ],
)
async def test_a_line_is_completed(line, completed):
    async def autocomplete(_command, _option, typed, _filled):
        return [{"name": "A label", "value": f"{typed}a"}]

    assert [suggestion.line for suggestion in await suggest(READER, line, autocomplete)] == completed
