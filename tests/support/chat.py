import asyncio
import copy
import itertools
import json
import logging
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import discord
import pytest
import simcord
from discord.app_commands import Command
from simcord.backend.serializers import guild_create_payload

from bot.chat.client import FreeCellBot
from bot.host.scheduler import Scheduler
from bot.service.app import App
from bot.service.coach import best_lines
from bot.service.play.dealer import Dealer
from bot.service.together import guard
from bot.store import dailies
from bot.store.players import prefer
from engine.board import Board
from engine.deals import Deal
from tests.support.lines import WINS

DETOUR = [WINS[617][0], "ab", "ba", *WINS[617][1:]]
PAYLOADS = {}  # of the commands, by name


class Player:
    """Someone at the keyboard. Each action returns the last message that it brought."""

    def __init__(self, member, channel, clock):
        self.member, self.channel, self.id, self.clock = member, channel, member.id, clock

    async def slash(self, name, /, **options):
        return latest(await self.member.slash(self.channel, name, **options))

    async def move(self, moves):
        return await self.slash("move", moves=moves if isinstance(moves, str) else " ".join(moves))

    async def tap(self, message, label):
        return latest(await self.member.click(message, custom_id=button(message, label)["custom_id"]))

    async def tap_as_it_was(self, message, rows, label):
        """simcord refuses a click on a button that has gone, which a real client can still send."""
        self.member._env.backend.get_message(message.channel_id, message.id).components = copy.deepcopy(rows)
        return await self.tap(message, label)

    async def upload(self, text):
        return await self.slash("import", file=("game.txt", text.encode()))

    async def press(self, message, custom_id, *chosen):
        """A button or a menu, by its id."""
        if chosen:
            return latest(await self.member.select(message, chosen, custom_id=custom_id))
        return latest(await self.member.click(message, custom_id=custom_id))

    async def choose(self, message, value):
        return latest(await self.member.select(message, [value]))

    async def suggestions(self, command, option, typed):
        return await self.member.autocomplete(self.channel, command, option, typed)

    async def board(self):
        shown = await self.slash("board", text=True)
        return Board.parse(shown.content.split("```")[1])


class Server:
    def __init__(self, env, app, name="Cards"):
        self.env, self.app = env, app
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("freecell")

    def join(self, user, **options):
        user = self.env.create_user(user) if isinstance(user, str) else user
        return Player(self.guild.add_member(user, **options), self.channel, self.app.clock)

    def boards(self):
        return [
            message
            for message in self.channel.history()
            if message.attachments and not message.flags.ephemeral
        ]

    async def tick(self):
        scheduler = Scheduler(self.env.bot)
        await scheduler.forget_places()
        await self.app.chores.follow_the_clock()
        async with asyncio.TaskGroup() as rulings:
            await self.env.bot.rulings.start_due(rulings)
        await scheduler.queue_posts()
        await scheduler.watch_races()
        await scheduler.watch_events()
        await self.app.challenges.watch()
        await scheduler.spread_news()
        await self.app.chores.after_a_close()
        await self.app.chores.index_secret_deals()
        await scheduler.forget_old_offers()
        await self.env.bot.outbox.drain()
        await self.env.settle()

    async def tick_posts(self):
        """Only the chores of the daily post and its reminders, for tests that go through days by the hour."""
        await Scheduler(self.env.bot).queue_posts()
        await self.app.chores.after_a_close()
        await self.env.bot.outbox.drain()

    async def greet(self):
        """simcord's servers have no system channel."""
        await self.env.settle()
        await self.env.bot.membership.call_the_roll()
        await self.app.servers.greet({self.guild.id: self.channel.id}, self.app.clock())

    async def remove_the_bot(self):
        await self.tick()
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        await self.env.settle()
        await self.tick()

    async def add_the_bot(self):
        self.env.backend.emit(
            "GUILD_CREATE", guild_create_payload(self.env.backend, self.env.backend.guilds[self.guild.id])
        )
        await self.env.settle()
        await self.tick()

    def manager(self, name="manager"):
        role = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        return self.join(name, roles=[role])

    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    async def restart(self):
        old = self.app
        self.app = App(old.db, old.clock, old.chance, old.worker, timedelta(), old.stopwatch)
        await self.env.restart_bot(FreeCellBot(self.app))


def latest(result):
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


def controls(message):
    """Of an answer, whose rows are plain, or of a message from a channel's history."""
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return [item for row in rows for item in row["components"]]


def first_word(item):
    """Of a button that plays a pile's move, the pile."""
    _, verb, *details = item["custom_id"].split(":")
    return (
        details[2][0] if verb in ("go", "turn") and not details[3:] else re.search(r"\w+", item["label"])[0]
    )


