"""/help."""

from bot.chat.dispatch.reply import Reply, Upload, button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.board_message import theme_of
from bot.language import _, spoken, translated
from engine.phrase import say
from render.help import HELP_ALT_TEXT, help_picture

routes = Routes()

_RULES = say("""\
Get all 52 cards **home**, each suit from ace to king. `/new` deals a game, and `/learn` teaches it.
- In the **columns**, a card goes on one that is a rank higher and of the other colour. \
An empty column takes anything.
- Each of the four **cells** holds one card.
- A **run** moves together if it is at most one card longer than you have empty cells. \
Each other empty column doubles that.
- Cards that nothing needs go home by themselves.

Dig out the aces and twos early, and keep cells empty. Undo is free.""")
_ONE_TAP = say(
    "A button plays the move on it: `3→a` is column 3 to cell a. Green goes home, blue builds on a card, "
    "and the menu has the rest."
)
_TWO_TAPS = say("Tap a pile, then where it goes. Tap it twice to send its card home.")
_TYPING = say("""\
`/move 3 7` column 3 to column 7
`/move 3a 32 7h` several at once: cells are `a`-`d`, home is `h`
`/move 38x2` just two cards into an empty column
There are also `/cell`, `/home`, `/undo`, `/redo`, `/restart`, `/resign`, `/board` and `/games`. \
In a DM, just write `3 7`.""")
_MORE = say("""\
`/together` one board for the whole channel
`/daily` one deal for everyone, with `/leaderboard` and `/stats`
`/puzzle` win in a few moves
`/race` friends on a fresh deal
`/hint`, `/review` and `/replay` the coach
`/import` and `/export` games as text
`/settings` taps, looks, language, boards in words
`/setup` and `/event` for server managers
`/privacy` download or delete your data""")


@routes.command("help", "The rules, how to move, and tips")
@routes.button("help")
async def help_(request: Request) -> None:
    preferences, picture = request.preferences, None
    if request.shows_pictures:
        picture = Upload(
            "help.png", help_picture(theme_of(preferences), spoken()), translated(HELP_ALT_TEXT), str
        )
    taps = _ONE_TAP if preferences.one_tap else _TWO_TAPS
    parts = ["## FreeCell", _RULES, "### " + _("Moving"), taps, _TYPING, "### " + _("More"), _MORE]
    reply = Reply("\n".join(map(translated, parts)), [[button(_("Learn to play"), "learn")]], picture)
    await request.send(reply, private=True)
