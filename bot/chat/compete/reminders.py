"""`Remind me`, and the ping before a daily closes."""

from datetime import date
from typing import Literal

from discord import ButtonStyle

from bot.chat import words
from bot.chat.dispatch.channels import Channel
from bot.chat.dispatch.context import Context
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.outbox import post
from bot.chat.dispatch.reply import Button, Reply, button
from bot.chat.dispatch.routes import Routes
from bot.language import _
from bot.model import days
from bot.model.notice import Notice
from bot.model.server import Reminder

routes = Routes()


async def call_up(context: Context, _channel: Channel, notice: Notice) -> None:
    await context.app.posts.call_up(notice, context.app.clock())


async def send_ping(context: Context, channel: Channel, notice: Notice) -> None:
    day = notice.day
    if asked := await context.app.posts.to_ping(notice):
        closes = days.moment(days.closing(day))
        text = _("⏰ The daily of {date} closes {closes}.", date=days.in_words(day), closes=closes)
        # On the first line, by which a retry tells this message from the date's other ones.
        text = " ".join([text, *map(words.mention, asked)])
        row = [_play_button(day), _stop_button()]
        await post(context, channel, notice, Reply(text, [row], pings=words.pings(users=asked)))


@routes.button("remind", new_message=True)
async def remind(request: Tap, state: Literal["on", "off"]) -> None:
    if state == "on":
        reminders = await request.app.posts.remind(
            request.asker, request.tapped.id if request.tapped else None
        )
        streaks = _(
            "While this server has a daily post, I'll also ping you whenever your streak is about to end."
        )
        play = [_play_button(one.day) for one in reminders if not one.comes_at]
        await request.tell("\n".join([*map(_told, reminders), streaks]), [[*play[:1], _stop_button()]])
    else:
        await request.app.posts.stop_reminding(request.asker)
        await request.tell(_("I won't remind you in this server any more."))


def _told(reminder: Reminder) -> str:
    day, closes = days.in_words(reminder.day), days.moment(days.closing(reminder.day))
    if reminder.comes_at:
        return "🔔 " + _(
            "I'll ping you {when}, before the daily of {date} closes, unless you have finished it by then.",
            when=days.moment(reminder.comes_at),
            date=day,
        )
    if reminder.was_sent:
        return _(
            "You have had your reminder of the daily of {date}. It closes {when}.", date=day, when=closes
        )
    return _(
        "The daily of {date} closes {when}, too soon for a reminder. Play it now!", date=day, when=closes
    )


def _play_button(day: date) -> Button:
    return button(_("Play"), "dated", day, style=ButtonStyle.success)


def _stop_button() -> Button:
    return button(_("Stop reminding me"), "remind", "off")
