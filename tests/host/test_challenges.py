"""Challenges in a real process: places where the bot can't write, kills, and a solver that is busy."""

import asyncio
from datetime import timedelta

import pytest

from tests.support.chat import DETOUR
from tests.support.lines import WINS
from tests.support.loopback import CHANNEL, SERVER, Friend, refusal

pytestmark = pytest.mark.full

DEAL_617 = """
from bot.service.play.dealer import Dealer
async def known(*_): return 617, 38
Dealer._draw = known
"""
# The process dies once Discord has the result, and before it has noted that.
DIES_WITH_THE_RESULT = """
import os, bot.store.challenges
async def die(*_): os._exit(1)
bot.store.challenges.note_announced = die
"""
LINES = {7: " ".join(DETOUR), 8: " ".join(WINS[617])}
HEADING = "wins by 2 moves"


async def both_begin(loopback, **place):
    call = await loopback.ask(7, "challenge", friend=Friend(8), **place)
    for player in LINES:
        assert (await loopback.tap(player, call, "Play")).private
    await loopback.tick(minutes=1)
    return call


def channel_requests(loopback):
    return [request for request in loopback.requests if "/channels/" in request]


@pytest.mark.parametrize("server", [None, SERVER])
async def test_where_the_bot_cannot_write_the_deciding_move_brings_the_result(loopback, tmp_path, server):
    place, loopback.locales = {"server": server, "user_install": True}, {8: "fr"}
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        call = await both_begin(loopback, **place)
        await loopback.ask(7, "move", moves=LINES[7], **place)
        await loopback.settle()
        assert "has played" in call.text
        await loopback.tick(hours=9)
        answer = await loopback.ask(8, "move", moves=LINES[8], **place)
        await loopback.settle()
        assert HEADING in answer.text and "<@7>" in answer.text and not answer.private
        again = await loopback.tap(7, call, "Play")
        assert HEADING in again.text and again.private and not channel_requests(loopback)


async def test_a_result_decided_elsewhere_or_by_the_clock_waits_for_one_tap(loopback, tmp_path):
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        call = await both_begin(loopback, server=None)
        for player, line in LINES.items():
            answer = await loopback.ask(player, "move", moves=line, channel=CHANNEL + 1)
        await loopback.settle()
        assert "has yet to see the result" in answer.text and answer.private
        call.message["components"] = [
            {"type": 1, "components": [{"type": 2, "label": "Play", "custom_id": "fc:takeup:1"}]}
        ]
        taps = await asyncio.gather(*(loopback.tap(player, call, "Play") for player in (7, 8, 9)))
        assert sorted((HEADING in tap.text, tap.private) for tap in taps) == [
            (True, False),
            *[(True, True)] * 2,
        ]
        call = await both_begin(loopback, server=None)
        await loopback.ask(7, "move", moves=LINES[7], server=None)
        await loopback.settle()
        await loopback.tick(days=3)
        answer = await loopback.ask(
            8, "challenge", friend=Friend(7), server=None
        )  # as if the call were deleted
        await loopback.settle()
        assert "alone finished" in answer.text and "**1–1**" in answer.text and not answer.private
        assert not channel_requests(loopback)


async def test_a_kill_just_after_the_result_and_a_long_outage_repeat_nothing(loopback, tmp_path):
    loopback.ahead = -timedelta(minutes=1)  # so that its clock agrees with Discord's at the result
    async with loopback.bot(tmp_path, loopback.changed(DEAL_617 + DIES_WITH_THE_RESULT)):
        await both_begin(loopback)
        for player, line in LINES.items():
            last = asyncio.create_task(loopback.ask(player, "move", moves=line))
            await (last if player == 7 else asyncio.sleep(0))
        async with asyncio.timeout(30):
            while HEADING not in (await loopback.posts.get()).text:
                pass
        last.cancel()
    loopback.forget_nonces()
    loopback.ahead += timedelta(minutes=10)
    async with loopback.bot(tmp_path):
        await loopback.settle()
    assert len(loopback.history) == 1


async def test_a_kill_or_a_refusal_of_an_answered_result_repeats_nothing_and_loses_nothing(
    loopback, tmp_path
):
    tries, killed = [], asyncio.Event()

    async def refuse_then_kill(request):
        if request.method == "POST" and "/webhooks/" in request.path:
            tries.append(request)
            if len(tries) == 1:
                return refusal(400, 50035)
            process.kill()
            killed.set()
        return None

    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)) as process:
        await both_begin(loopback, server=None)
        loopback.interfere = refuse_then_kill
        for player, line in LINES.items():
            board = await loopback.ask(player, "move", moves=line, server=None)
        await loopback.settle()
        await loopback.ask(7, "board", server=None)
        await asyncio.wait_for(killed.wait(), 30)
    async with loopback.bot(tmp_path):
        again = await loopback.tap(8, board, "Result")
        assert HEADING in again.text and again.private and len(tries) == 2


async def test_a_tap_brings_the_result_once_the_bot_has_lost_its_voice(loopback, tmp_path):
    async def no_access(request):
        return refusal(403, 50001) if "/channels/" in request.path else None

    async with loopback.bot(tmp_path, loopback.changed(DEAL_617)):
        await both_begin(loopback)
        loopback.interfere = no_access
        for player, line in LINES.items():
            answer = await loopback.ask(player, "move", moves=line, user_install=True)
        await loopback.settle()
        assert HEADING in answer.text and not answer.private
        loopback.interfere = None
        await loopback.tick(minutes=20)
        await loopback.settle()
    assert not loopback.history


async def test_a_call_that_discord_makes_private_is_withdrawn(loopback, tmp_path):
    loopback.private_only = {7}
    async with loopback.bot(tmp_path):
        answer = await loopback.ask(7, "challenge", friend=Friend(8), user_install=True)
        await loopback.settle()
        assert "Your friend can't see that" in answer.text
        assert (
            "challenges you" in (await loopback.ask(8, "challenge", friend=Friend(7), user_install=True)).text
        )
