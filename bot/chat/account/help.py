"""/help: the ways to play and how to move, on one phone screen. Rules and commands are a tap away."""

from typing import Literal

from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Reply, Upload, button
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.door import ways_in
from bot.chat.play.pictures import look_of
from bot.language import _, translated
from engine.phrase import say
from render.help import HELP_ALT_TEXT, help_picture

routes = Routes()

_WAYS = say("""\
### Ways to play
`/new` a game of your own
`/daily` today's deal, the same for all
`/puzzle` short wins, escapes and a climb
`/together` one board for the whole channel
`/race` against friends, live
`/challenge` a friend, each in their own time""")
_RULES = say("""\
### Rules
Get all 52 cards **home**, each suit from ace to king.
- In the **columns**, a card goes on one that is a rank higher and of the other colour. \
An empty column takes anything.
- Cards stacked in that way are a **run**, and can move together: at most one card more than you have \
empty cells. Each empty column doubles that, unless the run goes there.
- Each of the four **cells** holds one card. For a harder game, take fewer: `/new cells:2`.
- Cards that you no longer need go home by themselves.

Dig out the aces and twos early, and keep cells empty. Undo costs no move.""")
_ONE_TAP = say(
    "A button plays the move on it: `8♦→2` puts the 8♦ on column 2. Green goes home, blue goes on a card, "
    "and the menu has the rest. Or type `/move 3 2`."
)
_TWO_TAPS = say(
    "Tap a column or cell, then where its card goes. Tap it twice to send the card home. Or type `/move 3 2`."
)
_HIGHLIGHTS = say(
    "A filled band marks the cards that home needs next. "
    "Shaded cards can't move until the bright run that covers them is gone."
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
`/learn` six short lessons for beginners
`/board` and `/games` bring your games back
`/hint`, `/review` and `/replay` help you get better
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
_ESCAPE_RULES = say("""\
### How an escape works
Make five moves after which the game can still be won. Any five will do, but none may lead to a position \
that you have had already. Where that leaves no safe way on, Undo is free. \
A move that loses the game ends the try.
Before you fill your last cell, look at what could move next.""")
_PUZZLE_STAKES = say("""\
### What is at stake
Only your first try at a `/puzzle` counts for your rating. Solving it raises your rating. \
Failing, Undo, Restart, Hint and giving up lower it. The daily puzzle and these two leave it alone:
- `/puzzle kind:climb` gets harder until your first miss, with no Undo and no Hint.
- `/puzzle kind:missed` brings back the puzzles that you failed, and where you lost your games.""")


@routes.command("help", "Ways to play, the rules, and how to move")
@routes.button("help", new_message=True)
async def help_(request: Request) -> None:
    preferences, picture = request.preferences, None
    moving = translated(_ONE_TAP if preferences.one_tap else _TWO_TAPS)
    goal = _("Get all cards home, from ace to king.")
    if request.shows_pictures:
        drawn = help_picture(look_of(preferences))
        picture = Upload("help.png", drawn, translated(HELP_ALT_TEXT), str)
    more = [button(_("Rules"), "rules"), button(_("Learn"), "learn"), button(_("Commands"), "commands")]
    await request.send(
        Reply(f"{translated(_WAYS)}\n**{goal}** {moving}", [*ways_in(), more], picture), private=True
    )


@routes.button("rules", new_message=True)
async def rules(request: Tap) -> None:
    sees_highlights = request.shows_pictures and request.preferences.highlights
    await request.tell("\n".join(map(translated, [_RULES, *[_HIGHLIGHTS] * sees_highlights])))


@routes.button("commands", new_message=True)
async def all_commands(request: Tap) -> None:
    await request.tell("\n".join(map(translated, (_TYPING, _MORE))))


@routes.button("puzzlerules", new_message=True)
async def puzzle_rules(request: Tap, kind: Literal["escape"] | None = None) -> None:
    text = "\n".join(map(translated, (_ESCAPE_RULES if kind else _PUZZLE_RULES, _PUZZLE_STAKES)))
    await request.tell(text, [[button(_("Help"), "help")]])
