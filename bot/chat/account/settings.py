"""/settings: a private panel with a preview."""

from typing import Literal

from discord import ButtonStyle

from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import Button, Option, Reply, Rows, Upload, button, menu
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.routes import Routes
from bot.chat.play.pictures import look_of
from bot.chat.play.redrawing import redraw
from bot.language import LANGUAGES, _, refused, translated
from engine.deals import deal
from engine.phrase import say
from render.board import draw_board
from render.png import png

routes = Routes()

_PREVIEW_HEIGHT = 620  # enough for a deal
_THEMES = {"felt": say("Theme: Felt"), "midnight": say("Theme: Midnight"), "daylight": say("Theme: Daylight")}
_STYLES = {"picture": say("Boards: picture"), "grid": say("Boards: grid"), "words": say("Boards: words")}
_SWITCHES = {  # their labels when off and when on
    "one_tap": (say("Taps: two"), say("Taps: one")),
    "highlights": (say("Highlights: off"), say("Highlights: on")),
    "autoplay": (say("Autoplay: off"), say("Autoplay: on")),
    "four_colours": (say("Four colours: off"), say("Four colours: on")),
    "private_boards": (say("Private boards: off"), say("Private boards: on")),
    "hidden": (say("Hide me: off"), say("Hide me: on")),
    "takes_challenges": (say("Challenges: off"), say("Challenges: on")),
}
_MEANINGS = say("""\
### Your settings
**Boards**: a picture, a grid of text, or words for a screen reader
**Taps**: with one, a button plays the move on it; with two, you pick a card and then where it goes
**Highlights**: show the cards that home needs next, and where each column's last run begins
**Autoplay**: cards that you no longer need go home by themselves
**Four colours**: orange diamonds and blue clubs
**Private boards**: only you see your games
**Hide me**: you are left off the global leaderboards, and others can't replay your ranked games
**Challenges**: others can challenge you to a deal""")
_AS_DISCORD = "auto"


@routes.command(
    "settings", "Taps, theme, highlights, language, autoplay, private boards, and boards as text or words"
)
@routes.button("settings", new_message=True)
async def settings(request: Request) -> None:
    await request.send(_panel(request), private=True)


@routes.button("theme")
async def choose_theme(request: Tap) -> None:
    name = "".join(request.chosen)
    await _prefer(request, "theme", name, is_known=name in _THEMES)


@routes.button("style")
async def choose_style(request: Tap, style: str) -> None:
    await _prefer(request, "board_style", style, is_known=style in _STYLES)


@routes.button("switch")
async def switch(request: Tap, name: str, state: Literal["on", "off"]) -> None:
    """The id holds the state to set, not "toggle", so a double tap does not undo itself."""
    if name == "text_boards":  # on older panels
        await choose_style(request, "grid" if state == "on" else "picture")
    else:
        await _prefer(request, name, state == "on", is_known=name in _SWITCHES)


@routes.button("language")
async def choose_language(request: Tap) -> None:
    code = "".join(request.chosen)
    await _prefer(request, "language", code if code in LANGUAGES else None)


async def _prefer(request: Tap, name: str, value: str | bool | None, is_known: bool = True) -> None:
    if not is_known:
        raise refused("I don't have that setting. `/settings` lists the ones I have.")
    await request.app.accounts.prefer(request.user.id, name, value)
    await request.load_viewer()
    await request.edit(_panel(request))
    await redraw(request)


def _panel(request: Request) -> Reply:
    preferences, styles = request.preferences, list(_STYLES)
    next_style = styles[(styles.index(preferences.board_style) + 1) % len(styles)]
    buttons = [
        button(translated(_STYLES[preferences.board_style]), "style", next_style),
        *(_switch(name, getattr(preferences, name)) for name in _SWITCHES),
    ]
    themes = [
        Option(translated(label), name, chosen=name == preferences.theme) for name, label in _THEMES.items()
    ]
    languages = [
        Option(_("Language: as in Discord"), _AS_DISCORD, chosen=preferences.language is None),
        *(Option(one.name, code, chosen=code == preferences.language) for code, one in LANGUAGES.items()),
    ]
    preview = None
    if request.shows_pictures:
        picture = draw_board(deal(1), look_of(preferences), height=_PREVIEW_HEIGHT)
        preview = Upload("preview.png", png(picture), _("A board in your colours."), str)
    rows: Rows = [
        [menu(_("Theme"), themes, "theme")],
        buttons[:2],
        buttons[2:4],
        buttons[4:],
        [menu(_("Language"), languages, "language")],
    ]
    return Reply(translated(_MEANINGS), rows, preview)


def _switch(name: str, on: bool) -> Button:
    style = ButtonStyle.success if on else ButtonStyle.secondary
    return button(translated(_SWITCHES[name][on]), "switch", name, "off" if on else "on", style=style)
