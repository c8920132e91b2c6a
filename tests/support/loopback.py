"""Just enough of Discord, on loopback, to drive a real bot process.

simcord runs the bot inside the test's own process. This is for what needs a process of its own:
CPU and memory figures, kills and signals. It also has user installs, missing permissions, shards and faults.
"""

import asyncio
import itertools
import json
import os
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

import discord
import psutil
from aiohttp import BodyPartReader, web
from aiohttp.typedefs import Handler
from cachetools import LRUCache

Json = dict[str, Any]
TOKEN = "loopback.secret.token"
THE_BOT = [sys.executable, "-m", "bot.cli", "run"]
# Statements that keep a bot's solver idle until a player needs it.
NO_SOLVER_CHORES = """
import asyncio, bot.host.scheduler, bot.service.capacity.worker
bot.host.scheduler.Scheduler.keep_the_solver_busy = lambda self: asyncio.sleep(0)
bot.service.capacity.worker.Worker.warm_up = lambda self: None
"""
_SELF = {"id": "1", "username": "FreeCell", "discriminator": "0", "avatar": None, "bot": True}
SERVER, OTHER_SERVER, CHANNEL = 2 << 22, 3 << 22, 6000  # of two shards, each has one of these servers
_DEFERRALS, _SILENT_WAIT, _EDIT, _FORM = (5, 6), 6, 7, 9
_ALLOWED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
MANAGER = 99  # the player with Manage Server


class Picked(int):
    """A channel, as the value of the option `channel`, whose name `ask` has a use of its own for."""


class Friend(int):
    """A player, as the value of the option `player`, whose name `ask` has a use of its own for."""


@dataclass
class Answer:
    asked_at: float = field(default_factory=time.perf_counter)
    acknowledged_after: float = 0.0
    answered_after: float = 0.0
    deferred: bool = False
    private: bool = False
    deleted: bool = False
    text: str = ""
    file: bytes = b""
    form: Json = field(default_factory=dict)
    message: Json = field(default_factory=dict)
    server: int | None = SERVER  # None in a group DM
    channel: int = CHANNEL
    player: int = 0
    installer: int | None = None  # whose user install it came through
    pings: Json = field(default_factory=dict)
    tapped_id: str = ""
    arrived: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def controls(self) -> list[Json]:
        return [item for row in self.message["components"] for item in row["components"]]