def enabled(message):
    return [first_word(item) for item in controls(message) if item["type"] == 2 and not item.get("disabled")]


def button(message, word):
    return next(item for item in controls(message) if item["type"] == 2 and first_word(item) == word)


def options(message):
    return [
        option for item in controls(message) if not item.get("disabled") for option in item.get("options", [])
    ]


def menu(message):
    return [option["value"] for option in options(message)]


def said(message):
    """Its text, with the commands as they are written in the source."""
    return re.sub(
        r"<(/\w+):\d+>(?: `([^`]+)`)?",
        lambda found: f"`{' '.join(filter(None, found.groups()))}`",
        message.content,
    )


def refused(message, cause):
    return message.ephemeral and not message.attachments and cause in said(message)


def held(folder):
    other = sqlite3.connect(folder / "games.db", isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    return closing(other)


async def translated_once(command, *how, translate=Command.get_translated_payload):
    """Translating every command for every locale is half of a bot's start."""
    if command.name not in PAYLOADS:
        PAYLOADS[command.name] = json.dumps(await translate(command, *how))
    return json.loads(PAYLOADS[command.name])


@pytest.fixture
async def server(app, caplog, request, monkeypatch):
    monkeypatch.setattr(best_lines, "PROOF_SECONDS", 0.2)
    monkeypatch.setattr(Command, "get_translated_payload", translated_once)
    env = simcord.Env(FreeCellBot(app), settle_timeout=120)
    await env.start()
    yield Server(env, app)
    await env.shutdown()
    env.raise_errors()
    # The bot answers even on a bug, so only its log shows one.
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(faults) == bool(request.node.get_closest_marker("logs_a_fault"))


@pytest.fixture
def one(server):
    return server.join("one")


@pytest.fixture
def two(server):
    return server.join("two")


@pytest.fixture
async def manager(server):
    """Who has set up the daily post."""
    manager = server.manager()
    await manager.slash("setup", channel=server.channel)
    await server.tick()
    return manager


@pytest.fixture
def known_deal(monkeypatch):
    async def deal_617(*_):
        return 617, 38

    monkeypatch.setattr(Dealer, "race", deal_617)
    monkeypatch.setattr(Dealer, "event", deal_617)


@pytest.fixture
async def known_daily(db, clock):
    await dailies.add(db, clock().date(), 617, 38)


@pytest.fixture
async def two_taps(db, one):
    await prefer(db, one.id, "one_tap", False)


@pytest.fixture
async def known_dailies(db, clock):
    """Deal 617 every day, because the tests know how to win it."""
    for offset in range(-3, 12):
        await dailies.add(db, clock().date() + timedelta(offset), 617, 38)


async def win(player, line=WINS[617], seconds=60, **options):
    await player.slash("daily", **options)
    player.clock.advance(seconds=seconds)
    return await player.move(line)


async def names_on(player, **options):
    text = (await player.slash("leaderboard", **options)).content
    return [line.split("**")[1] for line in text.splitlines() if "**" in line]


async def started(one, *others, **options):
    lobby = await one.slash("race", **options)
    for player in others:
        await player.tap(lobby, "Join")
    await one.tap(lobby, "Start")
    return lobby


async def take_a_try(player, call, line, seconds=60):
    """A line that does not win is resigned. Returns the last answer."""
    await player.tap(call, "Play")
    player.clock.advance(seconds=seconds)
    last = line and await player.move(line)
    return (
        last
        if line and len(line) >= len(WINS[617])
        else await player.tap(await player.slash("resign"), "Resign")
    )


async def play_a_challenge(challenger, friend, *lines, seconds=(60, 60)):
    """Returns its call."""
    call = await challenger.slash("challenge", player=friend.member)
    for player, line, took in zip((challenger, friend), lines, seconds, strict=False):
        await take_a_try(player, call, line, took)
    return call


@pytest.fixture
def shared_617(monkeypatch):
    """Every shared game is deal 617, and shown with its danger. Returns the kinds of deal asked for."""
    asked = []
    monkeypatch.setattr(Dealer, "shared", lambda _, rung: asked.append(rung) or Deal(617, 4))
    monkeypatch.setattr(guard, "DANGER_PATIENCE", 60)
    return asked


async def in_turns(players, moves):
    """Each opens the channel's shared game, and then they play these moves in turn."""
    for player in players:
        board = await player.slash("together")
    for player, move in zip(itertools.cycle(players), moves):
        board = await player.move(move)
        player.clock.advance(seconds=2)  # or the next move may be taken for one meant for the board before
    return board


async def give_up(player):
    """The shared game: the board afterwards, or the refusal."""
    question = await player.slash("resign")
    return await player.tap(question, "Give") if question.components else question
