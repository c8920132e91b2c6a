import asyncio
import re
from datetime import timedelta

import pytest
from sqlalchemy import text

from bot.host.scheduler import Scheduler
from bot.model import days
from bot.model.player import Asker
from bot.store import privacy, races
from bot.store.reports import stats
from engine.deals import deal
from engine.typed import play_text
from tests.support.chat import enabled, options, refused, started
from tests.support.lines import WINS

LINE = WINS[617]


async def test_a_race_is_won_across_a_restart_rated_and_rematched(server, one, two, clock, known_deal):
    lobby = await started(one, two)
    await server.tick()
    assert {user.id for user in server.public()[-1].mentions} == {one.id, two.id}
    assert (await one.tap(lobby, "Play")).ephemeral
    assert (await two.slash("board", game="race")).ephemeral
    assert await one.board() == await two.board() == deal(617)
    assert refused(await one.slash("race"), "still in a race")
    await two.move(LINE[:12])
    await server.restart()
    await server.tick()
    assert "▰▰▰▱▱▱▱▱ **two** · 34%" in lobby.content
    calls = len(server.env.http_requests)
    await server.tick()
    assert len(server.env.http_requests) == calls
    for player, moves, place in ((two, LINE[12:], "1st"), (one, LINE, "2nd")):
        clock.advance(minutes=1)
        assert f"**{place}** in the race" in (await player.move(moves)).content
    await server.tick()
    assert "**two** won the race" in server.public()[-1].content
    assert "🥇 **two** · 1:00 · 40 moves\n" in lobby.content and "rating" not in lobby.content
    assert "🥇 **two** · not settled yet" in (await one.slash("leaderboard", board="races")).content
    rematch = await two.tap(lobby, "Rematch")
    await one.tap(lobby, "Rematch")
    await server.tick()
    assert "**one**" in rematch.content and "**two** · host" in rematch.content


async def test_at_the_time_limit_progress_decides_and_games_can_be_finished(
    server, one, two, clock, known_deal
):
    lobby = await started(one, two, minutes=5)
    await two.tap(lobby, "Play")
    await two.move(LINE[:12])
    clock.advance(minutes=6)
    await two.move(LINE[12:20])  # too late to count, though the race has yet to be settled
    await server.tick()
    assert "**two** · 34%\n▱▱▱▱▱▱▱▱ **one** · did not play" in lobby.content
    assert "you can still finish" in (await one.tap(lobby, "Finish")).content
    for player, moves in ((two, LINE[20:]), (one, LINE)):
        late = await player.move(moves)
        assert "on no leaderboard" in late.content and "1st" not in late.content
        assert "0 won" in (await two.slash("stats")).content
        listed, final = options(await player.slash("games")), await player.slash("undo")
        told = [late.content, late.attachments[0].description, str(listed), final.content]
        assert not re.search(r"(?i)\bwon\b", " ".join(told))
    records = [await stats.record(server.app.db, player.id, None, clock()) for player in (one, two)]
    assert [record.games for record in records] == [0, 1]
    assert refused(
        await two.slash("replay", player=one.member), "no game of theirs to show for"
    )  # their daily


async def test_each_board_shows_the_leader_or_the_nearest_rival(server, one, two, clock, known_deal):
    three = server.join("three")
    lobby = await started(one, two, three)
    boards = [await player.tap(lobby, "Play") for player in (one, two, three)]
    await one.move(LINE[:12])
    boards += [await two.move(LINE[:3]), await one.move(LINE[12:23])]
    assert "▰▰▰▱▱▱▱▱ **one** 34% · you 10%" in boards[3].content
    assert f"**two** 10% · you 51% · at <t:{clock().timestamp():.0f}:t>" in boards[4].content
    assert {board.content.count("\n") for board in boards} == {4}