class Loopback:
    def __init__(self) -> None:
        self.address = ""
        self.preamble = ""  # statements that run before every bot, unless it is given a whole program
        self.commands: list[Json] = []
        self.requests: list[str] = []  # other than those about an interaction
        self.posts: asyncio.Queue[Answer] = asyncio.Queue()  # messages sent or edited through a channel
        self.failures: list[tuple[int, int]] = []  # status and code, for the coming first answers
        self.shards: dict[int, web.WebSocketResponse] = {}
        self.gateway_is_down = False
        self.servers = [SERVER, OTHER_SERVER]  # that the bot's user is in; `add_to` tells it their channels
        self.application: Json = {}  # more about it
        self.history: list[Json] = []  # the messages sent through a channel
        self.silenced: set[int] = set()  # players who may not write
        self.private_threads: set[int] = set()  # among `threads`
        self.locales: dict[int, str] = {}  # of players and servers
        self.names: dict[int, str] = {}  # of players
        self.refused_word: str | None = None  # by AutoMod
        self.threads: dict[int, int] = {}  # their parent channels
        self.private_only: set[int] = set()  # players whose answers Discord makes private
        # Sees each request first. It may wait, and may answer in Discord's place.
        self.interfere: Callable[[web.Request], Awaitable[web.Response | None]] | None = None
        self._nonces: dict[str, Json] = {}
        self._uploads: dict[str, bytes] = {}
        self.logins = {"total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
        self._shard_count = 1
        self._answers: LRUCache[str, Answer] = LRUCache(5000)
        self._serial = itertools.count(1)

    async def ask(
        self,
        player: int,
        command: str,
        *,
        server: int | None = SERVER,
        channel: int = CHANNEL,
        user_install: bool = False,
        can_attach: bool = True,
        **options: object,
    ) -> Answer:
        """Run a slash command, and wait for the answer that is more than a deferral."""
        given, files, channels, users = [], {}, {}, {}
        for name, value in options.items():
            kind = {str: 3, int: 4, bool: 5, Friend: 6, Picked: 7, bytes: 11}[type(value)]
            if isinstance(value, Picked):
                channels[str(value)], name, value = self._channel(value, server), "channel", str(value)
            if isinstance(value, Friend):
                users[str(value)], name, value = (
                    _SELF | {"id": str(value), "bot": False},
                    "player",
                    str(value),
                )
            if isinstance(value, bytes):
                self._uploads[key := self._snowflake()] = value
                url = f"http://{self.address}/uploads/{key}"
                files[key] = {
                    "id": key,
                    "filename": "game.txt",
                    "size": len(value),
                    "url": url,
                    "proxy_url": url,
                }
                value = key
            given.append({"name": name, "type": kind, "value": value})
        data = {
            "id": "2",
            "name": command,
            "type": 1,
            "options": given,
            "resolved": {"attachments": files, "channels": channels, "users": users},
        }
        event: Json = {"type": 2, "data": data}
        if not can_attach:
            event["app_permissions"] = str(discord.Permissions(view_channel=True, send_messages=True).value)
        return await self._interact(
            player, Answer(server=server, channel=channel, installer=player if user_install else None), event
        )

    async def tap(self, player: int, answer: Answer, label: str) -> Answer:
        """`label` is how the button's begins, or for one that plays a move, its pile."""
        button = next(item for item in answer.controls if _name(item).startswith(label))
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        return await self._use(player, answer, data)

    async def choose(self, player: int, answer: Answer, value: str) -> Answer:
        menu = next(item for item in answer.controls if "options" in item)
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": [value]}
        return await self._use(player, answer, data)

    async def play(self, player: int, answer: Answer, move: str) -> Answer:
        """By the button whose id ends in the move, such as `3ax1`, or else by the menu."""
        for item in answer.controls:
            if item["custom_id"].endswith(f":{move}"):
                return await self._use(player, answer, {"component_type": 2, "custom_id": item["custom_id"]})
        return await self.choose(player, answer, move)

    async def submit(self, player: int, opened: Answer, text: str) -> Answer:
        (label,) = opened.form["components"]
        filled = label | {"component": label["component"] | {"value": text}}
        data = {"custom_id": opened.form["custom_id"], "components": [filled]}
        return await self._interact(player, Answer(), {"type": 5, "data": data})

    async def say_in_dm(self, player: int, text: str) -> None:
        """The answer comes in `posts`."""
        author = _SELF | {"id": str(player), "bot": False}
        message = self._message({"content": text}) | {"author": author, "channel_id": str(player)}
        await self._send(self.shards[0], "MESSAGE_CREATE", message)

    async def add_to(
        self,
        server: int,
        channel: int = CHANNEL,
        *,
        may_write: bool = True,
        system_channel: bool = True,
        while_away: bool = False,
        joined_at: datetime | None = None,
    ) -> None:
        """The server arrives: as one that has just added the bot, or as Discord sends those that had it."""
        allowed = _ALLOWED if may_write else discord.Permissions(view_channel=True)
        joined = (joined_at or discord.utils.utcnow()).isoformat()
        guild = {
            "id": str(server),
            "name": "Cards",
            "preferred_locale": self.locales.get(server, "en-US"),
            "system_channel_id": str(channel) if system_channel else None,
            "roles": [{"id": str(server), "name": "@everyone", "permissions": str(allowed.value)}],
            "channels": [{"id": str(channel), "type": 0, "name": "cards", "position": 0}],
            "members": [{"user": _SELF, "roles": [], "flags": 0, "joined_at": joined}],
        }
        await self._send(
            self.shards[0], "GUILD_CREATE", guild | ({"unavailable": False} if while_away else {})
        )

    async def tell(self, event: str, data: Json) -> None:
        await self._send(self.shards[0], event, data)

    async def let_into(self, thread: int, server: int = SERVER) -> None:
        await self.tell("THREAD_CREATE", self._channel(thread, server))

    async def deferred(self, count: int) -> None:
        """Wait until the bot has put off that many answers."""
        async with asyncio.timeout(60):
            while sum(answer.deferred for answer in self._answers.values()) < count:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    def forget_nonces(self) -> None:
        self._nonces.clear()

    def changed(self, change: str = "") -> list[str]:
        """The bot's program, after these statements."""
        return [
            sys.executable,
            "-c",
            f"{self.preamble}\n{change}\nfrom bot.cli import main; exit(main(['run']))",
        ]

    async def upload(self, request: web.Request) -> web.Response:
        return web.Response(body=self._uploads[request.match_info["key"]])

    async def connected(self, shard: int = 0) -> None:
        async with asyncio.timeout(60):
            while shard not in self.shards:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def gateway(self, request: web.Request) -> web.WebSocketResponse:
        if self.gateway_is_down:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            match json.loads(frame.data):
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": identity}:
                    shard, self._shard_count = place = identity.get("shard", [0, 1])
                    session = {"session_id": str(shard), "resume_gateway_url": f"ws://{self.address}/"}
                    joined = [{"id": str(server), "unavailable": True} for server in self.servers]
                    await self._send(
                        socket, "READY", {"user": _SELF, "guilds": joined, "shard": place, **session}
                    )
                    self.shards[shard] = socket
                case {"op": 6, "d": {"session_id": shard}}:
                    await self._send(socket, "RESUMED", {})
                    self.shards[int(shard)] = socket
                case unknown:
                    self._hear(unknown)
        self.shards = {shard: other for shard, other in self.shards.items() if other is not socket}
        return socket

    async def interaction(self, request: web.Request) -> web.Response:
        answer = self._answers.get(request.match_info["token"])
        if request.method == "DELETE":
            (answer or Answer()).deleted = True
            return web.Response(status=204)
        if request.method == "GET":
            return _json(answer.message) if answer and answer.message else refusal(404, 10015)
        body, uploaded = await read_request(request)
        if answer is None or not ("type" in body or answer.acknowledged_after):
            return _json({"message": "Unknown Webhook", "code": 10015}, 404)
        if self.refused_word and self.refused_word in str(body):
            return refusal(400, 200000)
        if "type" in body and self.failures:
            return self._fail(answer)
        waited = time.perf_counter() - answer.asked_at
        content = body.get("data", {}) if "type" in body else body
        if request.method == "POST" and body.get("type") != _SILENT_WAIT:
            answer.private = bool(content.get("flags", 0) & 64) or answer.player in self.private_only
        answer.acknowledged_after = answer.acknowledged_after or waited
        message = answer.message = self._message(content) | {"flags": 64 * answer.private}
        if body.get("type") in _DEFERRALS and body["type"] != _SILENT_WAIT:
            answer.tapped_id = ""  # from now on the placeholder is what gets edited
        if answer.tapped_id and (body.get("type") == _EDIT or request.method == "PATCH"):
            message["id"] = answer.tapped_id
        answer.form = content if body.get("type") == _FORM else {}
        if body.get("type") in _DEFERRALS:
            answer.deferred = True
        else:
            answer.text, answer.file, answer.answered_after = message["content"], uploaded, waited
            answer.arrived.set()
        if "type" not in body:
            return _json(message)
        about = {"id": request.match_info["token"], "type": 2, "response_message_id": message["id"]}
        about["response_message_ephemeral"] = answer.private
        return _json({"interaction": about, "resource": {"type": body["type"], "message": message}})

    async def other(self, request: web.Request) -> web.Response:
        self.requests.append(f"{request.method} {request.path}")
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if request.path.endswith("/commands"):
            if request.method == "PUT":
                self.commands = [item | {"id": "2", "application_id": "1"} for item in await request.json()]
            return _json(self.commands)
        if request.path.endswith("/applications/@me"):
            about = {"name": "FreeCell", "description": "", "icon": None, "verify_key": "", "owner": _SELF}
            return _json(
                {"id": "1", "bot_public": True, "bot_require_code_grant": False, **about, **self.application}
            )
        if request.path.endswith("/gateway/bot"):
            return _json({"url": f"ws://{self.address}/", "shards": 1, "session_start_limit": self.logins})
        if "/channels/" in request.path and request.method == "GET":
            there = [one for one in self.history if one["channel_id"] == request.path.split("/")[3]]
            if "after" in request.query:
                return _json([one for one in there if int(one["id"]) > int(request.query["after"])])
            return _json(
                self._channel(int(request.path.split("/")[3]), SERVER)
                | {"last_message_id": there[-1]["id"] if there else None}
            )
        if "/channels/" in request.path and request.method != "DELETE":
            body, uploaded = await read_request(request)
            if self.refused_word and self.refused_word in str(body):
                return refusal(400, 200000)
            if (nonce := body.get("nonce")) in self._nonces:
                return _json(self._nonces[nonce])
            _, channel, _, *edited = request.path.split("/")[2:]
            message = self._message(body) | {"channel_id": channel} | dict(zip(["id"], edited, strict=False))
            if nonce:
                self._nonces[nonce] = message
            if not edited:
                self.history.append(message)
            pings = body.get("allowed_mentions", {})
            self.posts.put_nowait(
                Answer(text=message["content"], file=uploaded, message=message, pings=pings)
            )
            return _json(message)
        return _json(_SELF) if request.method == "GET" else web.Response(status=204)

    def environment(self, folder: Path) -> dict[str, str]:
        return {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": f"http://{self.address}/api",
            "DISCORD_GATEWAY_URL": f"ws://{self.address}/",
            "DATABASE_URL": f"sqlite:///{folder / 'games.db'}",
        }

    @asynccontextmanager
    async def bot(
        self, folder: Path, program: Sequence[str] = (), **settings: str
    ) -> AsyncIterator[psutil.Popen]:
        """A connected process, with its output in `folder`/log. Leaving the block kills it."""
        shard = int(settings.get("SHARD_IDS", 0))
        self.shards.pop(shard, None)
        environment = os.environ | self.environment(folder) | settings
        process = self._start(list(program or self.changed()), folder, environment)
        try:
            await self.connected(shard)
            yield process
        finally:
            if process.poll() is None:
                process.kill()
            process.wait()

    def _start(self, program: list[str], folder: Path, environment: dict[str, str]) -> psutil.Popen:
        with (folder / "log").open("ab") as log:
            return psutil.Popen(program, cwd=folder, env=environment, stdout=log, stderr=log)

    def _hear(self, frame: Json) -> None:
        """What else a bot says on the gateway needs no answer."""

    async def _use(self, player: int, shown: Answer, data: Json) -> Answer:
        answer = Answer(
            server=shown.server,
            channel=shown.channel,
            installer=shown.installer,
            tapped_id=shown.message["id"],
        )
        return await self._interact(player, answer, {"type": 3, "data": data, "message": shown.message})

    async def _interact(self, player: int, answer: Answer, event: Json) -> Answer:
        number, server = self._snowflake(), answer.server
        self._answers[number], answer.player = answer, player
        user = _SELF | {"id": str(player), "bot": False, "global_name": self.names.get(player)}
        usual: Json = {
            "id": number,
            "token": number,
            "application_id": "1",
            "version": 1,
            "locale": self.locales.get(player, "en-US"),
            "app_permissions": str(_ALLOWED.value),
            "attachment_size_limit": 10 * 2**20,
        }
        if server:
            allowed = discord.Permissions(0 if player in self.silenced else _ALLOWED.value)
            allowed.manage_guild = player == MANAGER
            usual |= {
                "guild_id": str(server),
                "guild_locale": self.locales.get(server, "en-US"),
                "channel": self._channel(answer.channel, server),
                "member": {
                    "user": user,
                    "roles": [],
                    "flags": 0,
                    "joined_at": None,
                    "permissions": str(allowed.value),
                },
                "authorizing_integration_owners": {"1": str(answer.installer)}
                if answer.installer
                else {"0": str(server)},
            }
        else:
            usual |= {
                "context": 2,
                "channel": {"id": str(answer.channel), "type": 3, "name": "friends", "owner_id": str(player)},
                "user": user,
                "authorizing_integration_owners": {"1": str(player)},
            }
        shard = ((server or 0) >> 22) % self._shard_count
        await self._send(self.shards[shard], "INTERACTION_CREATE", usual | event)
        await asyncio.wait_for(answer.arrived.wait(), 60)
        return answer

    def _channel(self, channel: int, server: int | None) -> Json:
        about = {"id": str(channel), "guild_id": str(server), "type": 0, "name": "cards", "position": 0}
        if parent := self.threads.get(channel):
            state = {
                "archived": False,
                "auto_archive_duration": 60,
                "archive_timestamp": "2031-03-04T12:00:00",
            }
            about |= {"type": 12 if channel in self.private_threads else 11, "parent_id": str(parent)}
            about |= {"owner_id": "1", "thread_metadata": state, "message_count": 0, "member_count": 1}
        return about | {"permissions": str(_ALLOWED.value)}

    async def _send(self, socket: web.WebSocketResponse, event: str, data: Json) -> None:
        await socket.send_json({"op": 0, "s": next(self._serial), "t": event, "d": data})

    def _fail(self, answer: Answer) -> web.Response:
        status, code = self.failures.pop(0)
        if code == 10062:  # no answer can come any more
            answer.arrived.set()
        elif code == 40060:
            answer.acknowledged_after = time.perf_counter() - answer.asked_at
        return refusal(status, code, retry_after=0.05)

    def _snowflake(self) -> str:
        return str(discord.utils.time_snowflake(discord.utils.utcnow()) + next(self._serial) % 2**22)

    def _message(self, content: Json) -> Json:
        shown = {"content": content.get("content", ""), "components": content.get("components", [])}
        return {"id": self._snowflake(), "channel_id": str(CHANNEL), "author": _SELF, "type": 0, **shown}


@asynccontextmanager
async def loopback(given: Loopback | None = None) -> AsyncIterator[Loopback]:
    server = given or Loopback()

    @web.middleware
    async def interference(request: web.Request, handler: Handler) -> web.StreamResponse:
        if server.interfere and (instead := await server.interfere(request)) is not None:
            await request.read()
            return instead
        return await handler(request)

    app = web.Application(middlewares=[interference])
    app.router.add_get("/uploads/{key}", server.upload)
    app.router.add_get("/", server.gateway)
    app.router.add_route("*", "/api/{kind:interactions|webhooks}/{id}/{token}{rest:.*}", server.interaction)
    app.router.add_route("*", "/api/{rest:.*}", server.other)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
    server.address = f"127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield server
    finally:
        await runner.cleanup()


def _name(control: Json) -> str:
    label: str = control.get("label", "")
    return control["custom_id"].split(":")[4] if "→" in label else label


def refusal(status: int, code: int, **more: object) -> web.Response:
    return _json({"message": "No", "code": code, **more}, status)


def _json(body: object, status: int = 200) -> web.Response:
    # discord.py wants exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


async def read_request(request: web.Request) -> tuple[Json, bytes]:
    """The JSON of a request, and its file."""
    if request.content_type == "application/json":
        return await request.json(), b""
    parts = [
        await part.read() async for part in await request.multipart() if isinstance(part, BodyPartReader)
    ]
    return json.loads(parts[0]), b"".join(parts[1:])
