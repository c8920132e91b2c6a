"""The calendar in /stats, and the ways from it to the dailies that were missed."""

from datetime import date, datetime

from babel.dates import get_day_names
from discord import ButtonStyle

from bot.chat.compete.daily import daily
from bot.chat.dispatch.details import Count, UnknownButton, read_detail
from bot.chat.dispatch.interactions import Tap
from bot.chat.dispatch.reply import MOST_CHOICES, Button, Option, Row, Upload, button, menu
from bot.chat.dispatch.routes import Routes
from bot.language import _, dated, pgettext, spoken, translated
from bot.model import days
from bot.model.calendar import Month
from render.calendar import LEGEND, Page, against_par, draw_calendar
from render.look import Look
from render.png import png

routes = Routes()

_BUTTONS = 3  # for dates; more would not fit a phone


@routes.button("missed", new_message=True)
async def catch_up(request: Tap, day: date) -> None:
    """For whoever taps. A label can't know when it will be tapped, so an open daily asks first."""
    today = await request.app.dailies.today(request.asker)
    if not days.first_open(request.now) <= day <= today:
        await daily(request, day.isoformat())
        return
    text = _(
        "**The daily of {date} is still open**, and closes {when}. "
        "A daily's clock starts when you first see its board.",
        date=days.in_words(day),
        when=days.moment(days.closing(day)),
    )
    await request.tell(text, [[button(_("Play"), "begin", day, style=ButtonStyle.success)]])


@routes.button("missedmenu", new_message=True)
async def catch_up_from_a_menu(request: Tap, _number: Count) -> None:
    """The number only keeps the ids of two menus apart."""
    if len(request.chosen) != 1:
        raise UnknownButton
    await catch_up(request, read_detail(date, request.chosen[0]))


def picture(look: Look, month: Month) -> Upload:
    names = get_day_names("abbreviated", "stand-alone", spoken().locale)
    weekdays = [names[number].rstrip(".") for number in range(7)]
    page = Page(month.first, _title(month), weekdays, month.dailies, month.today)
    alt_text = " ".join([f"{page.title}.", *_sentences(month)])
    return Upload("calendar.png", png(draw_calendar(look, page)), alt_text, lambda: as_text(month))


def as_text(month: Month) -> str:
    return "\n".join([f"**{_title(month)}**", *_sentences(month)])


def month_buttons(month: Month, player_id: int, asker_id: int) -> Row:
    """Both stay in their places, unless there is only one month."""
    earlier, later = month.first - days.DAY, month.last + days.DAY
    row = [
        button(label, "month", day, player_id, asker_id, enabled=enabled)
        for label, day, enabled in (
            (f"‹ {_capitalised(dated(earlier, 'LLLL'))}", earlier, month.has_earlier),
            (f"{_capitalised(dated(later, 'LLLL'))} ›", later, month.has_later),
        )
    ]
    return row if month.has_earlier or month.has_later else []


def today_button(today: date) -> Button:
    """As on a post, it asks which daily is meant if it is tapped on another date."""
    return button(_("Today's daily (timed)"), "day", today, style=ButtonStyle.success)


def ways_to_catch_up(month: Month, now: datetime) -> list[Row]:
    """Buttons for the latest dates and, if there are more, menus of them all."""
    missed = month.to_catch_up(now)
    still_open = {day for day in missed if days.closing(day) > now}
    styles = dict.fromkeys(still_open, ButtonStyle.primary)
    latest = [
        button(days.in_brief(day), "missed", day, style=styles.get(day, ButtonStyle.secondary))
        for day in missed[-_BUTTONS:]
    ]
    if len(missed) <= _BUTTONS:
        return [latest]
    rows: list[Row] = [latest]
    half = len(missed) // 2
    for number, part in enumerate(
        [missed] if len(missed) <= MOST_CHOICES else [missed[:half], missed[half:]]
    ):
        options = [
            Option(days.in_words(day), day.isoformat(), translated(LEGEND[month.dailies[day].mark]))
            for day in part
        ]
        span = {"first": days.in_brief(part[0]), "last": days.in_brief(part[-1])}
        rows.append([menu(_("Catch up: {first} to {last}", **span), options, "missedmenu", number)])
    return rows


def _title(month: Month) -> str:
    name = dated(month.first, pgettext("date", "MMMM y"))
    return _("Dailies in {month}", month=name)


def _sentences(month: Month) -> list[str]:
    """One for each mark, with its dates, since one for each date would not fit an alt text."""
    sentences = []
    for mark, name in LEGEND.items():
        dates = ", ".join(
            str(day.day) if one.over_par is None else f"{day.day} ({against_par(one.over_par)})"
            for day, one in month.dailies.items()
            if one.mark == mark
        )
        if dates:
            # Translators: an entry of the calendar's legend, and days of the month: "Missed: 2, 5, 6."
            sentences.append(_("{mark}: {dates}.", mark=_capitalised(translated(name)), dates=dates))
    if any(one.over_par is not None for one in month.dailies.values()):
        sentences.append(_("In brackets are the moves over or under par."))
    if not month.has_later:
        sentences.append(_("Today is {date}.", date=days.in_words(month.today)))
    return sentences


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
