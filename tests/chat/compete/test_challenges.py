"""A challenge in a server that has the bot. The host's tests have the other places, and kills."""

import asyncio
import json
import re

import pytest

from bot.model.player import Asker
from bot.service.play.dealer import Dealer
from bot.store import privacy
from bot.store.players import prefer
from engine.deals import deal
from engine.typed import play_text
from tests.support.chat import (
    DETOUR,
    Server,
    enabled,
    names_on,
    options,
    play_a_challenge,
    refused,
    said,
    started,
    take_a_try,
)
from tests.support.dumps import contents
from tests.support.lines import WINS

LINE = WINS[617]
pytestmark = pytest.mark.usefixtures("known_deal")


async def results(server):
    await server.tick()
    return [message for message in server.public() if "Rematch" in enabled(message)]


async def score(asker, other):
    lines = (await asker.slash("stats", player=other.member)).content.splitlines()
    return next((line.removeprefix("⚔️ Challenges: ") for line in lines if "Challenges" in line), None)


async def test_two_friends_play_hours_apart_and_a_rematch_is_one_tap_from_its_board(server, one, two, clock):
    call = await one.slash("challenge", player=two.member)
    assert not call.ephemeral and [user.id for user in server.public()[0].mentions] == [two.id]
    assert refused(await server.join("passer").tap(call, "Play"), "between two others")
    assert (await one.tap(call, "Play")).ephemeral and await one.board() == deal(617)
    for name in ("hint", "export", "review"):
        assert refused(await one.slash(name), "close")
    clock.advance(minutes=2)
    won = await one.move(DETOUR)
    assert (
        won.ephemeral and "Now it is up to" in won.content and "You won" not in won.attachments[0].description
    )
    assert refused(await one.tap(won, "Result"), "once both of you have played")
    clock.advance(hours=9)
    await server.restart()
    assert not await results(server) and "✅ one has played" in call.content
    assert not re.search(r"\d", re.sub("<.*?>", "", call.content))
    assert "No finished games" in (await two.slash("stats", player=one.member)).content
    assert not await names_on(two, board="wins")
    assert "two wins by 2 moves" in (await take_a_try(two, call, LINE, seconds=300)).content
    (result,) = await results(server)
    assert result.content.splitlines()[:6] == [
        "### ⚔️ two wins by 2 moves!",
        f"🥇 <@{two.id}> · **40 moves** · 5:00",
        "🟩" * 10,
        f"🥈 <@{one.id}> · **42 moves** · 2:00",
        "🟩" * 10,
        "### two **1–0** one",
    ]
    assert {user.id for user in result.mentions} == {one.id, two.id} and enabled(call) == ["Result"]
    assert (await score(one, two), await score(two, one)) == ("one **0–1** two", "two **1–0** one")
    assert (await two.slash("export")).attachments  # the deal is no secret any more
    for player in (one, two):
        assert "Challenge" in (board := await player.tap(result, "Rematch")).content and board.ephemeral
    assert sum("So far: one **0–1** two" in message.content for message in server.public()) == 1


@pytest.mark.parametrize(
    ("lines", "seconds", "heading", "running"),
    [
        ((LINE, LINE), (90, 60), "two wins on time, by 0:30!", "one **0–1** two"),
        ((LINE, LINE), (60, 60), "It's a draw!", None),
        ((DETOUR, LINE[:30]), (60, 60), "one alone finished, and wins!", "one **1–0** two"),
        ((LINE[:12], []), (60, 60), "one wins by getting further!", "one **1–0** two"),
        ((LINE, LINE[:12]), (1, 60), "two wins, as the other game was too quick", "one **0–1** two"),
    ],
)
async def test_every_ending_has_its_words(server, one, two, lines, seconds, heading, running):
    await play_a_challenge(one, two, *lines, seconds=seconds)
    (result,) = await results(server)
    assert result.content.startswith(f"### ⚔️ {heading}") and await score(one, two) == running
    assert ("finished, but not ranked" in result.content) == (seconds[0] == 1)


@pytest.mark.full
async def test_the_result_tells_the_story_of_the_running_score(server, one, two):
    for winner in (one, one, one, two, two, two, two):
        await play_a_challenge(one, two, *(LINE if player is winner else [] for player in (one, two)))
        await server.tick()
    assert [message.content.splitlines()[5:-1] for message in await results(server)] == [
        ["### one **1–0** two"],
        ["### one **2–0** two"],
        ["### one **3–0** two", "🔥 one has won 3 in a row!"],
        ["### two **1–3** one", "💥 two strikes back, after 3 losses in a row!"],
        ["### two **2–3** one"],
        ["### two **3–3** one", "⚖️ two draws level!"],
        ["### two **4–3** one", "📈 two takes the lead!"],
    ]


