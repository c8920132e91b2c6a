"""The ways in: /help's buttons, commands that can be tapped, /setup's picker, and commands in a DM."""

import re
from datetime import timedelta

import discord
import pytest

from bot.chat.dispatch.mentions import with_mentions
from bot.chat.dispatch.reply import content_of
from bot.service.play.dealer import Dealer
from engine.deals import Deal
from engine.difficulty import Difficulty
from tests.support.boards import after
from tests.support.chat import enabled, refused, said

IDS = {"new": 11, "move": 12}


async def test_help_begins_with_the_four_ways_to_play(one, known_daily):
    door = await one.slash("help")
    assert enabled(door)[:4] == ["Play", "Daily", "Puzzle", "Together"]
    assert re.findall(r"</(\w+):", door.content)[:4] == ["new", "daily", "puzzle", "together"]
    for way, title in zip(enabled(door), ("**Deal", "**Daily", "**Win in", "**Together"), strict=False):
        board = await one.tap(door, way)
        assert board.content.startswith(title) and board.attachments


async def test_play_deals_a_newcomer_an_easy_game_and_never_sets_one_aside(one, monkeypatch):
    monkeypatch.setattr(Dealer, "casual", lambda _, cells, level: {Difficulty.EASY: Deal(1, cells)}[level])
    door = await one.slash("help")
    await one.tap(door, "Play")
    await one.move("3a")
    await one.slash("puzzle")
    assert "1 move" in (await one.tap(door, "Play")).content
    assert await one.board() == after(1, "3a").board


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("`/new` deals, and `/move 3 7` moves.", "</new:11> deals, and </move:12> `3 7` moves."),
        ("`/unknown` `3 7` /new `a`/new`b`", None),
        ("```\n`/new`\n```", None),
        (r"\`/new\` is a name", None),
    ],
)
def test_only_our_own_commands_become_mentions(text, sent):
    assert with_mentions(text, IDS) == (sent or text)


def test_a_text_with_no_room_for_mentions_stays_whole():
    text = "`/new`".ljust(1999, ".")
    assert content_of(text, IDS) == text


async def test_mentions_have_the_commands_ids_also_after_a_restart(server, one):
    ids = {command.name: command.id for command in await server.env.bot.tree.fetch_commands()}
    await server.restart()
    assert f"</new:{ids['new']}>" in (await one.slash("undo")).content


async def test_the_posts_channel_is_picked_in_the_panel(server, known_daily):
    manager = server.manager()
    panel = await manager.slash("setup")
    assert "Pick its channel below" in panel.content
    closed = server.guild.create_text_channel(
        "closed", overwrites={server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    )
    assert refused(await manager.press(panel, "fc:postchannel", closed), "I can't post in")
    await manager.press(panel, "fc:postchannel", server.channel)
    await server.tick()
    assert "FreeCell daily" in server.public()[0].content


async def test_only_a_manager_sets_up_from_the_greeting(server, one):
    await server.greet()
    await server.tick()
    assert refused(await one.tap(server.public()[0], "Set"), "Manage Server")


async def test_an_event_has_three_deals_for_two_days_unless_told(server, known_deal, clock):
    await server.manager().slash("event")
    event = await server.app.events.running(server.guild.id)
    assert (event.deals, event.closes_at) == (3, clock() + timedelta(hours=48))


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("undo 2", "Back at the start"),
        ("/undo steps:2", "Back at the start"),
        ("Rückgängig 2", "0 Züge"),
        ("new 617", "**Deal 617**"),
        ("New deal #617!", "**Deal 617**"),
        ("neues Spiel 617", "**Spiel 617**"),
        ("new game", "0 moves"),
        ("new deal", "0 moves"),
        ("new easy", "0 moves"),
        ("help me please", "Ways to play"),
        ("home 7", "8♣\ufe0e can't go home"),
        ("cell 7", "8♣\ufe0e to cell b"),
        ("cell a to cell b", "2♥ to cell b"),
        ("move 7 b", "8♣\ufe0e to cell b"),
        ("puzzle 4", "Win in 4"),
        ("board text", "Foundations:"),
        ("daily yesterday", "Mon 3 Mar"),
        ("undo 0", "must be from 1 to 5,000"),
        ("new 617 618", "`cells` must be from 0 to 4"),
        ("new 617 2 3", "I don't know what `3` means for `/new`"),
        ("new 617 2 cells", "Deal 617 · 2 cells"),
        ("new deal 3 cells 2", "Deal 3 · 2 cells"),
        ("new 617 with 1 cell", "Deal 617 · 1 cell"),
        ("new 0 cells", " · 0 cells"),
        ("resign later", "I don't know what `later` means for `/resign`"),
        ("cell", "Use `/cell` itself"),
        ("move", "Use `/move` itself"),
    ],
)
async def test_a_command_in_a_dm_takes_its_options(db, one, text, answer, known_dailies):
    await one.slash("new", deal=1)
    await one.move("3a 32")
    if not text.isascii() or text.startswith("neues"):
        await one.press(await one.slash("settings"), "fc:language", "de")
    await one.member.user.send_dm(text)
    assert answer in said(one.member.user.dm_channel.last_message)