@pytest.mark.parametrize(("won_after", "ends_after"), [(1, 3), (10, 15), (29, 30)])
async def test_the_first_win_is_announced_once_and_brings_the_end_forward(
    server, one, two, clock, known_deal, won_after, ends_after
):
    lobby, ends_at = await started(one, two), clock() + timedelta(minutes=ends_after)
    for player in (one, two):
        await player.tap(lobby, "Play")
    clock.advance(minutes=won_after)
    await one.move(LINE)
    for _ in range(2):
        await server.restart()
        await server.tick()
    (news,) = [message.content for message in server.public() if "finished first" in message.content]
    assert f"**one** finished first, in {won_after}:00" in news and f"<t:{ends_at.timestamp():.0f}:T>" in news
    assert f"**one** won. End: {days.moment(ends_at)}" in (await two.move(LINE[:1])).content
    clock.now = ends_at
    await server.tick()
    assert "**one** won the race" in server.public()[-1].content


async def test_a_struck_players_win_ends_nothing(server, one, two, clock, known_deal):
    lobby = await started(one, two)
    await one.tap(lobby, "Play")
    await server.manager().slash("setup", strike=one.member)
    clock.advance(minutes=1)
    await one.move(LINE)
    clock.advance(minutes=10)
    await server.tick()
    assert enabled(lobby) == ["Play"] and "finished first" not in server.public()[-1].content


async def test_an_announced_end_stays_on_the_boards_when_the_winner_is_struck(
    server, one, two, clock, known_deal
):
    lobby = await started(one, two)
    await one.tap(lobby, "Play")
    clock.advance(minutes=1)
    await one.move(LINE)
    await server.tick()
    await server.manager().slash("setup", strike=one.member)
    assert f"race: {days.moment(clock() + timedelta(minutes=2))}" in (await two.tap(lobby, "Play")).content


async def test_a_rematch_calls_those_who_have_yet_to_join(server, one, two, clock, known_deal):
    three, struck = server.join("three"), server.join("struck")
    lobby = await started(one, two, three, struck)
    clock.advance(hours=1)
    await server.tick()
    await server.manager().slash("setup", strike=struck.member)
    again = await two.tap(lobby, "Rematch")
    assert {user.id for user in server.public()[-1].mentions} == {one.id, three.id}
    await three.tap(again, "Join")
    await server.tick()
    assert f"<@{one.id}>" in again.content and f"<@{three.id}>" not in again.content
    await two.tap(again, "Leave")
    assert "<@" not in (await two.tap(lobby, "Rematch")).content


@pytest.mark.parametrize(
    ("who", "by_command", "noticed"),
    [(0, False, True), (1, False, False), (2, False, False), (0, True, False)],
)
async def test_a_lobby_whose_message_was_deleted_comes_back_with_its_players(
    server, one, two, clock, known_deal, who, by_command, noticed
):
    three = server.join("three")
    ended = await started(one, two, three, minutes=5)
    clock.advance(hours=1)
    await server.tick()
    lobby = await one.tap(ended, "Rematch")
    assert refused(await two.tap(ended, "Rematch"), "You have joined")
    server.env.backend.delete_message(lobby.channel_id, lobby.id)
    if noticed:
        await server.restart()
        await server.tick()
    player = (one, two, three)[who]
    lobby = await (player.slash("race") if by_command else player.tap(ended, "Rematch"))
    assert "**one** · host" in lobby.content and "**two**" in lobby.content and "5 minutes" in lobby.content
    await one.tap(lobby, "Start")
    clock.advance(hours=1)
    await server.tick()
    assert "finished" in lobby.content


async def test_asking_for_a_race_again_brings_the_lobby_down_and_lets_its_host_change_it(
    server, one, two, clock
):
    await two.tap(await one.slash("race", minutes=5), "Join")
    clock.advance(minutes=9)
    await one.slash("race", cells=2)
    clock.advance(minutes=9)
    await two.slash("race")
    await server.tick()
    (lobby,) = server.public()
    assert all(said in lobby.content for said in ("5 minutes", "2 cells", "**one** · host", "**two**"))
    assert "**two** · host" in (await two.slash("race", minutes=9)).content


async def test_a_lobby_that_is_brought_down_calls_nobody_again(server, one, two, clock, known_deal):
    ended = await started(one, two)
    clock.advance(hours=1)
    await server.tick()
    for asking, pinged in ((one.tap(ended, "Rematch"), [two.id]), (one.slash("race"), [])):
        lobby = await asking
        assert server.env.backend.get_message(lobby.channel_id, lobby.id).ping_user_ids == pinged


