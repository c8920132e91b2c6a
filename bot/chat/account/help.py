"""/help: the ways to play and the rules, with all other commands a tap away."""

from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Reply, Upload, button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.door import ways_in
from bot.chat.play.board_message import theme_of
from bot.language import _, spoken, translated
from engine.phrase import say
from render.help import HELP_ALT_TEXT, help_picture

routes = Routes()

_WAYS = say("""\
### Ways to play
`/new` a game of your own
`/daily` one timed try at today's deal, the same for all
`/puzzle` win in a few moves
`/together` one board for the whole channel
`/learn` six short lessons for beginners""")
_RULES = say("""\
### Rules
Get all 52 cards **home**, each suit from ace to king.
- In the **columns**, a card goes on one that is a rank higher and of the other colour. \
An empty column takes anything.
- Each of the four **cells** holds one card.
- Cards in such an order are a **run**, and move together: one card more than you have empty cells. \
Each other empty column doubles that.
- Cards that you no longer need go home by themselves.

Dig out the aces and twos early, and keep cells empty. Undo costs no move.""")
_ONE_TAP = say(
    "A button plays the move on it: `J♦→a` puts the J♦ in cell a. Green goes home, blue goes on a card, "
    "and the menu has the rest. Or type `/move 3 2`."
)
_TWO_TAPS = say(
    "Tap a column or cell, then where its card goes. Tap it twice to send the card home. Or type `/move 3 2`."
)
_HIGHLIGHTS = say(
    "A filled band marks the cards that home needs next. Shaded cards lie under a column's last run."
)
_TYPING = say("""\
### Typing moves
`/move 3 7` column 3 to column 7
`/move 3a 32 7h` several at once: cells are `a`-`d`, home is `h`
`/move 38x2` just two cards into an empty column
`/move qs kd` by the cards' names
There are also `/cell`, `/home`, `/undo`, `/redo`, `/restart` and `/resign`. \
In a DM, just write `3 7` or `undo 2`.""")
_MORE = say("""\
### More commands
`/board` and `/games` bring your games back
`/hint`, `/review` and `/replay` help you get better
`/race` against friends, on the same cards
`/leaderboard` and `/stats` show who leads
`/import` and `/export` games as text
`/settings` taps, looks, language, boards in words
`/setup` and `/event` for server managers
`/privacy` download or delete your data""")
_PUZZLE_RULES = say("""\
### How a puzzle works
Get all cards home within the moves allowed. A run that moves together counts as one move.
After each move, cards go home **by themselves, for free**:
- An ace or a two, as soon as it can.
- A higher card, once both cards of the other colour that are one rank lower are home. \
So the 7♥ follows the 6♥ only when the 6♣ and 6♠ are home too.

Any other card costs a move to send home.""")


@routes.command("help", "Ways to play, the rules, and how to move")
@routes.button("help")
async def help_(request: Request) -> None:
    preferences, picture = request.preferences, None
    parts = [_WAYS, _RULES, "### " + _("Moving"), _ONE_TAP if preferences.one_tap else _TWO_TAPS]
    if request.shows_pictures:
        drawn = help_picture(theme_of(preferences), spoken(), preferences.highlights)
        picture = Upload("help.png", drawn, translated(HELP_ALT_TEXT), str)
        parts += [_HIGHLIGHTS] * preferences.highlights
    rows = [*ways_in(), [button(_("Learn to play"), "learn"), button(_("All commands"), "commands")]]
    await request.send(Reply("\n".join(map(translated, parts)), rows, picture), private=True)


@routes.button("commands")
async def all_commands(request: Tap) -> None:
    await request.tell("\n".join(map(translated, (_TYPING, _MORE))))


@routes.button("puzzlerules")
async def puzzle_rules(request: Tap) -> None:
    await request.tell(_PUZZLE_RULES, [[button(_("Help"), "help")]])