async def test_at_the_close_the_games_count_as_they_stood(server, one, two, clock):
    call = await one.slash("challenge", player=two.member)
    for player, line in ((one, LINE[:1]), (two, LINE[:12])):
        await player.tap(call, "Play")
        await player.move(line)
    await two.slash("restart")  # which takes nothing from how far they got
    clock.advance(days=12)
    assert "after the close" in (await one.move(LINE[1:])).content
    assert "two wins" in (await two.slash("board")).content
    (result,) = await results(server)
    assert "two wins by getting further" in result.content and "got 34% of the way" in result.content
    assert "Move 1 of 1" in (await two.tap(await two.tap(result, "one"), "Forward")).content
    assert "**1 game** · 0 won" in (await one.slash("stats")).content


async def test_two_wins_in_one_instant_bring_one_result(server, one, two, clock):
    call, playing = await one.slash("challenge", player=two.member), server.app.playing
    for player in (one, two):
        await player.tap(call, "Play")
    clock.advance(minutes=1)

    async def win(player, line):
        asker = Asker(player.id, player.member.name, server.guild.id, clock())
        saved = await playing.current(asker)
        await playing.play(asker, saved, play_text(saved.game, " ".join(line)))

    await asyncio.gather(win(one, LINE), win(two, DETOUR))
    assert len(await results(server)) == 1 and await score(one, two) == "one **1–0** two"


async def test_a_try_played_elsewhere_shows_nothing_there_and_a_deleted_call_costs_no_result(
    server, one, two, clock
):
    call = await play_a_challenge(one, two, LINE)
    del server.env.backend.messages[server.channel.id][call.id]
    elsewhere = Server(server.env, server.app, "Elsewhere")
    away = elsewhere.join(two.member.user)
    offer = await away.slash("board", game="challenge")
    assert (
        refused(offer, "Waiting for you")
        and "⚔️ one · deadline" in offer.content
        and enabled(offer) == ["Play", "Decline"]
    )
    board = await take_a_try(away, offer, DETOUR)
    assert refused(await away.tap(await away.tap(board, "Result"), "Rematch"), f"in <#{server.channel.id}>")
    assert len(await results(server)) == 1 and not elsewhere.public()
    assert [option["label"] for option in options(await away.slash("games"))] == ["Challenge · one"]


async def test_a_result_that_the_bot_could_not_post_comes_with_a_tap(server, one, two):
    server.env.inject_error("POST", "/channels/*", status=404, code=10003)
    call = await play_a_challenge(one, two, LINE, DETOUR)
    assert not await results(server)
    assert [(await player.tap(call, "Result")).ephemeral for player in (two, one)] == [False, True]
    assert len(await results(server)) == 1


async def test_only_the_two_step_through_the_games_and_not_through_a_hidden_one(server, db, one, two):
    await play_a_challenge(one, two, DETOUR, LINE)
    (result,), passer = await results(server), server.join("passer")
    for label in ("Rematch", "one"):
        assert refused(await passer.tap(result, label), "between two others")
    game = await two.tap(await two.tap(await two.tap(result, "one"), "Forward"), "Forward")
    assert game.ephemeral and game.attachments and "Move 2 of 42 · **K♠︎ to cell b**" in game.content
    assert "Move 2 of 40" in (await two.tap(game, "two")).content
    await prefer(db, one.id, "hidden", True)
    assert refused(await two.tap(result, "one"), "hidden") and (await one.tap(result, "one")).attachments


async def test_an_ignored_challenge_keeps_only_an_id_and_lapses_in_silence(server, db, one, two, clock):
    call = await play_a_challenge(one, two, LINE)
    rows = list(call.components)
    assert [name for name, stored in (await contents(db)).items() if str(two.id) in str(stored)] == [
        "challenges"
    ]
    again = await two.slash("challenge", player=one.member)
    assert refused(again, "already have a challenge open") and enabled(again) == ["Play", "Decline"]
    clock.advance(hours=48)
    await server.tick()
    assert len(server.public()) == 1 and "counts for nobody" in call.content and not call.components
    assert refused(await two.tap_as_it_was(call, rows, "Play"), "counts for nobody")
    assert str(two.id) not in str(await contents(db)) and await score(one, two) is None
    assert (
        "**1 game** · 1 won (100%)\nFewest moves: **40** · fastest win: **1:00**"
        in (await one.slash("stats")).content
    )