async def test_a_start_keeps_the_cells_that_its_deal_was_chosen_for(app, server, one, two, monkeypatch):
    async def change_the_lobby_meanwhile(*_):
        await app.races.open(Asker(one.id, "one", server.guild.id, app.clock()), server.channel.id, None, 0)
        return 617, 38

    monkeypatch.setattr(app.dealer, "race", change_the_lobby_meanwhile)
    await one.tap(await started(one, two), "Play")
    assert await one.board() == deal(617)


async def test_a_failed_edit_of_an_old_lobby_message_does_not_forget_the_new_one(app, one):
    old, new = await one.slash("race"), await one.slash("race")
    await app.races.forget_message(1, old.id)
    assert (await app.races.by_id(1)).message_id == new.id


async def test_racers_replay_each_other_after_the_end(server, one, two, clock, known_deal):
    lobby, stranger = await started(one, two), server.join("stranger")
    for player, moves in ((one, LINE[:1]), (two, LINE[:2])):
        await player.tap(lobby, "Play")
        await player.move(moves)
    assert not (await one.slash("replay", player=two.member)).attachments
    clock.advance(hours=1)
    await server.tick()
    for replay in (await one.choose(lobby, str(two.id)), await one.slash("replay", player=two.member)):
        assert replay.ephemeral and replay.attachments and "2 moves · two" in replay.content
    assert refused(await stranger.choose(lobby, str(two.id)), "those who were in it")
    await two.press(await two.slash("settings"), "fc:switch:hidden:on")
    assert refused(await one.choose(lobby, str(two.id)), "no game of theirs")


async def test_the_lobbys_rules(server, one, two):
    lobby = await one.slash("race")
    assert refused(await one.tap(lobby, "Start"), "at least 2")
    assert refused(await one.tap(lobby, "Join"), "already")
    for number in range(9):
        await server.join(f"p{number}").tap(lobby, "Join")
    assert refused(await two.tap(lobby, "Join"), "full")
    assert refused(await two.tap(lobby, "Start"), "Only the host")
    await one.tap(lobby, "Start")
    assert refused(await two.tap(lobby, "Play"), "not in this race")
    assert "Race" in (await one.tap(lobby, "Play")).content


async def test_an_abandoned_lobby_expires(server, one, two, clock):
    lobby = await one.slash("race")
    clock.advance(minutes=11)
    assert refused(await two.tap(lobby, "Join"), "closed")
    await server.tick()
    assert "closed" in lobby.content and not lobby.components


async def test_a_race_goes_on_without_its_message(server, one, two, clock, known_deal):
    await started(one, two)
    server.env.inject_error("PATCH", "/channels/*", status=404, code=10008, times=None)
    for player in (one, two):
        await player.slash("board", game="race")
        clock.advance(minutes=1)
        await player.move(LINE)
        await server.tick()
    assert "Race rating" in (await one.slash("stats")).content


async def run_race(server, clock, *lines):
    """Each racer plays their line, if any, a minute after the start. Returns the rating changes."""
    racers = [server.join(f"racer{number}") for number in range(len(lines))]
    lobby = await started(*racers)
    clock.advance(minutes=1)
    for racer, line in zip(racers, lines, strict=True):
        if line:
            await racer.tap(lobby, "Play")
            await racer.move(line)
    clock.advance(hours=1)
    await server.tick()
    race = await races.by_id(server.app.db, 1)
    return [race.racer(racer.id).rating_change for racer in racers]


@pytest.mark.parametrize("lines", [([], []), (LINE[:12], LINE[:1]), (LINE, []), (LINE, LINE)])
async def test_a_race_without_a_winner_and_a_loser_is_not_rated(server, clock, known_deal, lines):
    assert await run_race(server, clock, *lines) == [None, None]
    assert "No ratings changed" in server.public()[-1].content


async def test_those_who_never_moved_lose_nothing_and_a_tie_for_last_lifts_nobody(server, clock, known_deal):
    winner, tied, also_tied, idle = await run_race(server, clock, LINE, LINE[:1], LINE[:1], [])
    assert winner > 0 >= tied == also_tied and idle is None


