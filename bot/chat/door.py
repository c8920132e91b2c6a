"""The front door: a button for each way to play, and the greeting that a new server gets."""

from discord import ButtonStyle

from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Reply, Rows, button
from bot.chat.dispatch.routes import Routes
from bot.chat.play.board_message import show_started
from bot.language import _
from bot.model.notice import Notice

routes = Routes()


def ways_in() -> Rows:
    """Two to a row, since four of these words do not fit a phone."""
    blue = ButtonStyle.primary
    return [
        [button(_("Play"), "play", style=ButtonStyle.success), button(_("Daily"), "today", style=blue)],
        [button(_("Puzzle"), "puzzle", style=blue), button(_("Together"), "together", style=blue)],
    ]


@routes.button("play", new_message=True)
async def play(request: Tap) -> None:
    await request.prepare_to_start()
    await show_started(request, await request.app.playing.casual_game(request.asker))


async def send_greeting(context: Context, channel: Channel, notice: Notice) -> None:
    await post(context, channel, notice, greeting())


def greeting() -> Reply:
    text = _(
        "**FreeCell is here!** Play alone, take one timed try at the daily deal, solve a puzzle, "
        "share a board with everyone, `/race` your friends or `/challenge` one.\n"
        "New to the game? `/learn` teaches it in six short lessons, and `/help` has the rules."
    )
    for_managers = [button(_("Set up a daily post"), "setup")]
    return Reply(text, [*ways_in(), for_managers])
