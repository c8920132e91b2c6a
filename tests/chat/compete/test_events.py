import pytest

from bot.store import privacy
from tests.support.chat import DETOUR, names_on, refused
from tests.support.lines import WINS

LINE = WINS[617]


@pytest.fixture
def manager(server):
    return server.manager()


async def test_an_event_from_its_notice_to_its_results(server, manager, one, two, clock, known_deal):
    notice = await manager.slash("event", deals=2, hours=2)
    for player, lines in ((one, [LINE, LINE]), (two, [DETOUR])):
        board = await player.tap(notice, "Play")
        for number, line in enumerate(lines, 1):
            assert board.ephemeral and f"deal {number}" in board.content
            assert refused(await player.slash("hint"), "no hints")
            clock.advance(minutes=1)
            won = await player.move(line)
            assert "Won in 1:00" in won.content
            board = await player.tap(won, "Next" if number == 1 else "Leaderboard")
    assert refused(await one.tap(notice, "Play"), "all of this event's deals")
    await server.restart()
    await server.tick()
    assert "🥇 **one** · 196 points" in notice.content and "2 entrants" in notice.content
    assert await names_on(two, board="event") == ["one", "two"]
    clock.advance(hours=2)
    for _ in range(2):
        await server.tick()
    (result,) = [message for message in server.public() if "won the event" in message.content]
    assert "**one** won" in result.content
    assert not notice.components and "on no leaderboard" in (await two.move(LINE)).content
    assert "Champion of 1 event" in (await one.slash("stats")).content


async def test_a_server_has_one_at_a_time_and_a_manager_can_end_it(server, manager, one, known_deal):
    assert refused(await one.slash("leaderboard", board="event"), "no event yet")
    await manager.slash("event", deals=1, hours=168)
    again = await manager.slash("event", deals=1, hours=1)
    assert refused(again, "one at a time")
    await manager.tap(again, "End")
    await server.tick()
    assert "Nobody won" in server.public()[-1].content
    assert not (await manager.slash("event", deals=1, hours=1)).ephemeral


async def test_deleting_ones_data_gives_no_second_try_at_a_deal(db, manager, one, clock, known_deal):
    notice = await manager.slash("event", deals=2, hours=2)
    await one.tap(notice, "Play")
    await privacy.erase(db, one.id, clock())
    assert "deal 2" in (await one.tap(notice, "Play")).content
