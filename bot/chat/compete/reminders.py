"""`Remind me`, and the ping before a daily closes."""

from typing import Literal

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Reply, button
from bot.chat.dispatch.routes import Routes
from bot.language import _
from bot.model import days
from bot.model.notice import Notice

routes = Routes()

MOST_REMINDED = 80  # whose mentions fit one message


async def send_reminder(context: Context, channel: Channel, notice: Notice) -> None:
    day = notice.day
    if asked := await context.app.posts.to_remind(notice.guild_id, day, MOST_REMINDED):
        closes = days.moment(days.closing(day))
        text = _("⏰ The daily of {date} closes {closes}.", date=days.in_words(day), closes=closes)
        text += "\n" + " ".join(map(words.mention, asked))
        row = [
            button(_("Play"), "dated", day, style=ButtonStyle.success),
            button(_("Stop reminding me"), "remind", "off"),
        ]
        await post(context, channel, notice, Reply(text, [row], pings=words.pings(users=asked)))


@routes.button("remind", new_message=True)
async def remind(request: Tap, state: Literal["on", "off"]) -> None:
    if state == "on":
        text = _(
            "I'll ping you here before the daily of {date} closes, and whenever your streak is about to end.",
            date=days.in_words(await request.app.posts.remind(request.asker)),
        )
        await request.tell(text, [[button(_("Stop reminding me"), "remind", "off")]])
    else:
        await request.app.posts.stop_reminding(request.asker)
        await request.tell(_("I won't remind you any more."))
