from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.errors import Refusal
from bot.language import LANGUAGES, speaking
from bot.model import days, zones
from bot.model.server import Server
from bot.model.typed_dates import read_date, read_period

TUESDAY, NOON = date(2031, 3, 4), datetime(2031, 3, 4, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *((text, 4) for text in ("tuesday", "Tue", "today", "4 Mar", "4th of March")),
        *(
            (text, 3)
            for text in ("Yesterday", "mon", "last monday", "1 day ago", "3.3.2031", "March 3, 2031")
        ),
        *(
            (text, 3)
            for text in ("Mon 3 Mar 2031", "3. März 2031", "lunes, 3 de marzo de 2031", "segunda-feira")
        ),
        *(
            (text, 1)
            for text in ("2031/3/1", "vor 3 Tagen", "hace 3 días", "il y a 3 jours", "ha 3 dias", "1er mars")
        ),
        *((text, 3) for text in ("yesterday!", "letzten Montag", "lundi dernier", "el lunes pasado")),
        ("day before yesterday", 2),
        ("13/03/2031", 13),
        ("13.3.", 13),
    ],
)
def test_ways_to_write_a_date(text, day):
    assert read_date(text, TUESDAY) == date(2031, 3, day)


def test_a_date_without_a_year_or_in_weeks_lies_in_the_past():
    typed = ("25 Dec", "2 weeks ago", "last tuesday")
    assert [str(read_date(text, TUESDAY)) for text in typed] == ["2030-12-25", "2031-02-18", "2031-02-25"]


PERIODS = {
    "week 2031-03-03": "this week; diese Woche; esta semana; cette semaine; nesta semana",
    "week 2031-02-24": "Last week; previous week; letzte Woche; vorige Woche; la semana pasada; "
    "la semaine dernière; semaine passée; semana passada; na última semana",
    "month 2031-03-01": "this month; diesen Monat; este mes; ce mois-ci; este mês; March; März; 2031-03",
    "month 2031-02-01": "last month; a month ago; 1 month ago; letzten Monat; vor einem Monat; "
    "el mes pasado; le mois dernier; mês passado; feb",
    "month 2031-01-01": "2 months ago; vor 2 Monaten; hace dos meses; il y a 2 mois; há 2 meses",
    "month 2030-06-01": "June; in June; last June; June 2030; 2030-06; 6/2030; "
    "Juni; junio de 2030; juin; junho",
    "month 2030-04-01": "April; 11 months ago",
    "month 2030-03-01": "last March; mars dernier; March 2030",
    "day 2030-06-30": "June 30",
    "day 2031-02-25": "a week ago; hace 1 semana",
}


@pytest.mark.parametrize("meant", PERIODS)
def test_ways_to_write_a_week_or_a_month(meant):
    for language in LANGUAGES.values():
        for text in PERIODS[meant].split("; "):
            with speaking(language):
                period = read_period(text, TUESDAY)
            assert f"{period.unit} {period.first}" == meant, (text, language)


@pytest.mark.parametrize("writer", LANGUAGES)
@pytest.mark.parametrize("reader", LANGUAGES)
def test_any_date_that_the_bot_writes_can_be_typed_back(writer, reader):
    for day in (TUESDAY - 5 * back * days.DAY for back in range(60)):
        with speaking(LANGUAGES[writer]):
            written = days.in_words(day), days.in_brief(day)
        with speaking(LANGUAGES[reader]):
            assert [read_date(text, TUESDAY) for text in written] == [day, day], written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2031", "two dates, `2031-03-04` and `2031-04-03`"),
        *((text, "no such date") for text in ("2031-02-30", "0000-01-01", "Tue 3 Mar 2031", "31 Feb")),
        *((text, "no such date") for text in ("2030-13", "June 0000")),
        *((text, "far off") for text in ("9999-12-31", "9999-12", "9999 months ago")),
        ("March", "more than one day.*`2031-03-01`"),
        ("last week", "more than one day.*`2031-02-24`"),
        *((text, "can't read") for text in ("soon", "", "3/4/31", "week", "3 Mar 31", "99999 days ago")),
    ],
)
def test_bad_dates_are_named(text, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        read_date(text, TUESDAY)
    assert f"`{text}`" in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("EST", "America/New_York"),
        ("Eastern Time", "America/New_York"),
        ("Brasília", "America/Sao_Paulo"),
        ("Kyiv", "Europe/Kyiv"),
        ("Etc/UTC", "UTC"),
        ("cet", "Europe/Berlin"),
        ("gmt", "UTC"),
        ("utc+0", "UTC"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Zürich", "Europe/Zurich"),
        ("Lisboa", "Europe/Lisbon"),
        ("Nueva York", "America/New_York"),
        ("Deutschland", "Europe/Berlin"),
        ("India", "Asia/Kolkata"),
        ("america/los_angeles", "America/Los_Angeles"),
        ("GMT-3", "Etc/GMT+3"),
        ("UTC +05:30", "Asia/Kolkata"),
    ],
)
def test_ways_to_name_a_time_zone(typed, zone):
    assert zones.read_zone(typed, NOON).key == zone
    assert zones.read_zone(zones.zones_like(typed, NOON)[0], NOON).key == zone


