from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.errors import Refusal
from bot.model import days, zones
from bot.model.server import Server

TUESDAY = date(2031, 3, 4)


@pytest.mark.parametrize(
    ("text", "day"), [("Yesterday", 3), ("2031/3/1", 1), ("2 days ago", 2), ("mon", 3), ("tuesday", 4)]
)
def test_ways_to_write_a_date(text, day):
    assert days.read_date(text, TUESDAY) == date(2031, 3, day)


@pytest.mark.parametrize("text", ["03/04/2031", "2031-02-30", "0000-01-01", "soon", ""])
def test_bad_dates_are_named(text):
    with pytest.raises(Refusal, match=f"`{text}`"):
        days.read_date(text, TUESDAY)


def test_short_names_of_time_zones():
    assert [zones.read_zone(name).key for name in ("EST", "cet", "gmt")] == [
        "America/New_York",
        "Europe/Berlin",
        "UTC",
    ]
    assert "America/Creston" not in zones.zones_like("EST") and zones.zones_like("IST")[0] == "Asia/Kolkata"


@pytest.mark.parametrize(
    ("zone", "before_the_close"), [("UTC", 4), ("Asia/Tokyo", 4), ("America/New_York", 11)]
)
def test_a_reminder_wakes_nobody(zone, before_the_close):
    reminded_at = Server(zone=ZoneInfo(zone)).reminder_time(TUESDAY)
    assert datetime(2031, 3, 5, 13, tzinfo=UTC) - reminded_at == timedelta(hours=before_the_close)
