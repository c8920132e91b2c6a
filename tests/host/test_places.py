"""The real process, in places where the bot's user is missing or a member may not write."""

import asyncio

import pytest

from tests.support.loopback import CHANNEL, MANAGER, SERVER, Picked, refusal

pytestmark = pytest.mark.full

WITHOUT_THE_BOT, THREAD = 9 << 22, CHANNEL + 5


def channel_requests(loopback):
    return [request for request in loopback.requests if "/channels/" in request]


async def test_a_server_with_only_the_commands_is_given_the_invite_link(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        for name, options in (
            ("setup", {"post": Picked(CHANNEL)}),
            ("setup", {}),
            ("race", {}),
            ("event", {}),
        ):
            told = await loopback.ask(MANAGER, name, server=WITHOUT_THE_BOT, **options)
            assert told.private and "scope=bot" in told.text and f"guild_id={WITHOUT_THE_BOT}" in told.text
        panel = await loopback.ask(MANAGER, "setup", server=WITHOUT_THE_BOT, timezone="Asia/Tokyo")
        assert "Asia/Tokyo" in panel.text
        assert not (await loopback.ask(7, "new", server=WITHOUT_THE_BOT)).private
        await loopback.add_to(WITHOUT_THE_BOT, system_channel=False)
        assert not (await loopback.ask(7, "race", server=WITHOUT_THE_BOT)).private


async def test_a_race_or_an_event_needs_the_bot_in_its_private_thread(loopback, tmp_path):
    loopback.threads[THREAD], loopback.private_threads = CHANNEL, {THREAD}
    async with loopback.bot(tmp_path):
        await loopback.add_to(SERVER, system_channel=False)
        for name in ("race", "event"):
            assert "Mention <@1>" in (await loopback.ask(MANAGER, name, channel=THREAD)).text
        assert "private thread" in (await loopback.ask(MANAGER, "setup", post=Picked(THREAD))).text
        await loopback.let_into(THREAD)
        assert not (await loopback.ask(7, "race", channel=THREAD)).private
        removal = {"id": str(THREAD), "guild_id": str(SERVER), "member_count": 1, "removed_member_ids": ["1"]}
        await loopback.tell("THREAD_MEMBERS_UPDATE", removal)
        await loopback.ask(8, "help")  # which gives the event its turn
        assert "Mention <@1>" in (await loopback.ask(8, "race", channel=THREAD)).text


async def test_the_daily_post_can_go_to_a_thread(loopback, tmp_path):
    async def no_access(request):
        return refusal(403, 50001) if "/channels/" in request.path else None

    loopback.threads[THREAD] = CHANNEL
    async with loopback.bot(tmp_path):
        await loopback.add_to(SERVER, system_channel=False)
        await loopback.let_into(THREAD)
        panel = await loopback.ask(MANAGER, "setup", post=Picked(THREAD))
        await loopback.tick()
        assert (await asyncio.wait_for(loopback.posts.get(), 30)).message["channel_id"] == str(THREAD)
        await loopback.tell(
            "THREAD_DELETE",
            {"id": str(THREAD), "guild_id": str(SERVER), "type": 11, "parent_id": str(CHANNEL)},
        )
        assert "⚠️" not in (await loopback.ask(MANAGER, "setup")).text  # as when it is archived
        loopback.interfere = no_access
        assert "can't see the daily post's channel" in (await loopback.ask(MANAGER, "setup")).text
    (setup,) = [command for command in loopback.commands if command["name"] == "setup"]
    post, public = (one for one in panel.controls if "channel_types" in one)
    assert {11, 12} <= set(setup["options"][0]["channel_types"]) == set(post["channel_types"])
    assert (public["min_values"], public["required"]) == (0, False)


@pytest.mark.parametrize("channel", [CHANNEL, THREAD])
async def test_a_member_who_may_not_write_adds_nothing_to_the_channel(loopback, tmp_path, channel):
    loopback.threads[THREAD], loopback.silenced = CHANNEL, {8}
    async with loopback.bot(tmp_path):
        board = await loopback.ask(7, "new", deal=1, channel=channel)
        offer = await loopback.tap(8, board, "More")
        assert (own := await loopback.tap(8, offer, "Try")).private and own.file
        for name in ("puzzle", "stats", "leaderboard", "export"):
            assert (await loopback.ask(8, name, channel=channel)).private
        for name in ("together", "race"):
            told = await loopback.ask(8, name, channel=channel)
            assert told.private and "you can't write" in told.text


async def test_a_friends_tap_on_a_user_installed_board_uses_no_channel_route(loopback, tmp_path):
    async with loopback.bot(tmp_path):
        board = await loopback.ask(7, "together", user_install=True)
        loopback.failures.append((404, 10062))
        await loopback.tap(8, board, "1")
        await loopback.ask(8, "help")
        await loopback.settle()
    assert not channel_requests(loopback)