async def test_only_a_friend_who_has_not_begun_declines_and_that_costs_the_challenger_no_win(
    server, one, two, clock
):
    call = await one.slash("challenge", player=two.member)
    assert refused(await one.tap(call, "Decline"), "Only your friend")
    assert refused(await server.join("passer").tap(call, "Decline"), "between two others")
    await one.tap(call, "Play")
    assert refused(await two.tap(call, "Decline"), "can challenge you again")
    assert "passed on this one" in call.content and not call.components
    clock.advance(minutes=1)
    assert "This challenge is off" in (await one.move(LINE)).content
    clock.advance(days=2)
    await server.tick()
    assert "1 won" in (await one.slash("stats")).content and await score(one, two) is None
    await two.tap(call := await one.slash("challenge", player=two.member), "Play")
    assert refused(await two.tap(call, "Decline"), "too late to decline")


async def test_a_block_outlasts_the_challengers_deletion_and_ends_with_a_challenge_of_ones_own(
    db, server, one, two, clock
):
    await two.tap(await two.tap(await one.slash("challenge", player=two.member), "Decline"), "Block")
    await privacy.erase(db, one.id, clock())
    before = await contents(db)
    assert refused(await one.slash("challenge", player=two.member), "not taking challenges")
    assert await contents(db) == before and str(one.id) not in str(before)
    assert not (await server.join("other").slash("challenge", player=two.member)).ephemeral
    await one.tap(await two.slash("challenge", player=one.member), "Decline")
    assert not (await one.slash("challenge", player=two.member)).ephemeral


async def test_oneself_bots_the_unwilling_and_an_eleventh_are_refused(server, one, two, clock):
    assert refused(await one.slash("challenge", player=one.member), "yourself")
    assert refused(
        await one.slash("challenge", player=server.join(server.env.create_user("robot", bot=True)).member),
        "A bot",
    )
    await two.tap(await two.slash("settings"), "Challenges")
    assert refused(await one.slash("challenge", player=two.member), "not taking challenges")
    in_dm = await one.member.user.slash("challenge", player=two.member.user)
    assert "can't see this DM" in in_dm.response.content
    friend = server.join("friend")
    for _ in range(10):
        await friend.tap(await one.slash("challenge", player=friend.member), "Decline")
    clock.advance(hours=23)
    assert refused(await one.slash("challenge", player=friend.member), "limit of 10 challenges a day")
    clock.advance(hours=1)
    assert not (await one.slash("challenge", player=friend.member)).ephemeral


@pytest.mark.parametrize("how", ["struck", "deleted"])
@pytest.mark.parametrize("leaver", [0, 1])
async def test_who_is_struck_or_deleted_leaves_no_challenge_and_no_score(
    server, db, one, two, clock, how, leaver
):
    gone, staying = (one, two)[leaver], (two, one)[leaver]
    await play_a_challenge(one, two, LINE, DETOUR)
    (result,) = await results(server)
    await staying.tap(call := await one.slash("challenge", player=two.member), "Play")
    if how == "struck":
        await server.manager().slash("setup", strike=gone.member)
        assert refused(await gone.slash("challenge", player=staying.member), "excluded you")
    else:
        await privacy.erase(db, gone.id, clock())
        assert str(gone.id) not in str(await contents(db))
    await server.tick()
    assert "counts for nobody" in call.content and not call.components
    assert await score(staying, gone) is await score(gone, staying) is None
    for label in ("Rematch", "one"):
        assert refused(await staying.tap(result, label), "excluded" if how == "struck" else "`/challenge`")
    clock.advance(minutes=1)
    assert "This challenge is off" in (await staying.move(LINE)).content
    clock.advance(days=2)
    assert len(await results(server)) == 1


async def test_a_friend_who_never_answered_can_download_and_delete_their_id(db, one, two):
    await one.slash("challenge", player=two.member)
    panel = await two.slash("privacy")
    stored = json.loads(await (await two.tap(panel, "Download")).attachments[0].read())
    assert [(table, len(rows)) for table, rows in stored.items() if rows] == [("challenges", 1)]
    await two.tap(await two.tap(panel, "Delete"), "Confirm")
    assert str(two.id) not in str(await contents(db))


