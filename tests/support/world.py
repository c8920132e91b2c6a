"""A server with two players, which remembers every control that the bot has ever posted in it."""

import copy
import logging
import random
from datetime import timedelta
from typing import NamedTuple

import simcord
from prometheus_client import REGISTRY
from simcord.results import ResponseMessage

from bot.chat.client import FreeCellBot
from bot.service.app import App
from bot.store.db.connection import Database
from bot.store.games import Games
from tests.support.chat import Server
from tests.support.clock import Clock
from tests.support.dumps import contents, emptied

BUTTON, PLAYER_MENU = 2, 5


class Control(NamedTuple):
    message: object  # simcord's own record, which outlives a deletion
    rows: list  # as they were when it was posted
    item: dict


class Step(NamedTuple):
    """What one request did."""

    player: object
    result: object
    refused: bool
    before: dict  # the database
    after: dict
    shown: list  # the messages that it posted or changed


class World:
    @classmethod
    async def create(cls, database_url, worker):
        """It empties the database first, so that one serves many worlds."""
        world, db = cls(), Database(database_url)
        await emptied(db)
        world.db, world.games, world.clock = db, Games(db), Clock()
        app = App(db, world.clock, random.Random(1), worker, timedelta(), world.clock.stopwatch)
        env = simcord.Env(FreeCellBot(app), settle_timeout=120)
        await env.start()
        world.server = Server(env, app)
        world.other_channel = world.server.guild.create_text_channel("elsewhere")
        world.players = (world.server.manager(), world.server.join("member"))
        world.controls, world.faults, world._seen = {}, [], {}
        world._handler = logging.Handler(logging.ERROR)
        world._handler.emit = lambda record: world.faults.append(world._handler.format(record))
        logging.getLogger().addHandler(world._handler)
        return world

    async def close(self):
        logging.getLogger().removeHandler(self._handler)
        await self.server.env.shutdown()
        await self.db.close()

    @property
    def app(self):
        return self.server.app

    @property
    def _messages(self):
        return self.server.env.backend.messages.setdefault(self.server.channel.id, {})

    def open_to(self, player):
        """The controls that this player has seen, the newest first."""
        return [
            control for control in reversed(self.controls.values()) if control.message.visible_to(player.id)
        ]

    async def slash(self, player, name, /, **options):
        return await self.observe(player, player.member.slash(player.channel, name, **options))

    async def use(self, player, control, choice=0):
        """As a client that has missed every edit and deletion since the control was posted."""
        message, rows, item = control
        deleted, today = message.id not in self._messages, message.components
        self._messages[message.id], message.components = message, (stale := copy.deepcopy(rows))
        self._seen[message.id] = self._look_of(message)
        shown = ResponseMessage(self.server.env, message)
        if item["type"] == BUTTON:
            acting = player.member.click(shown, custom_id=item["custom_id"])
        else:
            options = [option["value"] for option in item.get("options", [])]
            if item["type"] == PLAYER_MENU:
                options = [one.member for one in self.players]
            options = options or [self.server.channel, self.other_channel]
            acting = player.member.select(
                shown, [options[choice % len(options)]], custom_id=item["custom_id"]
            )
        step = await self.observe(player, acting)
        if message.components is stale:
            message.components = today
            self._seen[message.id] = self._look_of(message)
            if deleted:
                self._messages.pop(message.id, None)
        return step

    async def observe(self, player, acting):
        before, refusals = await contents(self.db), _refusals()
        result = await acting
        shown = [one for one in self._messages.values() if self._seen.get(one.id) != self._look_of(one)]
        for message in shown:
            self._seen[message.id], rows = self._look_of(message), copy.deepcopy(message.components)
            for item in (item for row in rows for item in row["components"] if not item.get("disabled")):
                self.controls[message.id, item["custom_id"]] = Control(message, rows, item)
        return Step(player, result, _refusals() > refusals, before, await contents(self.db), shown)

    @staticmethod
    def _look_of(message):
        return message.content, str(message.components), [file["id"] for file in message.attachments]


def _refusals():
    return REGISTRY.get_sample_value("freecell_requests_total", {"outcome": "refused"}) or 0
