"""One tab's WebSocket. Requests come in with an id; their results and each new view go out."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.host.demo.seat import Seat
from bot.host.demo.tab import Tab
from bot.host.demo.world import Json, World

_LOOK_EVERY = 0.05


class Connection:
    def __init__(self, world: World, tab: Tab, socket: web.WebSocketResponse) -> None:
        self._world, self._tab, self._socket = world, tab, socket
        self._shown: tuple[Seat, int] | None = None

    async def serve(self) -> None:
        """Until the socket closes. Each request has its own task, so a slow one holds up no view."""
        tasks = {asyncio.create_task(self._watch())}
        try:
            async for frame in self._socket:
                if frame.type is WSMsgType.TEXT:
                    tasks = {task for task in tasks if not task.done()}
                    tasks.add(asyncio.create_task(self._answer(frame.json())))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _watch(self) -> None:
        while True:
            await self._show()
            await asyncio.sleep(_LOOK_EVERY)

    async def _show(self) -> None:
        if self._shown != (now := (self._tab.seat, self._world.revision)):
            self._shown = now
            await self._send({"view": self._tab.seat.view()})

    async def _answer(self, request: Json) -> None:
        if request["do"] == "ping":  # a page can't send the WebSocket's own
            return await self._send({})
        result = await self._tab.result_of(request)
        await self._show()  # first, so that the page has the message that the result names
        return await self._send(result | {"id": request["id"]})

    async def _send(self, data: Json) -> None:
        with suppress(ConnectionError):  # the tab has just been closed
            await self._socket.send_json(data)
