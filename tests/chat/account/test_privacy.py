import json

import pytest
from sqlalchemy import text

from bot.store import dailies, privacy
from tests.support.boards import after
from tests.support.chat import Server, give_up, in_turns, play_a_challenge, refused, started, win
from tests.support.dumps import contents
from tests.support.lines import WINS
from tests.support.puzzles import lose_a_game

IMPERSONAL = {
    "telltales",
    "best_lines",
    "facts",
    "contests",
    "guilds",
    "spent_tries",
    "outbox",
    "posts",
    "events",
    "outages",
}


@pytest.fixture
async def veteran(server, two, clock, known_deal, shared_617):
    """A player with a row in every table that can hold one."""
    player = server.join("veteran")
    await dailies.add(server.app.db, clock().date(), 617, 38)
    lobby = await started(player, two)
    for racer in (player, two):
        await racer.tap(lobby, "Play")
        clock.advance(minutes=1)
        await racer.move(WINS[617])
    await server.tick()
    won = await win(player)
    for label in ("Share", "Best"):
        await player.tap(won, label)
    manager = server.manager()
    await manager.slash("setup", channel=server.channel)
    await server.tick()
    await player.member.click(server.public()[-1], label="Remind me")
    notice = await manager.slash("event", deals=1, hours=1)
    await player.tap(notice, "Play")
    clock.advance(minutes=1)
    await player.move(WINS[617])
    clock.advance(hours=1)
    await server.tick()
    await play_a_challenge(player, rival := server.join("rival"), WINS[617], WINS[617])
    await player.tap(
        await player.tap(await rival.slash("challenge", player=player.member), "Decline"), "Block"
    )
    for said in ("together", "2a"):
        await player.member.user.send_dm(said)
    await in_turns([player], WINS[617][:1])
    await give_up(player)
    await in_turns([player, two], WINS[617][:2])
    await lose_a_game(player)
    await player.slash("new", deal=1)
    return player


async def delete(player):
    return await player.tap(await player.tap(await player.slash("privacy"), "Delete"), "Confirm")


async def tables_naming(db, *names):
    return {
        table for table, rows in (await contents(db)).items() if any(str(name) in str(rows) for name in names)
    }


async def test_deletion_misses_no_table_and_spares_other_players(db, veteran, two):
    before = await contents(db)
    # A new table fails here until the veteran has a row in it, or it is declared impersonal.
    assert await tables_naming(db, veteran.id) == before.keys() - IMPERSONAL - {"board_messages", "shares"}
    assert before["board_messages"] and before["shares"]
    assert "deleted" in (await delete(veteran)).content
    assert await tables_naming(db, veteran.id, "veteran", veteran.member.user.dm_channel.id) == set()
    assert not any([(await contents(db))[table] for table in ("board_messages", "shares")])
    assert await tables_naming(db, two.id) >= {"games", "entries", "ratings", "standings"}
    assert await two.board() == after(617, " ".join(WINS[617][:2])).board
    assert "in the race" in (await two.slash("board", game="race")).content
    assert refused(await veteran.slash("board"), "no game yet")


async def test_deletion_gives_no_second_try_and_its_mark_goes_at_the_close(server, db, veteran, two, clock):
    await delete(veteran)
    await delete(veteran)
    await server.tick()
    assert refused(await veteran.slash("daily"), "one try")
    assert (await two.slash("daily")).attachments
    clock.advance(days=2)
    await server.tick()
    assert not (await contents(db))["spent_tries"]
    await veteran.slash("new")
    assert await tables_naming(db, "veteran") == {"players", "members"}


async def test_a_damaged_ranked_game_does_not_stop_a_deletion(db, veteran):
    await db.write(text("UPDATE games SET origin = 'x'"))
    await delete(veteran)
    assert not await db.all(text(f"SELECT id FROM games WHERE player_id = {veteran.id}"))


async def test_a_download_has_all_of_their_own_and_no_open_deal(db, veteran, two, clock):
    async def download():
        answer = await veteran.tap(await veteran.slash("privacy"), "Download")
        assert answer.ephemeral
        return json.loads(await answer.attachments[0].read())

    stored = await download()
    assert {table for table, rows in stored.items() if rows} == (await contents(db)).keys() - IMPERSONAL
    assert str(two.id) not in str(stored) and not {"token", "danger"} & stored["shared_games"][0].keys()
    daily = stored["games"][1]
    assert {daily["deal"], daily["start"], daily["log"]} == {"hidden until the close"}
    clock.advance(days=2)
    assert [game["deal"] for game in (await download())["games"]] == [617, 617, 617, 617, 9, 1]


async def test_a_week_after_a_removal_the_server_is_forgotten_and_the_games_stay(
    server, db, veteran, two, clock
):
    await server.manager("another").slash("setup", timezone="Asia/Tokyo")
    naming = {
        "guilds",
        "members",
        "races",
        "challenges",
        "events",
        "titles",
        "shared_games",
        "posts",
        "reminders",
        "outbox",
    }
    assert await tables_naming(db, server.guild.id) == naming
    await server.remove_the_bot()
    clock.advance(days=7, seconds=-1)
    await server.tick()
    assert await tables_naming(db, server.guild.id) >= naming - {"posts", "reminders", "outbox"}
    clock.advance(seconds=1)
    await server.tick()
    assert await tables_naming(db, server.guild.id, server.channel.id) <= {"board_messages", "shares"}
    elsewhere = Server(server.env, server.app, "Elsewhere").join(two.member.user)
    assert "in the race" in (await elsewhere.slash("board")).content


async def test_a_game_after_a_deletion_in_another_process_is_on_the_servers_boards(
    db, clock, one, known_daily
):
    await one.slash("new")
    await privacy.erase(db, one.id, clock())
    await one.slash("daily")
    clock.advance(minutes=1)
    assert "1st of 1 in this server" in (await one.move(WINS[617])).content


async def test_a_shared_game_outside_the_bots_servers_goes_after_90_idle_days(server, db, one, two, clock):
    await one.slash("together")
    await two.member.user.send_dm("together")
    in_dm = two.member.user.dm_channel.id
    for wait, left in (({"days": 89}, {"shared_games", "players"}), ({"days": 1}, set())):
        clock.advance(**wait)
        await server.tick()
        assert await tables_naming(db, in_dm) == left
    assert await tables_naming(db, server.channel.id) == {"shared_games", "players"}
