"""The page's web server: on loopback only, and all of it behind a secret in the address."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.host.demo.connection import Connection
from bot.host.demo.messages import Messages
from bot.host.demo.seat import Seat
from bot.host.demo.tab import Tab
from bot.host.demo.world import World

HOST = "127.0.0.1"
_LARGEST_REQUEST = 16 * 2**20  # room for the page's largest upload, in base64
_DEMO_ENDED = 4000  # the close code that tells a page not to reconnect
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Not `mimetypes`, which on Windows can call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".otf": "font/otf",
}
_FONTS = ("Regular", "It", "Semibold", "Bold")
_WRONG_ADDRESS = "There is no demo at this address. Each start of the demo prints a new one."


@asynccontextmanager
async def serving(world: World, port: int) -> AsyncIterator[str]:
    """Yields the page's address. Port 0 is any free one."""
    site = _Site(world)
    runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port).start()
        yield f"http://{HOST}:{runner.addresses[0][1]}/{site.secret}/"
    finally:
        await runner.cleanup()


class _Site:
    def __init__(self, world: World) -> None:
        self.secret = secrets.token_urlsafe(16)
        self._world, self._messages = world, Messages(world)
        self._sockets: set[web.WebSocketResponse] = set()
        self._tabs: dict[str, Tab] = {}
        fonts = [files("font_source_sans_pro") / "files" / f"SourceSansPro-{cut}.otf" for cut in _FONTS]
        self._assets = {file.name: file for file in (*(files(__package__) / "static").iterdir(), *fonts)}

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard])
        application.router.add_get("/{secret}/socket", self._socket)
        application.router.add_get("/{secret}/files/{id}", self._file)
        application.router.add_get("/{secret}/{name:[^/]*}", self._asset)
        application.on_response_prepare.append(_add_headers)
        application.on_shutdown.append(self._hang_up)
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        given = request.match_info.get("secret", "")
        if not (given.isascii() and secrets.compare_digest(given, self.secret)):
            raise web.HTTPNotFound(text=_WRONG_ADDRESS)
        response = await handler(request)
        response.force_close()  # after a sleep, the browser would wait on each dead connection that it kept
        return response

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._assets:
            raise web.HTTPNotFound
        return web.Response(body=self._assets[name].read_bytes(), content_type=_TYPES[PurePath(name).suffix])

    async def _file(self, request: web.Request) -> web.Response:
        if (file := self._messages.files.get(request.match_info["id"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=file.data, content_type=file.content_type)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if (name := request.query.get("tab", "")) not in self._tabs:
            self._tabs[name] = Tab(self._world, self._messages, self._first_seat(request.query))
        socket = web.WebSocketResponse(max_msg_size=_LARGEST_REQUEST, compress=False, timeout=1, heartbeat=60)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await Connection(self._world, self._tabs[name], socket).serve()
        finally:
            self._sockets.discard(socket)
        return socket

    def _first_seat(self, query: Mapping[str, str]) -> Seat:
        """A page that was reloaded names the one that it had."""
        try:
            return Seat(self._world, self._messages, int(query["player"]), int(query["channel"]))
        except (LookupError, ValueError):
            return Seat(self._world, self._messages)

    async def _hang_up(self, _application: web.Application) -> None:
        await asyncio.gather(*(socket.close(code=_DEMO_ENDED) for socket in self._sockets))
        await asyncio.gather(*(tab.close() for tab in self._tabs.values()))


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
