"""A changed client can send any id and any value. None of them is a fault of the bot's."""

import inspect
import random

import pytest

from bot.chat.client import ROUTES
from tests.support.chat import latest, refused, started
from tests.support.samples import sample_size

ODD = ["", "x", "-1", "0", "1e3", "9" * 12, "9" * 19, "²", "0001-01-01", "9999-12-31", "h", "ah"]
PLAUSIBLE = ["1", "2", "3", "1", "2", "3", "a", "3ax1", "on", "today", "server", "2031-03-04"]


async def forge(player, custom_id, *values):
    message = await player.slash("privacy")
    control = {"type": 2, "style": 1, "label": "?", "custom_id": custom_id}
    if values:
        control = {"type": 3, "custom_id": custom_id, "options": [{"label": "?", "value": values[0]}]}
    stored = player.member._env.backend.get_message(message.channel_id, message.id)
    stored.components = [{"type": 1, "components": [control]}]
    if values:
        return await player.member.select(message, values, custom_id=custom_id)
    return await player.member.click(message, custom_id=custom_id)


@pytest.mark.parametrize(
    "custom_id",
    [
        "other:undo:1:0",
        "fc:event:x",
        "fc:event",
        "fc:undo:1:0:more",
        f"fc:resume:{2**63}",
        "fc:day:9999-12-31",
        "fc:ranks:best:2031-03-04",
        "fc:pick:1:0:h",
        "fc:trypuzzle:3:999999",
        "fc:solution:1:0",
        "fc:skip:1:0",
        "fc:typed:1:0",
        "fc:choose",
        "fc:puzzle:5",
        "fc:tryescape:999999",
        "fc:escaped:1",
        "fc:sharepuzzle:1",
        "fc:next:1",
        "fc:dealline:0:4",
        "fc:friend:4",
    ],
)
async def test_a_malformed_id_is_refused(one, custom_id):
    await one.slash("new", deal=1)
    assert refused(latest(await forge(one, custom_id)), "I don't know that button")


async def test_a_forged_id_reaches_no_puzzle_of_tomorrow_and_no_lobby_of_another_server(server, one):
    assert refused(latest(await forge(one, "fc:daypuzzle:2031-03-06")), "in the future")
    await one.slash("race")
    stranger = type(server)(server.env, server.app, "Elsewhere").join("stranger")
    assert refused(latest(await forge(stranger, "fc:join:1")), "another server")


@pytest.mark.parametrize("date", ["9999-12-31", "0001-01-01"])
async def test_a_date_at_the_end_of_the_calendar_is_refused(server, two, date):
    manager = server.manager()
    for name, options in (
        ("replay", {"player": two.member}),
        ("daily", {}),
        ("leaderboard", {"board": "week"}),
        ("setup", {"timing": two.member}),
    ):
        assert refused(await manager.slash(name, date=date, **options), "as far off")


@pytest.mark.full
async def test_every_verb_answers_any_details_without_a_fault(server, two, clock, known_deal, known_daily):
    """The `server` fixture fails the test if a fault is logged."""
    manager, chance = server.manager(), random.Random(1)
    await manager.slash("new", deal=1)
    await manager.move("3a")
    await manager.slash("new", deal=2)
    await manager.slash("puzzle")
    await manager.slash("together")
    await manager.slash("event", deals=1)
    await started(manager, two)
    await manager.slash("challenge", player=two.member)
    for verb in sorted(ROUTES.verbs - {"erase"}):
        count = len(inspect.signature(ROUTES._buttons[verb].handler).parameters) - 1
        for _ in range(sample_size(3) * min(count + 1, 2)):
            clock.advance(seconds=10)
            details = [chance.choice(ODD if chance.random() < 0.2 else PLAUSIBLE) for _ in range(count)]
            values = [chance.choice([*ODD[1:], *PLAUSIBLE])] * (chance.random() < 0.5)
            assert (await forge(manager, ":".join(["fc", verb, *details]), *values)).acknowledged