async def test_a_finished_board_gets_its_place_and_rating_when_the_race_ends(
    server, one, two, clock, known_deal
):
    lobby = await started(one, two)
    await one.tap(lobby, "Play")
    await two.tap(lobby, "Play")
    clock.advance(minutes=1)
    won = await one.move(LINE)
    await two.move(LINE[:1])
    await two.tap(await two.slash("resign"), "Resign")
    await server.tick()
    assert "**1st** in the race · race rating: shown after 4 more races" in won.content
    assert "**2nd** in the race · race rating: shown" in (await two.slash("board")).content
    assert [racer.rating_change for racer in (await races.by_id(server.app.db, 1)).racers] == [138, -73]


@pytest.mark.full
async def test_a_rating_is_shown_from_the_race_that_settles_it(server, one, two, clock, known_deal):
    for left in reversed(range(5)):
        lobby = await started(one, two)
        clock.advance(minutes=1)
        for player, line in ((one, LINE), (two, LINE[:1])):
            await player.tap(lobby, "Play")
            await player.move(line)
        clock.advance(hours=1)
        await server.tick()
        assert ("rating" in lobby.content) == (not left)
        assert (f"Race rating: shown after {left} more" in (await one.slash("stats")).content) == bool(left)
    rating = await stats.rating(server.app.db, one.id, "races")
    assert re.search(rf"race rating \+\d+, now {rating}", (await one.slash("board")).content)
    assert f"Race rating: **{rating}**" in (await one.slash("stats")).content
    assert f"**one** · {rating}" in (await one.slash("leaderboard", board="races")).content


async def test_a_loser_who_deletes_their_data_still_loses(server, db, one, two, clock, known_deal):
    lobby = await started(one, two)
    clock.advance(minutes=1)
    for player, line in ((one, LINE), (two, LINE[:1])):
        await player.tap(lobby, "Play")
        await player.move(line)
    await privacy.erase(db, two.id, clock())
    await server.tick()
    assert (await races.by_id(db, 1)).racer(one.id).rating_change == 138


@pytest.mark.parametrize("held_up_here", [True, False])
async def test_a_win_sent_just_in_time_is_shown_as_it_is_rated(
    server, one, two, clock, known_deal, held_up_here
):
    lobby, app = await started(one, two, minutes=5), server.app
    for player, line in ((one, LINE[:1]), (two, LINE[:12])):
        await player.tap(lobby, "Play")
        await player.move(line)
    clock.advance(minutes=5, seconds=-2)
    asker = Asker(one.id, "one", server.guild.id, clock())
    clock.advance(seconds=4)
    async with app.queues.of(asker) if held_up_here else asyncio.Lock():  # or in another process
        await Scheduler(server.env.bot).watch_races()
        saved = await app.playing.current(asker)
        won = await app.playing.play(asker, saved, play_text(saved.game, " ".join(LINE[1:])))
    await server.tick()
    assert won.is_ranked_win == ("🥇 **one**" in lobby.content) == held_up_here


async def test_a_start_needs_no_solver_while_deals_are_ready(app, one, two, monkeypatch):
    await app.dealer.stock_up()
    monkeypatch.setattr(app.worker, "run", None)
    assert "Race" in (await one.tap(await started(one, two), "Play")).content


async def test_places_stay_as_they_were_given_whatever_is_played_afterwards(server, clock, known_deal):
    winner, stays, plays_on, idle = racers = [server.join(name) for name in ("a", "b", "c", "d")]
    lobby = await started(*racers)
    clock.advance(minutes=1)
    for racer, line in ((winner, LINE), (stays, LINE[:1]), (plays_on, LINE[:1]), (idle, None)):
        await racer.tap(lobby, "Play")
        if line:
            await racer.move(line)
    clock.advance(hours=1)
    await server.tick()
    assert "**2nd** in the race" in (await plays_on.move(LINE[1:12])).content
    assert "in the race" not in (await idle.move(LINE[:12])).content
    assert "**2nd** in the race" in (await stays.slash("board")).content
    late = (await plays_on.move(LINE[12:])).content
    assert "on no leaderboard" in late and "**2nd** when the race ended" in late