async def test_a_call_deals_nothing_and_a_rematch_keeps_its_cells(server, one, two, monkeypatch):
    asked = []

    async def deal_3(_dealer, _host, cells):
        return asked.append(cells) or (3, 39)

    monkeypatch.setattr(Dealer, "race", deal_3)
    call = await one.slash("challenge", player=two.member, cells=2)
    assert "With **2 cells**" in call.content and not asked
    for player in (one, two):
        assert "**Challenge · 2 cells**" in (await take_a_try(player, call, [])).content
    await two.tap((await results(server))[0], "Rematch")
    assert asked == [2, 2] and await two.board() == deal(3, 2)


async def test_a_call_that_discord_lost_is_made_again(server, one, two):
    server.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await one.member.slash(one.channel, "challenge", player=two.member)
    assert not server.public() and not (await one.slash("challenge", player=two.member)).ephemeral


async def test_stats_count_a_challenges_game_like_any_other(server, one, two, clock):
    await play_a_challenge(one, two, DETOUR, LINE[:1], seconds=(50, 60))
    await one.slash("new", deal=617)
    clock.advance(minutes=2)
    await one.move(LINE)
    assert (await one.slash("stats")).content.splitlines()[1:4] == [
        "**2 games** · 2 won (100%)",
        "Fewest moves: **40** · fastest win: **0:50**",
        "Different deals won: **1**",
    ]
    assert "**one** · 1 win" in (await one.slash("leaderboard", board="wins")).content
    assert "**1 game** · 0 won" in (await two.slash("stats")).content


async def test_a_manager_sees_a_challenges_timing_only_once_it_is_settled(server, one):
    manager = server.manager()
    call = await play_a_challenge(one, manager, LINE)
    assert refused(await manager.slash("setup", timing=one.member), "no such")
    await take_a_try(manager, call, [])
    assert "Challenge" in (await manager.slash("setup", timing=one.member)).content


async def test_help_the_greeting_and_a_races_result_lead_to_a_challenge(server, one, two, clock):
    await server.greet()
    await server.tick()
    for door in (server.public()[0], await one.slash("help")):
        assert "`/race`" in said(door) and "`/challenge`" in said(door)
    await started(one, two, cells=2)
    clock.advance(hours=1)
    await server.tick()
    picker = await one.tap(server.public()[-1], "Challenge")
    assert "With **2 cells**" in (await one.press(picker, "fc:friend:2", two.member)).content


async def test_deleting_ones_data_gives_no_further_challenges(db, one, two, clock):
    for _ in range(10):
        assert not (await one.slash("challenge", player=two.member)).ephemeral
        await privacy.erase(db, one.id, clock())
        clock.advance(hours=1)
    for hours, is_refused in ((0, True), (14, False), (0, True)):
        clock.advance(hours=hours)
        assert refused(await one.slash("challenge", player=two.member), "limit of 10") == is_refused
        await privacy.erase(db, one.id, clock())


@pytest.mark.parametrize(("hours", "cells"), [(47.5, 4), (0, 2)])
async def test_a_rematch_asks_first_if_the_open_challenge_is_nearly_over_or_different(
    server, one, two, clock, hours, cells
):
    await play_a_challenge(one, two, [], [])
    (result,) = await results(server)
    await one.slash("challenge", player=two.member, cells=cells)
    clock.advance(hours=hours)
    offer = await two.tap(result, "Rematch")
    assert refused(offer, "already have a challenge open")
    assert ("2 cells" in offer.content) == (cells == 2)
    await two.tap(await two.tap(offer, "Decline"), "Refuse")
    assert refused(await one.slash("challenge", player=two.member), "not taking challenges")


async def test_the_call_and_the_result_follow_the_servers_language(server, one, two):
    call, manager = await play_a_challenge(one, two, LINE), server.manager()
    await manager.press(await manager.slash("setup"), "fc:postlanguage", "de")
    assert "one wins" in (await take_a_try(two, call, DETOUR)).content
    await server.tick()
    assert "beide gespielt" in call.content and "one gewinnt mit 2 Zügen" in server.public()[-1].content


async def test_a_finished_game_is_not_called_won_since_the_friend_may_win(one, two):
    await play_a_challenge(one, two, DETOUR, LINE)
    assert options(await one.slash("games"))[0]["description"].startswith("Finished · 42 moves")
    assert refused(await one.move("1a"), "You have finished this game")