@pytest.mark.parametrize(
    ("typed", "cause"), [("Brasil", "several"), ("IST", "several"), ("UTC+15", "don't know")]
)
def test_a_name_for_no_one_clock_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        zones.read_zone(typed, NOON)


def test_suggested_time_zones():
    assert zones.zones_like("GMT-3", NOON)[:2] == ["UTC-3", "America/Sao_Paulo"]
    assert "America/Creston" not in zones.zones_like("EST", NOON)
    assert zones.zones_like("IST", NOON)[0] == "Asia/Kolkata" and "Europe/Vienna" in zones.zones_like(
        "wie", NOON
    )


@pytest.mark.parametrize(
    ("zone", "before_the_close"), [("UTC", 4), ("Asia/Tokyo", 4), ("America/New_York", 11)]
)
def test_a_reminder_wakes_nobody(zone, before_the_close):
    reminded_at = Server(zone=ZoneInfo(zone)).reminder_time(TUESDAY, NOON)
    assert datetime(2031, 3, 5, 13, tzinfo=UTC) - reminded_at == timedelta(hours=before_the_close)


@pytest.mark.parametrize(
    ("zone", "asked", "comes"),
    [
        ("America/New_York", "04 20:45", "04 21:00"),
        ("America/New_York", "04 20:59", "05 07:00"),
        ("America/New_York", "04 21:30", "05 07:00"),
        ("America/New_York", "05 06:50", None),
        ("America/Sao_Paulo", "05 01:00", "05 09:00"),
        ("America/Los_Angeles", "04 21:30", "04 23:00"),  # it closes at 05:00
        ("America/Los_Angeles", "04 23:30", "05 04:00"),
        ("Europe/Berlin", "05 10:30", "05 13:00"),
        ("Pacific/Auckland", "05 21:30", "05 23:00"),
    ],
)
def test_a_latecomer_is_promised_a_later_round(zone, asked, comes):
    server = Server(zone=ZoneInfo(zone))
    now = datetime.fromisoformat(f"2031-03-{asked}").replace(tzinfo=server.zone)
    promised = server.time_to_promise(TUESDAY, now)
    assert (promised and f"{promised.astimezone(server.zone):%d %H:%M}") == comes


@pytest.mark.full
@pytest.mark.parametrize("day", [TUESDAY, date(2031, 3, 8), date(2031, 7, 1)])
def test_in_every_zone_a_promise_is_for_a_round_in_good_time(day):
    closes, quarter = days.closing(day), timedelta(minutes=15)
    for server in (Server(zone=ZoneInfo(name)) for name in available_timezones()):
        for now in (closes - left * quarter for left in range(1, 80)):
            promised = server.time_to_promise(day, now)
            assert bool(promised) == (closes - now >= 5 * quarter)
            if promised:
                assert now + quarter <= promised <= closes - 4 * quarter
                assert server.reminder_time(day, promised - quarter) == promised
                is_at_night = promised.astimezone(server.zone).hour < 7
                assert not is_at_night or not 7 <= (now + quarter / 2).astimezone(server.zone).hour < 23
