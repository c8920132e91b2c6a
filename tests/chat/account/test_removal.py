"""A server removes the bot, and may add it again."""

import pytest
from sqlalchemy import select, update

from bot.store.db.tables import guilds, shared_games
from tests.support.chat import in_turns, refused
from tests.support.lines import WINS

pytestmark = pytest.mark.usefixtures("known_dailies", "shared_617")


def posted(server):
    return [
        call.json["content"].partition("\n")[0]
        for call in server.env.http_requests
        if call.method == "POST" and "/channels/" in call.path
    ]


async def test_posts_stop_at_once_and_adding_the_bot_again_brings_everything_back(
    server, manager, one, two, clock
):
    await in_turns([one, two], WINS[617][:2])
    await manager.slash("setup", timezone="Asia/Tokyo", strike=two.member)
    await one.member.click(server.public()[0], label="Remind me")
    await server.remove_the_bot()
    asked = len(server.env.http_requests)
    for _ in range(12):
        clock.advance(hours=12)
        await server.tick()
    assert len(server.env.http_requests) == asked
    await server.add_the_bot()
    assert posted(server) == ["## FreeCell daily · Tue 4 Mar 2031", "## FreeCell daily · Mon 10 Mar 2031"]
    clock.advance(days=8)
    await server.tick()
    assert "Asia/Tokyo" in (await manager.slash("setup")).content
    assert refused(await two.slash("together"), "excluded you")
    assert "2 moves" in (await one.slash("together")).content


async def test_a_shared_game_that_is_played_on_after_the_removal_stays_until_it_is_idle(
    server, db, one, clock
):
    await one.slash("together")
    await server.remove_the_bot()
    clock.advance(days=6)
    await db.write(update(shared_games).values(latest_at=clock()))  # as by a move through a user install
    for days, left in ((1, 1), (89, 0)):
        clock.advance(days=days)
        await server.tick()
        assert not await db.all(select(guilds)) and len(await db.all(select(shared_games))) == left