async def test_a_win_that_is_too_quick_is_given_no_place(server, one, two, clock, known_deal):
    await one.tap(await started(one, two), "Play")
    await one.move(LINE)
    clock.advance(hours=1)
    await server.tick()
    board = (await one.slash("board")).content
    assert "on no leaderboard" in board and "1st" not in board


@pytest.mark.parametrize("struck", ["in the lobby", "during the race"])
async def test_a_struck_racer_takes_no_place_and_no_rating(server, one, two, clock, known_deal, struck):
    manager, cheat = server.manager(), server.join("cheat")
    lobby = await one.slash("race")
    for player in (two, cheat):
        await player.tap(lobby, "Join")
    if struck == "during the race":
        await one.tap(lobby, "Start")
        await cheat.tap(lobby, "Play")
        clock.advance(minutes=1)
        await cheat.move(LINE)
    await manager.slash("setup", strike=cheat.member)
    if struck == "in the lobby":
        assert "cheat" not in (await one.tap(lobby, "Start")).content
    assert refused(await cheat.tap(lobby, "Play"), "excluded you")
    for player in (one, two):
        clock.advance(minutes=1)
        await player.tap(lobby, "Play")
        await player.move(LINE)
    await server.tick()
    assert "**one** won the race" in server.public()[-1].content and "cheat" not in lobby.content
    assert "Race rating" not in (await cheat.slash("stats")).content


async def test_a_racer_who_is_reinstated_in_time_keeps_their_win(server, one, two, clock, known_deal):
    manager, lobby = server.manager(), await started(one, two)
    await one.tap(lobby, "Play")
    clock.advance(minutes=1)
    await one.move(LINE)
    await manager.slash("setup", strike=one.member)
    await server.tick()
    assert "**one**" not in lobby.content and "No place in the race" in (await one.slash("board")).content
    await manager.slash("setup", reinstate=one.member)
    clock.advance(hours=1)
    await server.tick()
    assert "**one** won the race" in server.public()[-1].content


async def test_striking_the_loser_costs_the_winner_no_rating(server, one, two, clock, known_deal):
    manager, lobby = server.manager(), await started(one, two)
    clock.advance(minutes=1)
    for player, moves in ((two, LINE[:1]), (one, LINE)):
        await player.tap(lobby, "Play")
        await player.move(moves)
    await manager.slash("setup", strike=two.member)
    await server.tick()
    await manager.slash("setup", reinstate=two.member)
    result = server.public()[-1].content
    assert (await races.by_id(server.app.db, 1)).racer(one.id).rating_change > 0 and "two" not in result
    assert "No place in the race" in (await two.slash("board")).content


@pytest.mark.logs_a_fault
async def test_a_damaged_game_does_not_repeat_the_result(server, db, one, two, clock, known_deal):
    lobby = await started(one, two)
    clock.advance(minutes=1)
    for player in (one, two):
        await player.tap(lobby, "Play")
        await player.move(LINE)
    await db.write(text("UPDATE games SET log = 'nonsense', version = 9 WHERE id = 1"))
    await server.tick()
    assert "won the race" in server.public()[-1].content
    assert not await db.all(text("SELECT * FROM outbox WHERE tries > 0"))


async def test_hints_come_once_a_race_is_over(server, one, two, clock, known_deal):
    board = await one.tap(await started(one, two), "Play")
    assert "Hint" not in enabled(board) and refused(await one.slash("hint"), "no hints")
    clock.advance(hours=1)
    await server.tick()
    assert "💡" in (await one.tap(await one.slash("board"), "Hint")).content


async def test_a_lobby_loses_a_struck_racer_and_closes_with_a_struck_host(server, one, two):
    manager, lobby = server.manager(), await one.slash("race")
    await two.tap(lobby, "Join")
    await manager.slash("setup", strike=two.member)
    assert refused(await one.tap(lobby, "Start"), "at least 2")
    await server.tick()
    assert "two" not in lobby.content
    await manager.slash("setup", strike=one.member)
    assert refused(await one.tap(lobby, "Start"), "excluded you")
    await server.tick()
    assert "closed" in lobby.content
