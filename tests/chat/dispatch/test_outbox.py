"""What the bot sends unasked, when Discord says no and when settings change under it."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.host.scheduler import Scheduler
from bot.service.upkeep.notices import WAITS
from bot.store import servers
from tests.support.chat import refused
from tests.support.dumps import contents
from tests.support.samples import first_then_full


def dates(server):
    return [int(post.content.split()[5]) for post in server.public()]


def tries(server):
    return sum(
        call.method == "POST" and call.path.startswith("/channels") for call in server.env.http_requests
    )


@pytest.mark.parametrize(("status", "code"), [(500, 0), (403, 40333), (400, 50083)])
async def test_a_passing_failure_is_tried_again(server, clock, status, code):
    server.env.inject_error("POST", "/channels/*", status=status, code=code)
    await server.manager().slash("setup", channel=server.channel)
    for posts in ([], [4], [4]):
        await server.tick()
        assert dates(server) == posts
        clock.advance(minutes=1)


async def test_trying_has_an_end(server, db, clock):
    server.env.inject_error("POST", "/channels/*", status=400, code=50083, times=None)
    await server.greet()
    for _ in range(11):
        await server.tick()
        clock.advance(hours=1)
    assert tries(server) == 1 + len(WAITS) and not (await contents(db))["outbox"]


@pytest.mark.parametrize(("status", "code", "tomorrow"), [(403, 50013, [5]), (404, 10003, [])])
async def test_only_a_deleted_channel_switches_the_post_off(server, db, clock, status, code, tomorrow):
    server.env.inject_error("POST", "/channels/*", status=status, code=code, times=2)  # also as text
    await server.manager().slash("setup", channel=server.channel)
    for _ in range(2):
        await server.tick()
        clock.advance(hours=13)
    assert dates(server) == tomorrow
    assert bool((await servers.settings(db, server.guild.id)).post_channel_id) == bool(tomorrow)


@pytest.mark.parametrize(
    "change",
    [
        {"hour": 13},
        {"hour": 3},
        {"hour": 23},
        {"timezone": "Pacific/Kiritimati"},
        {"timezone": "Pacific/Niue"},
    ],
)
@pytest.mark.parametrize("moment", first_then_full("while queued", "before the hour", "after the post"))
async def test_no_change_of_settings_skips_or_repeats_a_date(server, clock, change, moment):
    manager = server.manager()
    await manager.slash("setup", channel=server.channel, hour=13)
    if moment != "before the hour":
        clock.advance(hours=1)
        await (Scheduler(server.env.bot).queue_posts() if moment == "while queued" else server.tick())
    await manager.slash("setup", **change)
    while clock.now < datetime(2031, 3, 6, 12, tzinfo=UTC):
        await server.tick_posts()
        clock.advance(hours=1)
    assert dates(server) in ([4, 5], [4, 5, 6])


async def test_a_queued_post_follows_a_change_of_channel(server):
    manager, other = server.manager(), server.guild.create_text_channel("other")
    for channel in (server.channel, other):
        await manager.slash("setup", channel=channel)
    await server.tick()
    assert not server.public() and len(other.history()) == 1


async def test_an_hour_that_the_clocks_skip_still_gets_its_post(server, db, clock):
    clock.now = datetime(2031, 3, 29, 22, tzinfo=ZoneInfo("America/Godthab")).astimezone(UTC)
    await server.manager().slash("setup", channel=server.channel, timezone="America/Godthab", hour=23)
    clock.now = (await servers.settings(db, server.guild.id)).post_due_at
    await server.tick()
    assert dates(server) == [29]
    assert (await servers.settings(db, server.guild.id)).posted_day == date(2031, 3, 29)


async def test_a_refused_setup_strikes_nobody(server, db, one, two):
    await one.slash("new")
    before = await contents(db)
    answer = await server.manager().slash("setup", strike=one.member, reinstate=two.member, hour=4)
    assert refused(answer, "has not played") and await contents(db) == before
